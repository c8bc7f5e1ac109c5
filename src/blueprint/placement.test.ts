import { describe, expect, it } from 'vitest';
import { bindText, codesOf, outline } from '../../test/support/test-blueprint.js';
import { formatInstance } from '../model/address.js';
import { fold } from '../model/evaluation.js';
import type { Instance } from '../model/topology.js';
import { mapOf, type ValueMap } from '../model/value.js';

type Apps = { readonly [app: string]: string };

/** Each letter is a cluster. */
function bind(body: string, apps: Apps, inputs: { readonly [id: string]: ValueMap } = {}) {
  const usual = { provider: 'p', labels: [], kubeconfig: null, context: null, cordoned: false };
  const placed = Object.entries(apps).map(([name, ids]) => ({
    name,
    clusters: ids.split('').map((id) => ({ ...usual, id, name: id, inputs: inputs[id] ?? {} })),
    standIns: [],
  }));
  return bindText(body, { placement: { apps: placed } });
}

async function view<T>(bound: ReturnType<typeof bind>, pick: (instance: Instance) => T) {
  const { topology, diagnostics } = await bound;
  expect(diagnostics).toEqual([]);
  return mapOf(
    (topology?.instances ?? []).map((it) => [
      formatInstance(it.address).replaceAll('"', ''),
      pick(it),
    ]),
  );
}

const targets = ({ relationships }: Instance): string =>
  relationships.map(({ target }) => target.replaceAll('"', '')).join(' ');

describe('placed nodes', () => {
  const shop = `node_templates:
  dns: {type: thing}
  db: {type: thing, relationships: [{type: needs, target: dns}]}
  web: {type: thing, relationships: [{type: needs, target: db}]}
  page: {type: thing, relationships: [{type: inside, target: web}]}
  probe: {type: thing, relationships: [{type: needs, target: web}]}
groups: {shop: {members: [db, web]}}`;

  it('keep an app, with what it contains, within each cluster', async () => {
    expect(await view(bind(shop, { shop: 'ab' }), targets)).toEqual({
      dns: '',
      'db[a]': 'dns',
      'db[b]': 'dns',
      'web[a]': 'db[a]',
      'web[b]': 'db[b]',
      'page[a]': 'web[a]',
      'page[b]': 'web[b]',
      probe: 'web[a] web[b]',
    });
  });

  it('reach another app on their own cluster, or else everywhere', async () => {
    expect(await view(bind(shop, { web: 'ab', db: 'bc' }), targets)).toMatchObject({
      'web[a]': 'db[b] db[c]',
      'web[b]': 'db[b]',
    });
  });

  it.each<[Apps, string]>([
    [{ shpo: 'a' }, 'unknown-app'],
    [{ shop: 'a', web: 'b' }, 'placed-twice'],
    [{ web: 'a', page: 'ab' }, 'placed-outside'],
  ])('are refused as %j', async (apps, code) => {
    expect(codesOf(await bind(shop, apps))).toEqual([code]);
  });

  it('scale within a cluster, by its inputs', async () => {
    const body = `inputs: {n: {default: 1}}
node_templates:
  db: {type: thing}
  web: {type: thing, relationships: [{type: needs, target: db}]}
groups: {g: {members: [db, web]}}
policies: {p: {type: cloudify.policies.scaling, targets: [g], properties: {default_instances: {get_input: n}}}}`;
    const found = await view(
      bind(body, { g: 'ab' }, { b: { n: 2 } }),
      (it) => `${it.index} ${targets(it)}`,
    );
    expect(found).toMatchObject({
      'web[a]': '1 db[a]',
      'web[b/0]': '1 db[b/0]',
      'web[b/1]': '2 db[b/1]',
    });
    expect(Object.keys(found)).toHaveLength(6);
  });

  const sized = `inputs: {size: {type: integer, default: 1}}
node_templates:
  base: {type: thing, properties: {a: {get_input: size}}}
  web: {type: thing, properties: {a: {get_input: size}, b: {get_property: [base, a]}}}`;

  it("take their cluster's inputs, and an unplaced node's properties as they are", async () => {
    const bound = bind(sized, { web: 'ab' }, { b: { size: 5 } });
    expect(await view(bound, ({ properties }) => fold(properties))).toEqual({
      base: { a: 1 },
      'web[a]': { a: 1, b: 1 },
      'web[b]': { a: 5, b: 1 },
    });
  });

  it.each<[ValueMap, string]>([
    [{ sise: 2 }, 'unknown-input'],
    [{ size: 'big' }, 'wrong-type'],
  ])("have their cluster's input %j checked", async (inputs, code) => {
    expect(codesOf(await bind(sized, { web: 'a' }, { a: inputs }))).toEqual([code]);
  });

  it('need no deployment-wide value for an input that each of their clusters gives', async () => {
    const body =
      'inputs: {n: {}}\nnode_templates: {web: {type: thing, properties: {a: {get_input: n}}}}';
    expect(codesOf(await bind(body, { web: 'ab' }, { a: { n: 1 }, b: { n: 2 } }))).toEqual([]);
    expect(codesOf(await bind(body, { web: 'ab' }, { a: { n: 1 } }))).toEqual(['missing-input']);
  });

  it('read attributes on their own cluster', async () => {
    const body = `node_templates:
  db: {type: thing}
  mid: {type: thing, relationships: [{type: needs, target: db}]}
  web: {type: thing, properties: {a: {get_attribute: [db, ip]}}, relationships: [{type: needs, target: mid}]}
groups: {shop: {members: [db, mid, web]}}`;
    const found = await view(bind(body, { shop: 'ab' }), ({ properties }) => outline(properties));
    expect(found['web[b]']).toEqual({ a: { attribute: ['db["b"]', 'ip'] } });
  });
});
