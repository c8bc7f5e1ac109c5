import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { platform } from '../../src/drivers/provider/install/source.js';
import { describeWith, tofu } from '../support/programs.js';
import { createProject } from './harness.js';

describeWith(['tofu'], 'beside OpenTofu', () => {
  it.each(['~> 1', '~> 1.2', '~> 1.2.0', '>= 1, < 2, != 1.10.0', '1.2', '2.1.0-rc1', '> 1.2'])(
    'chooses the same version and h1: hash for "%s"',
    async (version) => {
      const { folder, put, putRelease, install } = createProject();
      for (const release of ['1.2.0', '1.2.5', '1.10.0', '2.0.0', '2.1.0-rc1']) {
        putRelease(release, release, 'registry.opentofu.org');
        for (const file of ['docs/a', 'docs.txt', 'LICENSE']) {
          put(`registry.opentofu.org/acme/thing/${release}/${platform}/${file}`, file);
        }
      }
      const thing = { source: 'acme/thing', version };
      const configuration = { terraform: { required_providers: { thing } } };
      writeFileSync(join(folder, 'main.tf.json'), JSON.stringify(configuration));
      const env = { HOME: folder, CHECKPOINT_DISABLE: '1' };
      execFileSync(tofu, ['init', '-plugin-dir=plugins'], { cwd: folder, env });

      const theirs = readFileSync(join(folder, '.terraform.lock.hcl'), 'utf8');
      const ours = await install(thing);
      expect(/version\s+= "(.*)"/.exec(theirs)?.[1]).toBe(ours.version);
      expect(theirs).toContain(ours.digest);
    },
  );
});
