import { statSync } from 'node:fs';
import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';
import { pulumiFaults } from '../support/pulumi.js';

const body = `
inputs:
  hidden: { hidden: true, default: MARKER-default }
  listed: {}
  feeding: {}
node_templates:
  vault: { type: local_sensitive_file, properties: { filename: vault.txt, content: { get_input: feeding } } }
  literal: { type: local_sensitive_file, properties: { filename: literal.txt, content: MARKER-literal } }
  copy: { type: local_file, properties: { filename: copy.txt, content: { concat: [is, { get_input: feeding }] } } }
  echoed: { type: random_pet, properties: { prefix: { get_secret: token } } }
  script:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        create: &talk
          implementation: talk.sh
          inputs: { hidden: { get_input: hidden }, listed: { get_input: listed }, token: { get_secret: token } }
        delete: *talk
outputs:
  pet: { value: { get_attribute: [echoed, id] } }
  kept: { value: { get_attribute: [script, kept] } }
  open: { value: visible }
`;

const inputs = ['-i', 'listed=MARKER-listed;feeding=MARKER-feeding'];

function project(): Project {
  const ours = new Project({
    'blueprint.yaml': blueprint(['local', 'random'], body),
    'topoplan.yaml': 'sensitive_inputs: [listed]\n',
    'talk.sh': `echo "$hidden $listed $token"; ctx logger info "$token"; env | grep TOPOPLAN_[PS][AE] > leaked
ctx instance runtime_properties kept "got $token"; cp -r .topoplan mid-run; [ ! -e fail ]`,
  });
  ours.environment['TOPOPLAN_SECRET_token'] = 'MARKER-token';
  return ours;
}

describeWith(['local', 'random'], 'a secret', () => {
  it('appears in no output, saved plan, journal or snapshot', async () => {
    const ours = project();
    const seen: string[] = [];
    const run = async (code: number, ...words: string[]): Promise<void> => {
      const result = await ours.run(...words);
      expect(result).toMatchObject({ code });
      seen.push(result.stdout, result.stderr);
    };
    await run(0, 'plan', ...inputs, '--out', 'saved');
    await run(0, 'show', 'saved', '--json');
    await run(0, 'apply', 'saved', '--json');
    await run(0, 'output');
    await run(0, 'state', 'export');
    expect(pulumiFaults(seen.at(-2) ?? '')).toEqual([]);
    await run(0, 'plan', ...inputs, '--detailed-exitcode', '--json');
    await run(0, 'plan', ...inputs, '-i', 'feeding=MARKER-changed');
    seen.push(
      ours.storedText(),
      ours.read('saved'),
      ours.read('mid-run/deployments/default/00000000.journal'),
    );
    expect([ours.read('vault.txt'), ours.read('leaked')]).toEqual(['MARKER-feeding', '']);
    expect(await ours.output('kept')).toBe('got MARKER-token');
    expect(await ours.json('output')).toMatchObject({
      pet: { value: '(sensitive value)', sensitive: true },
      open: { value: 'visible', sensitive: false },
    });

    ours.write('fail', '');
    await run(1, 'destroy', '--yes');
    seen.push(ours.storedText());
    expect(seen.join('\n').match(/.*MARKER.*/g)).toBeNull();
    expect(seen.join('\n')).toContain('(sensitive value) (sensitive value) (sensitive value)');
  });

  it('is marked in plan JSON, and shown on request', async () => {
    const ours = project();
    const copyIn = async (...flags: string[]): Promise<unknown> =>
      (await ours.plan(...inputs, ...flags)).resource_changes.find(
        ({ address }) => address === 'local_file.copy',
      )?.change;
    expect(await copyIn()).toMatchObject({
      after: { content: '(sensitive value)' },
      after_sensitive: { content: true },
    });
    expect(await copyIn('--show-sensitive')).toMatchObject({
      after: { content: 'isMARKER-feeding' },
      after_sensitive: { content: true },
    });
  });

  it('needs the right passphrase before anything runs, but not to list resources', async () => {
    const ours = project();
    await ours.apply(...inputs);
    for (const [passphrase, code] of [
      ['wrong', 'wrong-passphrase'],
      [undefined, 'missing-passphrase'],
    ]) {
      ours.environment['TOPOPLAN_PASSPHRASE'] = passphrase;
      expect(await ours.run('destroy', '--yes')).toMatchObject({
        code: 1,
        stderr: expect.stringContaining(`error[${code}]`),
      });
    }
    expect([(await ours.addresses()).length, ours.has('vault.txt')]).toEqual([5, true]);
  });

  it('gets a generated key when there is no passphrase, and only then', async () => {
    const ours = new Project({
      'blueprint.yaml': blueprint(
        ['local', 'random'],
        'node_templates:\n  note: { type: local_file, properties: { filename: a, content: b } }\n',
      ),
    });
    Object.assign(ours.environment, {
      TOPOPLAN_PASSPHRASE: undefined,
      XDG_DATA_HOME: ours.path('data'),
    });
    await ours.apply();
    expect(ours.has('data')).toBe(false);
    ours.write(
      'blueprint.yaml',
      `${ours.read('blueprint.yaml')}  password: { type: random_password, properties: { length: 20 } }\n`,
    );
    expect(await ours.run('apply', '--yes')).toMatchObject({
      code: 0,
      stderr: expect.stringContaining('Back it up'),
    });
    expect(statSync(ours.path('data/topoplan/keys/passphrase')).mode & 0o777).toBe(0o600);
    expect(await ours.must('plan')).toBe('No changes.\n');
  });
});

it.each(['validate', 'plan'])(
  "%s keeps a secret input's default out of a code frame",
  async (verb) => {
    const ours = new Project({
      'topoplan.yaml': 'sensitive_inputs: [b]',
      'blueprint.yaml': blueprint(
        [],
        'inputs:\n  a: { hidden: yes, type: integer, default: MARKER-a }\n  b: { type: integer, default: MARKER-b }\n',
      ),
    });
    const { stderr } = await ours.run(verb);
    expect([
      stderr.match(/default: \(sensitive value\)/g)?.length,
      stderr.includes('MARKER'),
    ]).toEqual([2, false]);
  },
);

describeWith(['local', 'null', 'random'], 'a secret that takes a longer way', () => {
  it('is hidden on both sides of the plan that first calls it one', async () => {
    const ours = new Project({
      'run.sh': 'ctx instance runtime_properties url "db://$v"',
      'blueprint.yaml': blueprint(
        ['null'],
        `inputs: { pw: {} }
node_templates:
  n: { type: null_resource, properties: { triggers: { p: { get_input: pw } } } }
  s: { type: cloudify.nodes.Root, interfaces: { cloudify.interfaces.lifecycle: { create: { implementation: run.sh, inputs: { v: { get_input: pw } } } } } }
outputs: { o: { value: { get_input: pw } }, url: { value: { get_attribute: [s, url] } } }
`,
      ),
    });
    await ours.apply('-i', 'pw=MARKER');
    ours.write('topoplan.yaml', 'sensitive_inputs: [pw]');
    const plan = await ours.must('plan', '-i', 'pw=MARKER', '--json', '--out', 'saved');
    const applied = await ours.must('apply', 'saved');
    expect(
      [plan, applied, ours.read('saved'), ours.storedText()].join().match(/.{0,80}MARKER/g),
    ).toBeNull();
    expect(applied).toContain('0 to create, 2 to update, 0 to replace');
    expect(await ours.must('plan', '-i', 'pw=MARKER')).toBe('No changes.\n');
  });

  it('is followed through references and look-ups', async () => {
    const ours = new Project({
      'blueprint.yaml': blueprint(
        ['null', 'local'],
        `inputs: { pw: {} }
node_templates:
  n: { type: null_resource, properties: { triggers: { p: { get_input: pw } } } }
  f: { type: local_sensitive_file, properties: { filename: f.txt, content: { get_attribute: [n, triggers, p] } } }
  d: { type: data.local_file, properties: { filename: { get_attribute: [f, filename] } } }
outputs: { o: { value: { get_attribute: [d, content] } } }
`,
      ),
    });
    const shown = [
      await ours.apply('-i', 'pw=MARKER'),
      await ours.must('plan', '-i', 'pw=MARKER', '--json'),
    ];
    expect([...shown, ours.storedText()].join().match(/.{0,80}(MARKER|TUFSS0VS)/g)).toBeNull();
  });
});
