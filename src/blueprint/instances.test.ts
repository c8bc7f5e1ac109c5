import { describe, expect, it } from 'vitest';
import { formatInstance } from '../model/address.js';
import { bindText, codesOf, outline } from '../../test/support/test-blueprint.js';

const times = (count: number | string) =>
  `capabilities: {scalable: {properties: {default_instances: ${count}}}}`;
const related = (...links: string[]) =>
  `relationships: [${links.map((link) => `{type: ${link.replace(' ', ', target: ')}}`).join()}]`;
const scaled = (members: string, count: number) => `groups: {g: {members: [${members}]}}
policies: {p: {type: cloudify.policies.scaling, targets: [g], properties: {default_instances: ${count}}}}`;

async function targetsIn(body: string) {
  const { topology, diagnostics } = await bindText(body);
  expect(diagnostics).toEqual([]);
  return Object.fromEntries(
    topology?.instances.map(({ address, relationships }) => [
      formatInstance(address),
      relationships.map(({ target }) => target).join(' '),
    ]) ?? [],
  );
}

describe('instances', () => {
  it('multiplies counts down containment, and keeps slots apart from keys', async () => {
    const { topology } = await bindText(`inputs: {n: {default: 2}}
node_templates:
  vm: {type: cloudify.nodes.Compute, ${times('{get_input: n}')}}
  server: {type: thing, ${related('inside vm')}}
  app: {type: thing, ${times(2)}, ${related('inside server')}}
  none: {type: thing, ${times(0)}}`);
    const rows = topology?.instances.map(({ address, index, host }) => [
      formatInstance(address),
      address.slot,
      index,
      host,
    ]);
    expect(rows).toEqual([
      ['vm[0]', [], 1, 'vm[0]'],
      ['vm[1]', [1], 2, 'vm[1]'],
      ['server[0]', [], 1, 'vm[0]'],
      ['server[1]', [1, 0], 2, 'vm[1]'],
      ['app["0/0"]', [], 1, 'vm[0]'],
      ['app["0/1"]', [1], 2, 'vm[0]'],
      ['app["1/0"]', [1, 0, 0], 3, 'vm[1]'],
      ['app["1/1"]', [1, 0, 1], 4, 'vm[1]'],
    ]);
  });

  it('refuses a group with no policy inside a scaling group', async () => {
    const result = await bindText(`node_templates: {a: {type: thing}}
groups: {inner: {members: [a]}, outer: {members: [inner]}}
policies: {p: {type: cloudify.policies.scaling, targets: [outer]}}`);
    expect(codesOf(result)).toEqual(['unscaled-group']);
  });

  it('takes a nested group out of each group that it shares with a container', async () => {
    const targets = await targetsIn(`node_templates:
  vm: {type: thing}
  server: {type: thing, ${related('inside vm')}}
  app: {type: thing, ${related('inside server')}}
groups: {inner: {members: [vm, app]}, outer: {members: [inner, server]}}
policies:
  p: {type: cloudify.policies.scaling, targets: [inner, outer], properties: {default_instances: 2}}`);
    expect(Object.keys(targets).filter((address) => address.startsWith('vm'))).toHaveLength(2);
  });

  it('links within a group instance, and to every instance from outside', async () => {
    const targets = await targetsIn(`${scaled('ip, vm, app', 2)}
node_templates:
  ip: {type: thing}
  vm: {type: thing, ${related('needs ip')}}
  app: {type: thing, ${related('needs ip', 'inside vm')}}
  all: {type: thing, ${related('needs app')}}
  one: {type: thing, ${related('needs app, properties: {connection_type: all_to_one}')}}`);
    expect(targets).toEqual({
      'ip[0]': '',
      'ip[1]': '',
      'vm[0]': 'ip[0]',
      'vm[1]': 'ip[1]',
      'app[0]': 'ip[0] vm[0]',
      'app[1]': 'ip[1] vm[1]',
      all: 'app[0] app[1]',
      one: 'app[0]',
    });
  });

  it("scales a group within its members' container", async () => {
    const targets = await targetsIn(`${scaled('app', 2)}
node_templates: {vm: {type: thing}, app: {type: thing, ${related('inside vm')}}}`);
    expect(targets).toEqual({ vm: '', 'app[0]': 'vm', 'app[1]': 'vm' });
  });

  const reads = 'properties: {a: {get_attribute: [db, ip]}}';
  it.each([
    ['its container', '', times(2), related('inside db')],
    ['the one in its group', scaled('db, web', 2), '', ''],
  ])('reads the attribute of %s', async (_, groups, db, web) => {
    const { topology } = await bindText(`${groups}
node_templates: {db: {type: thing, ${db}}, web: {type: thing, ${reads}, ${web}}}`);
    expect(topology?.instances.slice(2).map(({ properties }) => outline(properties))).toEqual([
      { a: { attribute: ['db[0]', 'ip'] } },
      { a: { attribute: ['db[1]', 'ip'] } },
    ]);
  });

  it('binds SOURCE and TARGET for each pair', async () => {
    const inputs = '{ends: [{get_attribute: [SOURCE, ip]}, {get_attribute: [TARGET, ip]}]}';
    const link = `needs db, source_interfaces: {i: {op: {implementation: s.sh, inputs: ${inputs}}}}`;
    const body = `node_templates: {web: {type: thing, ${related(link)}}, db: {type: thing, ${times(2)}}}`;
    const { topology } = await bindText(body, {}, { 's.sh': '' });
    const bound = topology?.instances[0]?.relationships.map(({ sourceOperations }) =>
      outline(sourceOperations.get('i.op')?.inputs.ends ?? null),
    );
    expect(bound).toEqual([
      [{ attribute: ['web', 'ip'] }, { attribute: ['db[0]', 'ip'] }],
      [{ attribute: ['web', 'ip'] }, { attribute: ['db[1]', 'ip'] }],
    ]);
  });

  it('refuses to guess among instances, except that an output becomes null', async () => {
    const db = `node_templates:\n  db: {type: thing, ${times(2)}}\n`;
    const node = await bindText(`${db}  web: {type: thing, ${reads}, ${related('needs db')}}`);
    expect([node.topology, codesOf(node)]).toEqual([undefined, ['ambiguous-instance']]);
    const output = await bindText(`${db}outputs: {o: {value: {get_attribute: [db, ip]}}}`);
    expect(output.topology?.outputs[0]?.value).toBeNull();
    expect(output.diagnostics).toMatchObject([{ severity: 'warning', code: 'ambiguous-instance' }]);
  });

  it.each([
    ['{get_secret: n}', 'not-static'],
    ['{concat: [many]}', 'invalid-count'],
  ])('refuses the count %s', async (count, code) => {
    const result = await bindText(`node_templates: {n: {type: thing, ${times(count)}}}`);
    expect(codesOf(result)).toEqual([code]);
  });
});
