import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';
import { readWith } from '../support/readers.js';
import { secret, smallScene } from './scenes.js';

/** By GitHub's own parser, with raw HTML let through. */
const rendered = (markdown: string): string =>
  readWith('cmark-gfm', ['--unsafe', '-e', 'autolink', '-e', 'table'], markdown);

const outsideCode = (html: string): string => html.replace(/<pre>.*?<\/pre>/gs, '');

describeWith(['random', 'tls', 'readers'], 'a plan as Markdown', () => {
  it('has losses, then findings, then folded detail, though policy denies it', async () => {
    const project = await smallScene();
    const planned = await project.run('plan', '-i', 'next.json', '--format', 'markdown');
    const shown = await project.must('show', 'the.plan', '--format', 'markdown');
    expect([planned.code, planned.stdout]).toEqual([5, shown]);
    expect(shown).toContain('- delete random_id.legacy (no longer in the blueprint)\n! replace');
    expect(shown).toContain('keepers: {key: (sensitive value)}');
    expect(shown).not.toContain(secret);
    expect(shown).not.toContain('\u001b');
    // Values and findings are full of markup, and none of it leaves its block.
    expect(outsideCode(rendered(shown)).split('\n').filter(Boolean)).toEqual([
      '<h3>Plan: 1 to create, 0 to update, 2 to replace, 1 to delete.</h3>',
      '<p><strong>Policy denies this plan, so it cannot be applied.</strong></p>',
      '<h4>Deletions and replacements</h4>',
      '<h4>Policy: 1 denied, 1 advisory, 0 waived (10 resources, 1 analyzer).</h4>',
      ...['Outputs', 'Delete (1)', 'Replace (2)', 'Create (1)'].flatMap((title) => [
        `<details><summary>${title}</summary>`,
        '</details>',
      ]),
    ]);
    for (const flag of ['--show-sensitive', '--json']) {
      const refused = await project.run('show', 'the.plan', '--format', 'markdown', flag);
      expect([refused.code, refused.stdout]).toEqual([1, '']);
    }
  });

  it('keeps every deletion when it has to cut, and says what it cut', async () => {
    const nodes = (stem: string, count: number, size: number): string =>
      blueprint(
        ['random'],
        `node_templates:\n${Array.from(
          { length: count },
          (_, n) =>
            `  ${stem}${n}: {type: random_id, properties: {byte_length: 4, prefix: ${'é'.repeat(size)}}}\n`,
        ).join('')}`,
      );
    const project = new Project({ 'blueprint.yaml': nodes('old', 40, 1) });
    await project.apply();
    project.write('blueprint.yaml', nodes('new', 300, 1000));
    const markdown = await project.must('plan', '--format', 'markdown');
    expect(markdown.length).toBeGreaterThan(60_000);
    expect(markdown.length).toBeLessThanOrEqual(65_000);
    expect(markdown.split('<details>')[0]?.match(/^- delete/gm)).toHaveLength(40);
    const created = markdown.match(/^\+ create/gm)?.length ?? 0;
    expect(outsideCode(rendered(markdown))).toContain(
      `</details>\n<p><strong>Cut to fit.</strong> Create: ${300 - created} of 300 left out, ${created} shortened.`,
    );
  });
});
