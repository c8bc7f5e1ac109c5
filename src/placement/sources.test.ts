import { describe, expect, it } from 'vitest';
import { placing } from '../../test/support/placement.js';

const fleet = 'clusters: [{provider: p, name: a, labels: [edge]}, {provider: p, name: b}]';
const onA = 'allOf: [{provider-name: p, cluster-name: a}]';
const intent = `spec: {app-name: web, ${onA}}`;

describe('a fleet', () => {
  it('keeps names as they were typed, and defaults the context to the name', () => {
    const text = 'clusters: [{provider: 7, name: 010, labels: [1.10, no], cordoned: yes}]';
    expect(placing(text, []).resolution.fleet.clusters).toMatchObject([
      { id: '7+010', labels: ['1.10', 'no'], context: '010', kubeconfig: null, cordoned: true },
    ]);
  });

  it.each([
    ['{provider: p, name: a/b}', 'invalid-name'],
    ['{provider: p+q, name: b}', 'invalid-name'],
    ['{provider: p}', 'missing-key'],
    ['{provider: p, name: a}', 'duplicate-cluster'],
    ['{provider: p, name: b, cordon: true}', 'unknown-key'],
    ['{provider: p, name: b, cordoned: hunter2}', 'invalid-value'],
    ['{provider: p, name: b, inputs: hunter2}', 'invalid-value'],
    ['{provider: p, name: b, labels: {tier: edge}}', 'invalid-value'],
    ['{provider: p, name: b, labels: "edge, west"}', 'invalid-label'],
    ['hunter2', 'invalid-value'],
  ])('refuses %s, and quotes no value', (entry, code) => {
    const { errors } = placing(`clusters:\n- {provider: p, name: a}\n- ${entry}`, intent);
    expect(errors).toMatchObject([{ code, file: 'fleet.yaml', line: 3 }]);
    expect(JSON.stringify(errors)).not.toContain('hunter2');
  });

  it.each(['{provider: P, name: c}', '{provider: p, name: c, labels: [Edge]}'])(
    'warns that %s is spelt almost like another',
    (entry) => {
      const text = fleet.replace(/]$/, `, ${entry}]`);
      expect(placing(text, intent).codes).toEqual(['similar-names']);
    },
  );

  it('warns of two clusters that are reached the same way', () => {
    const text = 'clusters: [{provider: p, name: a}, {provider: q, name: a}]';
    expect(placing(text, intent).codes).toEqual(['shared-context']);
  });
});

describe('an intent', () => {
  it.each([
    intent,
    `spec: {app-name: web, intent: {${onA}, anyOf: []}}`,
    'spec: {app: web, intent: {selector: label, allOf: [{clusterProvider: p, clusterLabel: edge}]}}',
    `\uFEFF---\r\n---\r\n${intent}\r\n`,
    `[{${intent}}]`,
  ])('may be spelt %j', (text) => {
    const { placements, diagnostics } = placing(fleet, text);
    expect([placements, diagnostics]).toEqual([{ web: { 'p+a': 'required' } }, []]);
  });

  it.each([
    [`spec: {app-name: web, ${onA}, anyof: []}`, 'unknown-key', 'Did you mean "anyOf"?'],
    [intent.replace('cluster-name', 'cluster-nmae'), 'unknown-key', 'Did you mean "cluster-name"?'],
    [intent.replace('spec', 'sepc'), 'unknown-key', 'Did you mean "spec"?'],
    [intent.replace('web', 'w'.repeat(129)), 'too-long', undefined],
    [`metadata: {name: x, userData1: ${'u'.repeat(513)}}\n${intent}`, 'too-long', undefined],
    [`metadata: {name: x!}\n${intent}`, 'invalid-name', undefined],
    [`metadata: {description: x}\n${intent}`, 'missing-key', undefined],
    [`spec: {app: web, intent: {${onA}}, ${onA}}`, 'misplaced-terms', 'Move it under "intent".'],
    [`spec: {app: web, app-name: db, ${onA}}`, 'duplicate-key', 'Keep one of them.'],
    [`${intent}\n---\n${intent}`, 'duplicate-intent', 'Join the two, or remove one.'],
    ['spec: {app: web, anyOf: [{anyOf: []}]}', 'nested-group', expect.any(String)],
  ])('is refused for mistake %#', (text, code, hint) => {
    expect(placing(fleet, text).errors).toMatchObject([{ code, hint, file: 'placement.yaml' }]);
  });

  it('warns of a label that matches nothing, and suggests one', () => {
    const text = `spec: {app: web, ${onA.replace(']', ',\n  {clusterProvider: p, clusterLabel: egde}]')}}`;
    expect(placing(fleet, text).diagnostics).toMatchObject([
      { severity: 'warning', code: 'unmatched-label', line: 2, hint: 'Did you mean "edge"?' },
    ]);
  });

  it('needs a fleet', () => {
    expect(placing(undefined, intent).codes).toEqual(['missing-fleet']);
  });
});

describe('an emcoctl file', () => {
  const group = 'projects/x/composite-apps/y/v1/deployment-intent-groups/g';
  const document = (anchor: string, body: string): string =>
    `---\nresourceContext:\n  anchor: ${anchor}\n${body}\n`;
  const placement = (name: string, cluster: string): string =>
    document(
      `${group}/generic-placement-intents/${name}/app-intents`,
      `spec: {app: web, intent: {allOf: [{clusterProvider: p, cluster: ${cluster}}]}}`,
    );
  const activate = (name: string): string =>
    document(`${group}/intents`, `spec: {intent: {genericPlacementIntent: ${name}}}`);
  const both = placement('blue', 'a') + placement('green', 'b');

  it('uses the active placement, and says which documents it did not use', () => {
    const result = placing(fleet, both + activate('green') + document('projects', ''));
    expect(result.placements).toEqual({ web: { 'p+b': 'required' } });
    expect(result.diagnostics).toMatchObject([
      { message: '2 documents were not used: app-intents (line 2), projects (line 14).' },
    ]);
  });

  it.each([
    [both, 'duplicate-intent'],
    [both + activate('gren'), 'unknown-placement'],
    [both + activate('blue') + activate('green'), 'ambiguous-placement'],
    [document('cluster-providers/p/clusters/c/labels', 'label-name: x'), 'unknown-cluster'],
    [document('cluster-providers', 'metadata:\n  name: {{.Provider}}'), 'unfilled-template'],
    [
      document('cluster-providers/{{.Provider}}/clusters', 'metadata: {name: a}'),
      'unfilled-template',
    ],
    [`{{- range .Clusters}}\n${both}{{- end}}\n`, 'unfilled-template'],
  ])('is refused for mistake %#', (text, code) => {
    expect(placing(text, undefined).errors.map((found) => found.code)).toContain(code);
  });

  it("reaches a cluster by its file's current context, or else by its name", () => {
    const cluster = (body: string): string => document('cluster-providers/p/clusters', body);
    const text = cluster('metadata: {name: a}\nfile: a.yaml') + cluster('metadata: {name: b}');
    expect(placing(text, undefined).resolution.fleet.clusters).toMatchObject([
      { kubeconfig: 'a.yaml', context: null },
      { kubeconfig: null, context: 'b' },
    ]);
  });
});
