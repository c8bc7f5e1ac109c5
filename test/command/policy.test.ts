import { expect, it } from 'vitest';
import type { Finding } from '../../src/model/finding.js';
import { describeWith } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';

const files = blueprint(
  ['local', 'random'],
  `inputs: {text: {default: fine}, word: {default: open sesame, hidden: true}}
node_templates:
  plain:
    type: local_file
    properties:
      filename: plain.txt
      content: {get_input: text}
  suffix: {type: random_id, properties: {byte_length: 2, prefix: {get_input: text}}}
`,
);

const late = `  late: {type: local_file, properties: {filename: late.txt, content: {get_attribute: [suffix, hex]}}}
  after: {type: local_file, properties: {filename: after.txt, content: {get_attribute: [late, id]}}}
`;

/** `bad` is forbidden and `poor` discouraged, and the reasons repeat the text. */
const rules = `import { defineAnalyzer } from 'topoplan/analyzer';
const starting = (word, level) => ({
  level,
  types: ['local_file'],
  check: ({ after }) => after?.content.startsWith(word) ? { property: 'content', reason: 'It says ' + after.content } : undefined,
});
export default defineAnalyzer({
  name: 'words',
  rules: { bad: starting('bad', 'mandatory'), poor: starting('poor', 'advisory') },
});
`;

function project(manifest = 'analyzers: [./words.mjs]\n'): Project {
  return new Project({ 'blueprint.yaml': files, 'words.mjs': rules, 'topoplan.yaml': manifest });
}

async function findings(from: Project, ...words: string[]): Promise<[number | null, Finding[]]> {
  const { code, stdout } = await from.run(...words, '--json');
  return [code, (JSON.parse(stdout) as { findings: Finding[] }).findings];
}

describeWith(['local', 'random'], 'the gate', () => {
  it('denies before anything changes, at the line, and lets advice pass', async () => {
    const shop = project();
    expect(await findings(shop, 'plan', '-i', 'text=bad')).toEqual([
      5,
      [
        {
          analyzer: 'words',
          rule: 'bad',
          level: 'mandatory',
          address: 'local_file.plain',
          property: 'content',
          reason: 'It says bad',
          file: 'blueprint.yaml',
          line: 12,
          column: 7,
        },
      ],
    ]);
    const denied = await shop.run('apply', '--yes', '-i', 'text=bad');
    expect([denied.code, denied.stderr]).toEqual([5, expect.stringContaining('blueprint.yaml:12')]);
    expect(await shop.addresses()).toEqual([]);
    expect(await shop.apply('-i', 'text=poor')).toContain('It says poor');
    expect(await shop.apply('-i', 'text=poor')).toMatch(/No changes[^]*It says poor/);
  });

  it("runs a saved plan's analyzers again, and those that have been added since", async () => {
    const shop = project('');
    expect(
      (await shop.run('plan', '-i', 'text=bad', '--analyzer', './words.mjs', '--out', 'a')).code,
    ).toBe(5);
    expect(await shop.must('show', 'a')).toContain('It says bad');
    expect((await shop.run('apply', 'a')).code).toBe(5);
    await shop.must('plan', '-i', 'text=bad', '--out', 'b');
    shop.write('topoplan.yaml', 'analyzers: [./words.mjs]');
    shop.remove('blueprint.yaml');
    expect((await shop.run('apply', 'b')).code).toBe(5);
    expect(await findings(shop, 'analyze', 'b')).toMatchObject([5, [{ rule: 'bad', line: 12 }]]);
    expect(shop.has('plain.txt')).toBe(false);
  });

  it('looks again once values are known, and a denial then stops the dependents', async () => {
    const shop = project();
    shop.write('blueprint.yaml', files.replace('prefix: {get_input: text}', 'prefix: bad') + late);
    expect(await findings(shop, 'plan')).toEqual([0, []]);
    const { code, stderr } = await shop.run('apply', '--yes');
    expect([code, stderr]).toEqual([5, expect.stringMatching(/It says bad[\da-f]{4}/)]);
    expect(await shop.addresses()).toEqual(['local_file.plain', 'random_id.suffix']);
  });

  it('shows a late look the other resources as they have been made', async () => {
    const shop = project();
    shop.write('blueprint.yaml', files + late);
    shop.edit(
      'words.mjs',
      'rules: {',
      `rules: { twin: { level: 'advisory', check: ({ address, after }, { byAddress }) =>
      address === 'local_file.late' && after.content === byAddress('random_id.suffix').after.hex ? 'Both say ' + after.content : undefined },`,
    );
    expect((await shop.run('apply', '--yes')).stderr).toContain(
      `Both say ${shop.read('late.txt')}`,
    );
  });

  it.each([
    ["{ address: 'local_file.after', reason: 'No.' }", 'undefined'],
    ["{ reason: 'Not yet.' }", "{ reason: 'Not yet.', level: 'advisory' }"],
  ])('denies late by the finding %s on something else', async (known, unknown) => {
    const shop = project();
    shop.write('blueprint.yaml', files + late);
    shop.edit(
      'words.mjs',
      'rules: {',
      `rules: { whole: { level: 'mandatory', checkDeployment: ({ byAddress }) =>
      byAddress('local_file.late').after.content.startsWith('fine') ? ${known} : ${unknown} },`,
    );
    expect((await shop.run('plan')).code).toBe(0);
    expect((await shop.run('apply', '--yes')).code).toBe(5);
    expect([shop.has('late.txt'), shop.has('after.txt')]).toEqual([false, false]);
  });

  it('keeps the old object when its replacement is denied late', async () => {
    const shop = project();
    shop.write('blueprint.yaml', files + late);
    await shop.apply();
    shop.edit('blueprint.yaml', '[suffix, hex]', '[other, hex]');
    shop.write(
      'blueprint.yaml',
      `${shop.read('blueprint.yaml')}  other: {type: random_id, properties: {byte_length: 2, prefix: bad}}\n`,
    );
    expect((await shop.run('apply', '--yes')).code).toBe(5);
    expect(shop.read('late.txt')).toMatch(/^fine/);
  });

  it('shows waived findings, and reports waivers that have expired or are unused', async () => {
    const shop = project(`analyzers: [./words.mjs]
waivers:
  - {rule: words/bad, address: 'local_file.pl*', reason: agreed, until: 2999-01-01}
  - {rule: words/bad, address: other, reason: stale}
`);
    const waived = await shop.run('plan', '-i', 'text=bad');
    expect([waived.code, waived.stdout]).toEqual([0, expect.stringContaining('agreed')]);
    expect(waived.stderr).toMatch(/unused-waiver[^]*topoplan.yaml:4/);
    shop.edit('topoplan.yaml', '2999', '2020');
    const expired = await shop.run('plan', '-i', 'text=bad');
    expect([expired.code, expired.stderr]).toEqual([
      5,
      expect.stringContaining('expired on 2020-01-01'),
    ]);
  });

  it('checks an exported state under the addresses and names of a plan', async () => {
    const shop = project();
    await shop.apply('-i', 'text=poor');
    shop.write('state.json', await shop.must('state', 'export'));
    expect(await findings(shop, 'analyze', 'state.json')).toMatchObject([
      0,
      [{ rule: 'poor', address: 'local_file.plain' }],
    ]);
  });

  it('takes levels from the manifest', async () => {
    const shop = project(
      "analyzers: [{use: ./words.mjs, levels: {'*': advisory, poor: disabled}}]",
    );
    expect(await findings(shop, 'plan', '-i', 'text=bad')).toMatchObject([
      0,
      [{ level: 'advisory' }],
    ]);
    expect(await findings(shop, 'plan', '-i', 'text=poor')).toEqual([0, []]);
  });

  it("refuses a level for a rule that baseline lacks, and a plan of another tool's that failed", async () => {
    const shop = project(
      'analyzers: [{use: baseline, levels: {baseline/imdsv1: mandatory, imdsv2: mandatory}}]',
    );
    expect(await findings(shop, 'plan')).toMatchObject([
      5,
      [{ reason: expect.stringContaining('no rule "imdsv2"') }],
    ]);
    shop.write('failed.json', '{"format_version": "1.2", "planned_values": {}, "errored": true}');
    expect(await shop.run('analyze', 'failed.json')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('a plan that failed'),
    });
  });

  it('redacts a secret that an analyzer repeats', async () => {
    const shop = project();
    shop.edit(
      'blueprint.yaml',
      'content: {get_input: text}',
      'content: {concat: [bad-, {get_input: word}]}',
    );
    const runs = [
      await shop.run('plan', '--out', 'a'),
      await shop.run('apply', '--yes', '--json'),
      await shop.run('analyze', 'a', '--format', 'sarif'),
    ];
    expect(runs.map(({ code }) => code)).toEqual([5, 5, 5]);
    expect(JSON.stringify(runs)).toContain('It says (sensitive value)');
    expect(JSON.stringify(runs) + shop.read('a')).not.toContain('sesame');
  });

  it.each([
    ['nowhere', '', 'no analyzer-nowhere on PATH'],
    ['./exits.mjs', 'process.exit(0)', 'exits.mjs'],
    ['./spins.mjs', 'for (;;);', 'time limit'],
    ['./empty.mjs', 'export default 1', 'empty.mjs'],
  ])('fails closed on %s, whatever is waived', async (name, code, cause) => {
    const shop = project(`analyzers: [{use: ${name}, timeout: 5s, levels: {'*': disabled}}]
waivers: [{rule: '*', address: '*', reason: all}]`);
    if (code) shop.write(name, code);
    const run = await shop.run('apply', '--yes');
    expect([run.code, run.stderr]).toEqual([5, expect.stringContaining(cause)]);
    expect(shop.has('plain.txt')).toBe(false);
  });

  it.each([
    ['analyzers: baseline', 'must be a list'],
    ['analyzers: [{use: baseline, level: advisory}]', 'Did you mean "levels"'],
    ['waivers: [{rule: a, address: b}]', 'waivers[0].reason is required'],
    ['waivers: [{rule: a, address: b, reason: c, until: 2027-02-30}]', 'must be a date'],
  ])('refuses the manifest %s', async (manifest, cause) => {
    const { code, stderr } = await project(manifest).run('plan');
    expect([code, stderr]).toEqual([1, expect.stringContaining(cause)]);
  });

  it('is on in a new project, where it finds a password that is typed in', async () => {
    const shop = new Project();
    await shop.must('init');
    expect(await findings(shop, 'plan')).toEqual([0, []]);
    shop.edit(
      'blueprint.yaml',
      'greeting: { get_input: greeting }',
      'db_password: Tr0ub4dor-and-3',
    );
    const { stdout } = await shop.run('plan', '--json');
    expect((JSON.parse(stdout) as { findings: Finding[] }).findings).toMatchObject([
      {
        analyzer: 'baseline',
        address: 'topoplan_operation.note',
        file: 'blueprint.yaml',
        line: 21,
      },
    ]);
  });
});
