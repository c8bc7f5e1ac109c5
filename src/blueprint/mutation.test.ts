import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { hasErrors } from '../model/diagnostic.js';
import { termsOf } from '../model/expression.js';
import { formatJson } from '../model/json.js';
import { valueAt, withValueAt, type Path } from '../model/path.js';
import { isList, isMap, type Value } from '../model/value.js';
import { Intrinsic } from './functions/intrinsic.js';
import { bindText } from '../../test/support/test-blueprint.js';
import { parseYaml } from '../model/yaml.js';

const valid = `imports: [base, plugin:cloud, provider:hashicorp/random: {seed: {get_input: n}}, ns--more.yaml]
inputs:
  n: {type: integer, default: 2, constraints: [{in_range: [1, 3]}]}
  key: {type: size, hidden: true, default: {cpu: 1}}
data_types: {size: {properties: {cpu: {type: integer}, disk: {default: 10}}}}
node_types:
  app:
    derived_from: thing
    properties: {size: {type: size, default: {cpu: 2}}}
    interfaces: {i: {create: {implementation: s.sh, inputs: {x: {default: 1}}, max_retries: 1}}}
relationships: {uses: {derived_from: needs, source_interfaces: {i: {link: cloud.link}}}}
node_templates:
  id: {type: random_id, provider: {a: 1}, lifecycle: {renamed_from: old, ignore_changes: [a.0]}}
  vm: {type: cloudify.nodes.Compute, capabilities: {scalable: {properties: {default_instances: {get_input: n}}}}}
  web:
    type: app
    properties: &p {a: {concat: [{get_attribute: [id, hex]}, {get_input: [key, cpu]}]}}
    interfaces: {i: {create: {inputs: {x: {get_property: [SELF, size, disk]}}}}}
    relationships: [{type: inside, target: vm}, {type: uses, target: id}]
  db: {type: thing, properties: {<<: *p, b: {merge: [{k: {string_split: [a-b, '-', 0]}}]}}}
groups: {g: {members: [vm, web]}}
policies: {p: {type: cloudify.policies.scaling, targets: [g], properties: {default_instances: 2}}}
workflows: {w: {mapping: cloud.w, parameters: {p: {default: 1}}}}
labels: {env: {values: [dev]}}
outputs: {o: {value: [{get_attributes_dict: [web, ip]}, {get_label: [env, 0]}]}}`;

function pathsIn(value: Value, path: Path): Path[] {
  const children = isList(value) ? [...value.entries()] : Object.entries(isMap(value) ? value : {});
  return children.flatMap(([step, child]) => [[...path, step], ...pathsIn(child, [...path, step])]);
}

/** The blueprint is imported, so that any value at all can stand for it. */
const bind = (text: string) =>
  bindText('imports: [mutant.yaml]', {}, { 'mutant.yaml': text, 'more.yaml': '', 's.sh': '' });

async function expectTopologyOrErrors(text: string): Promise<void> {
  const { topology, diagnostics } = await bind(text);
  expect(topology === undefined).toBe(hasErrors(diagnostics));
  expect(diagnostics.filter(({ line }) => line === undefined)).toEqual([]);
  const properties = topology?.instances.map((instance) => instance.properties) ?? [];
  expect(termsOf(properties).filter((term) => term instanceof Intrinsic)).toEqual([]);
}

const settings = { seed: 20_261_225, numRuns: 600 };

describe('a mutated blueprint gives a topology or located errors, and never throws', () => {
  it('starts from one that is valid', async () => {
    expect((await bind(valid)).diagnostics).toEqual([]);
  });

  it('when values are replaced or moved', async () => {
    const tree = parseYaml(valid, '').value;
    const path = fc.constantFrom(...pathsIn(tree, []));
    const replacement = fc.oneof(
      fc.constantFrom<Value>(null, '', -1, 1.5, true, [], {}, [null], 'SELF', '__proto__', 'g'),
      fc.jsonValue({ maxDepth: 2 }) as fc.Arbitrary<Value>,
      path.map((from) => valueAt(tree, from) ?? null),
    );
    const edits = fc.array(fc.tuple(path, replacement), { minLength: 1, maxLength: 2 });
    const property = fc.asyncProperty(edits, (list) => {
      const mutant = list.reduce((value, [at, next]) => withValueAt(value, at, next), tree);
      return expectTopologyOrErrors(formatJson(mutant, 1));
    });
    await expect(fc.assert(property, settings)).resolves.toBeUndefined();
  });

  it('when its text is cut and spliced', async () => {
    const insert = fc.constantFrom(
      '',
      '\n',
      ...Array.from(' \t:-[]{},&*!|>"\'#%é\0'),
      '<<: ',
      '? ',
    );
    const property = fc.asyncProperty(fc.nat(valid.length), fc.nat(6), insert, (at, cut, text) =>
      expectTopologyOrErrors(valid.slice(0, at) + text + valid.slice(at + cut)),
    );
    await expect(fc.assert(property, settings)).resolves.toBeUndefined();
  });
});
