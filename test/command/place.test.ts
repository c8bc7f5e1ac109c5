import { describe, expect, it } from 'vitest';
import { withCommand } from '../../src/api/command.js';
import { withLock } from '../../src/api/deployment.js';
import type { PlaceOptions, PlaceResult } from '../../src/api/index.js';
import { loadPlacement } from '../../src/api/placement.js';
import { loadProject } from '../../src/api/project.js';
import type { Placements } from '../../src/model/fleet.js';
import { Project } from '../support/project.js';
import { refusal } from '../support/refusal.js';

const files = {
  'topoplan.yaml': 'fleet: sites/fleet.yaml\nplacement: [placement.yaml]\n',
  'sites/fleet.yaml': `clusters:
  - {provider: acme, name: edge-1, labels: [edge], inputs: {password: hunter2}}
  - {provider: acme, name: core-1, kubeconfig: core.kubeconfig, cordoned: false}
  - {provider: acme, name: core-2, kubeconfig: ~/core}
  - {provider: acme, name: lab}
`,
  'placement.yaml': `metadata: {name: shop-placement}
spec:
  app-name: shop
  allOf:
    - {provider-name: acme, cluster-label-name: edge}
    - anyOf: [{provider-name: acme, cluster-name: core-1}, {provider-name: acme, cluster-name: core-2}]
`,
};

function store({ folder, environment }: Project, placements: Placements): Promise<unknown> {
  return withCommand({ directory: folder, environment }, async (command) =>
    withLock(command, await loadProject(command, {}), { purpose: 'apply' }, (locked) => {
      const decisions = { ...locked.state.decisions, placements };
      return locked.record((journal) => journal.append({ kind: 'decisions', decisions }));
    }),
  );
}

describe('place', () => {
  it('says why each cluster was or was not chosen, with no blueprint', async () => {
    const project = new Project(files);
    expect(await project.must('place')).toBe(`shop: 2 clusters
  + acme+core-1  anyOf chooses it, as the first match that is not cordoned
  + acme+edge-1  allOf asks for its label edge
  - acme+core-2  its anyOf is satisfied by acme+core-1
  - acme+lab     no term matches
`);
    expect(project.has('.topoplan')).toBe(false);
  });

  it('honours a stored choice until it is cordoned, with no passphrase', async () => {
    const project = new Project(files);
    await store(project, { shop: { 'acme+core-2': 'chosen', 'acme+gone': 'required' } });
    project.environment['TOPOPLAN_PASSPHRASE'] = undefined;
    expect((await project.json<PlaceResult>('place')).apps).toEqual({
      shop: [
        { cluster: 'acme+core-2', reason: 'anyOf chose it earlier, and it still matches' },
        { cluster: 'acme+edge-1', reason: 'allOf asks for its label edge' },
      ],
    });
    project.edit('sites/fleet.yaml', '~/core', '~/core, cordoned: true');
    expect((await project.json<PlaceResult>('place')).passedOver['shop']).toEqual([
      { reason: 'cordoned, so the app leaves', count: 1, clusters: ['acme+core-2'] },
      { reason: 'no longer in the fleet, so the app leaves', count: 1, clusters: ['acme+gone'] },
      { reason: 'no term matches', count: 1, clusters: ['acme+lab'] },
    ]);
  });

  it("takes flags in place of the manifest's files, and no file by its name alone", async () => {
    const intent = (app: string): string =>
      JSON.stringify({ spec: { app, allOf: [{ clusterProvider: 'acme', cluster: 'lab' }] } });
    const project = new Project({ ...files, 'a.json': intent('a'), 'b.json': intent('b') });
    const flags = ['--placement', 'b.json', '--placement', 'a.json'];
    expect(Object.keys((await project.json<PlaceResult>('place', ...flags)).apps)).toEqual([
      'a',
      'b',
    ]);
    project.remove('topoplan.yaml');
    expect(await project.run('place')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('error[missing-fleet]'),
    });
  });

  it('quotes the lines of intents, and never those of a fleet', async () => {
    const project = new Project(files);
    project.edit('sites/fleet.yaml', 'labels', 'lables');
    project.edit('placement.yaml', 'app-name', 'app-nmae');
    const { code, stderr } = await project.run('place');
    expect(code).toBe(1);
    expect(stderr).toContain('at sites/fleet.yaml:2:36\n  hint: Did you mean "labels"?');
    expect(stderr).toContain('3 |   app-nmae: shop');
    const alone = await project.run('place', '--placement', 'sites/fleet.yaml');
    expect(stderr + alone.stderr).not.toContain('hunter2');
  });
});

describe('loading a placement', () => {
  const load = ({ folder, environment }: Project, options: PlaceOptions = {}) =>
    withCommand({ ...options, directory: folder, environment }, async (command) => {
      const project = await loadProject(command, options);
      return { project, placement: await loadPlacement(command, project, options, {}) };
    });

  it('starts a kubeconfig at the fleet file, or at the home folder', async () => {
    const project = new Project(files);
    const kubeconfig = async () =>
      (await load(project)).placement?.apps[0]?.clusters[0]?.kubeconfig;
    expect(await kubeconfig()).toBe('sites/core.kubeconfig');
    project.edit('sites/fleet.yaml', 'cordoned: false', 'cordoned: true');
    expect(await kubeconfig()).toBe(project.path('.home', 'core'));
  });

  it('tells no placement from an empty one, and refuses an emptied file', async () => {
    const project = new Project({ ...files, 'topoplan.yaml': '', 'placement.yaml': '' });
    const codes: string[] = [];
    const emit: PlaceOptions['emit'] = (event) => {
      if (event.kind === 'diagnostic') codes.push(event.diagnostic.code);
    };
    expect((await load(project, { emit })).placement).toBeUndefined();
    expect((await load(project, { emit, placement: [] })).placement?.apps).toEqual([]);
    expect((await load(project, { emit, fleet: 'sites/fleet.yaml' })).placement).toBeUndefined();
    expect(codes).toEqual(['no-intents']);
    expect(await refusal(load(project, { placement: 'placement.yaml' }))).toMatchObject([
      { code: 'no-intents' },
    ]);
  });

  it("lets a deployment's settings win, and its rollout key by key", async () => {
    const project = new Project(files);
    const more =
      'rollout: {waves: [1]}\ndeployments: {prod: {placement: [], rollout: {max_failures: 5%}}}';
    project.write('topoplan.yaml', files['topoplan.yaml'] + more);
    const loaded = await load(project, { deployment: 'prod' });
    expect(loaded.placement?.apps).toEqual([]);
    expect(loaded.project.rollout).toEqual({
      waves: [{ kind: 'count', amount: 1 }],
      maxFailures: { kind: 'percent', amount: 5 },
      timeout: 300,
    });
  });
});
