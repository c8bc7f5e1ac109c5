import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { pythonYaml } from '../../src/model/python-yaml.js';
import type { Value } from '../../src/model/value.js';
import { parseYaml } from '../../src/model/yaml.js';
import { describeWith, remoteDir } from '../support/programs.js';
import { outputsOf, projectWith, refusal } from './nodes.js';

/** What PyYAML dumps for each of the YAML texts. */
function dumped(texts: readonly string[], load: 'json.loads' | 'yaml.safe_load'): string[] {
  const program = `import json, sys, yaml
json.dump([yaml.dump(${load}(it), default_flow_style=False, sort_keys=False) for it in json.load(sys.stdin)], sys.stdout)`;
  const options = { input: JSON.stringify(texts), encoding: 'utf8', maxBuffer: 2 ** 28 } as const;
  return JSON.parse(execFileSync(join(remoteDir, 'python'), ['-c', program], options)) as string[];
}

describeWith(['remote'], 'the YAML of a cloud-config', () => {
  test("is PyYAML's for generated values", () => {
    const marks = Array.from(' \n\'"\\#:-?,[{&*!|>%@`=~.\t\r\0\x7f\x85\xa0é\u2028😀');
    const words = [
      'yes',
      'null',
      '0644',
      '1.5',
      '1e3',
      '0x_',
      '2020-01-02',
      '2020-1-2 3:04:05',
      '<<',
      '---',
    ];
    const prose = ['word ', 'a-longer-word ', "it's ", 'x', '  ', 'x'.repeat(41), 'line\nnext'];
    const made = (pieces: string[], maxLength: number) =>
      fc.array(fc.constantFrom(...pieces), { maxLength, size: 'max' }).map((it) => it.join(''));
    const text = fc.oneof(
      made([...marks, ...words], 3),
      made(prose, 30),
      made([...prose, ...marks], 60),
    );
    const { map } = fc.letrec<{ value: Value; map: Value }>((tie) => ({
      value: fc.oneof(
        { maxDepth: 4 },
        text,
        fc.constantFrom(null, true, -7, 0.5),
        fc.array(tie('value'), { maxLength: 3 }),
        tie('map'),
      ),
      map: fc.dictionary(text, tie('value'), { maxKeys: 3 }),
    }));
    const values = fc.sample(map, { seed: 7, numRuns: 1500 });
    const expected = dumped(
      values.map((it) => JSON.stringify(it)),
      'json.loads',
    );
    for (const [index, value] of values.entries()) expect(pythonYaml(value)).toBe(expected[index]);
  });

  test("is PyYAML's for the numbers and words of a blueprint", () => {
    const text =
      'a: [0644, 1.0, 1.10, 1.0e+20, 1.0e-7, -.inf, .nan, 0x1F, 1:30, no, ~, 12345678901234567890]';
    expect([pythonYaml(parseYaml(text, 'text').value)]).toEqual(dumped([text], 'yaml.safe_load'));
  });
});

const config = `
  config:
    type: cloudify.nodes.CloudInit.CloudConfig
    properties:
      resource_config:
        packages: [nano]
        write_files:
          - {path: /a, content: {resource_type: file_resource, resource_name: plain.txt}}
          - path: /b
            content: {resource_type: file_resource, resource_name: motd.j2, template_variables: {who: world}}
    interfaces:
      cloudify.interfaces.lifecycle:
        create: {inputs: {resource_config: {packages: [vim]}}}
  reader:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        create: {implementation: keep.sh, inputs: {text: {get_attribute: [config, cloud_config]}}}
    relationships:
      - type: cloudify.relationships.depends_on
        target: config
        source_interfaces:
          cloudify.interfaces.relationship_lifecycle: {establish: ask.sh}
outputs:
  text: {value: {get_attribute: [config, cloud_config]}}`;

const files = {
  'plain.txt': '\uFEFF{{ as it is }}\r\n',
  'motd.j2': 'Hello {{ who }}, from {{ ctx.node.id }}\n',
  'keep.sh': 'printf %s "$text" > kept\n',
  'ask.sh': 'ctx target instance runtime_properties cloud_config > asked\n',
};

const expected = `#cloud-config
packages:
- vim
write_files:
- path: /a
  content: '{{ as it is }}

    '
- path: /b
  content: Hello world, from config
`;

test('a cloud-config is known at plan, and scripts read it', async () => {
  const project = projectWith(config, files);
  expect((await project.plan()).planned_values.outputs['text']?.value).toBe(expected);
  await project.apply();
  expect(project.read('kept')).toBe(expected);
  expect(project.read('asked').trimEnd()).toBe(expected.trimEnd());
  expect(await project.actions()).toEqual({});
});

test('a cloud-config is secret where a part is, in base64 too', async () => {
  const secret = config
    .replace('who: world', 'who: {get_attribute: [password, password]}')
    .replace('resource_config:\n', 'encode_base64: true\n      resource_config:\n');
  const password = `
  password: {type: cloudify.nodes.PasswordSecret, properties: {symbols: -1}}`;
  const output = '\n  password: {value: {get_attribute: [password, password]}}';
  const project = projectWith(password + secret + output, files);
  await project.apply();
  const { text = '', password: made = '' } = await outputsOf(project);
  expect(Buffer.from(text, 'base64').toString()).toBe(expected.replace('world', made));
  expect(project.storedText()).not.toContain(text);
  expect(project.storedText()).not.toContain(made);
  expect(await project.actions()).toEqual({});
});

test('a cloud-config that is made from itself is refused', async () => {
  const circular = config.replace('[vim]', '[{get_attribute: [config, cloud_config]}]');
  expect(await refusal(projectWith(circular, files))).toContain('is made from itself');
});
