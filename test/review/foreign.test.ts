import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { Project } from '../support/project.js';
import { readWith } from '../support/readers.js';
import { hasShared, sayIfAbsent, sharedFolder } from '../support/shared.js';
import { cardOf, detailsOn, labelsOn, useBrowser } from './browser.js';

sayIfAbsent("the pictures of other tools' files");
const folder = join(sharedFolder, 'conformance');

describe.skipIf(!hasShared)("another tool's file", () => {
  describeWith(['chromium', 'readers'], 'as a picture', () => {
    const open = useBrowser();

    it('shows a Terraform plan with its references and differences', async () => {
      const created = await open(new Project(), join(folder, 'plans/made/aws-create.json'));
      await cardOf(created, 'web').click();
      expect(await detailsOn(created)).toMatch(
        /aws_instance.web.*instance_type.*Needs \(2\)\s+(a\s+ssh|ssh\s+a)/s,
      );
      const nested = await open(
        new Project(),
        join(folder, 'plans/show-json--nested-modules.json'),
      );
      expect(await nested.locator('.frame').count()).toBe(2);
    });

    it('shows a Pulumi state with its components', async () => {
      const page = await open(new Project(), join(folder, 'states/awsx-lb-ec2.json'));
      expect(await labelsOn(page)).toEqual(expect.arrayContaining(['vpc', 'lb', 'instance']));
      await cardOf(page, 'instance').click();
      expect(await detailsOn(page)).toContain('instanceType: "t2.micro"');
    });

    it('gives every format of each file that it can show as text', async () => {
      const { show } = await import('../../src/api/show.js');
      const files = ['plans', 'states'].flatMap((kind) =>
        readdirSync(join(folder, kind), { recursive: true, encoding: 'utf8' })
          .filter((name) => name.endsWith('.json'))
          .map((name) => join(folder, kind, name)),
      );
      const results = await Promise.all(files.map((file) => show({ file }).catch(() => undefined)));
      const shown = results.filter((it) => it !== undefined);
      expect(shown.length).toBeGreaterThan(45);
      for (const result of shown) {
        expect(result.markdown()).toMatch(/^### /);
        expect(result.html()).toContain('id="picture"');
      }
      const graphs = readWith('dot', ['-Tplain'], shown.map((it) => it.graph('dot')).join(''));
      expect(graphs.match(/^stop$/gm)).toHaveLength(shown.length);
    });
  });
});
