import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { actionsIn, finished, until, type PlanJson } from '../support/project.js';
import { intents, kubernetesBlueprint, onEveryEdge, resources, TestFleet } from './shop.js';

const at = (node: string, cluster: string): string =>
  `kubernetes_manifest.${node}["acme+${cluster}"]`;

describeWith(['kubernetes'], 'a fleet of three clusters', () => {
  const fleet = new TestFleet(3);

  it('is applied, left alone, changed, mended and destroyed', async () => {
    const project = fleet.shop('life');
    await project.apply();
    expect((await fleet.webs('life')).map((web) => web?.spec.replicas)).toEqual([2, 5, 2]);
    const read = ['get', 'configmap', 'settings', '-n', 'life', '-o', 'jsonpath={.data.cluster}'];
    expect(await fleet.cluster(3).kubectl(...read)).toBe('c3');
    expect(await project.must('plan', '--detailed-exitcode')).toBe('No changes.\n');
    expect(await project.actions('-i', 'cpu=500m')).toEqual({});

    expect(await project.apply('-i', 'image=nginx:1.5')).toContain(
      'web: image 1.4 -> 1.5 on 3 clusters',
    );
    await fleet.cluster(2).kubectl('set', 'image', '-n', 'life', 'deployment/web', 'web=nginx:9');
    await fleet.cluster(3).kubectl('delete', '-n', 'life', 'configmap/settings');
    expect(actionsIn((await project.json<PlanJson>('drift')).resource_drift)).toEqual({
      [at('web', 'c2')]: 'update',
      [at('settings', 'c3')]: 'delete',
    });
    await project.apply('-i', 'image=nginx:1.5');
    expect(await fleet.images('life')).toEqual(['nginx:1.5', 'nginx:1.5', 'nginx:1.5']);
    expect(await fleet.cluster(3).kubectl(...read)).toBe('c3');

    for (const file of ['blueprint', 'fleet', 'placement', 'topoplan'])
      project.remove(`${file}.yaml`);
    await project.must('destroy', '--yes');
    expect(await project.addresses()).toEqual([]);
    for (const cluster of fleet.clusters) {
      expect((await cluster.request('GET', '/api/v1/namespaces/life')).status).toBe(404);
    }
  });

  it('takes a Component to each cluster, and off one', async () => {
    const project = fleet.shop('inside');
    const place = (terms: string): void =>
      project.write('placement.yaml', `metadata: {name: shop}\nspec: {app-name: shop, ${terms}}\n`);
    place(onEveryEdge);
    project.write('shop/blueprint.yaml', project.read('blueprint.yaml'));
    const config =
      '{blueprint: {blueprint_archive: shop}, deployment: {inputs: {replicas: {get_input: replicas}}}}';
    project.write(
      'blueprint.yaml',
      kubernetesBlueprint(`inputs: {replicas: {default: 2}}
node_templates:
  shop: {type: cloudify.nodes.Component, properties: {resource_config: ${config}}}
`),
    );
    await project.apply();
    expect((await fleet.webs('inside')).map((web) => web?.spec.replicas)).toEqual([2, 5, 2]);
    expect(await project.must('plan', '--detailed-exitcode')).toBe('No changes.\n');
    project.edit('shop/blueprint.yaml', 'nginx:1.4', 'nginx:1.5');
    expect(await project.apply()).toContain('module.shop.web: image 1.4 -> 1.5 on 3 clusters');
    place('allOf: [{provider-name: acme, cluster-name: c1}]');
    await project.apply();
    expect(await fleet.images('inside')).toEqual(['nginx:1.5', undefined, undefined]);
    await project.must('destroy', '--yes');
  });

  it('cleans up a cluster that is relabelled, and one that has left the fleet', async () => {
    const project = fleet.shop('relabel');
    await project.apply();
    project.edit('fleet.yaml', 'c1, labels: [edge, any]', 'c1, labels: [any]');
    expect(await project.actions()).toEqual({
      [at('settings', 'c1')]: 'delete',
      [at('web', 'c1')]: 'delete',
    });
    project.write('fleet.yaml', project.read('fleet.yaml').replace(/.*c3.*\n/, ''));
    await project.apply();
    expect(await fleet.images('relabel')).toEqual([undefined, 'nginx:1.4', undefined]);
  });

  it('keeps a choice, and moves it off a cordoned cluster, new cluster first', async () => {
    const project = fleet.shop('cordon', onEveryEdge.replace('allOf', 'anyOf'));
    project.edit('fleet.yaml', 'name: c1,', 'name: c1, cordoned: true,');
    await project.apply();
    project.edit('fleet.yaml', 'name: c1, cordoned: true,', 'name: c1,');
    expect(await project.actions()).toEqual({});

    project.edit('fleet.yaml', 'name: c2,', 'name: c2, cordoned: true,');
    await project.must('plan', '--out', 'move.plan');
    project.remove('fleet.yaml');
    const events = (await project.apply('move.plan', '--json')).trim().split('\n');
    const steps = events
      .map((line) => JSON.parse(line) as { kind: string; action: string; address: string })
      .filter(({ kind }) => kind === 'step-finished')
      .map(({ action, address }) => `${action} ${address}`);
    expect(steps).toEqual([
      `create ${at('settings', 'c1')}`,
      `create ${at('web', 'c1')}`,
      `delete ${at('web', 'c2')}`,
      `delete ${at('settings', 'c2')}`,
    ]);
    expect(await project.addresses()).toContain(at('space', 'c2'));
  });

  it('works on the clusters that are named, and refuses a run that has lost its intents', async () => {
    const project = fleet.shop('some');
    await project.apply('--cluster', 'c1');
    await project.apply('--exclude-cluster', 'acme+c2');
    expect(await fleet.images('some')).toEqual(['nginx:1.4', undefined, 'nginx:1.4']);
    expect((await project.run('plan', '--cluster', 'c9')).stderr).toContain('"c9"');
    project.remove('topoplan.yaml');
    expect(await project.run('plan')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('names no intents'),
    });
  });

  it('keeps the objects of a deployment that is placed later, or whose cluster is renamed', async () => {
    const project = fleet.shop('later');
    project.edit('blueprint.yaml', '{get_attribute: [SELF, fleet_cluster, name]}', 'any');
    const manifest = project.read('topoplan.yaml');
    project.remove('topoplan.yaml');
    await project.apply();
    const [before] = await fleet.webs('later');
    project.write('topoplan.yaml', manifest);
    await project.apply();
    project.edit('fleet.yaml', 'name: c1,', 'name: first, context: c1,');
    expect(await project.actions()).toEqual({});
    await project.apply();
    expect((await fleet.webs('later'))[0]?.metadata.uid).toBe(before?.metadata.uid);
    expect(await project.addresses()).toContain(at('web', 'first'));
  });

  it('defers a cluster whose context is gone, with the scripts that are placed on it', async () => {
    const project = fleet.shop('gone');
    project.write('kubeconfig', readFileSync(project.environment['KUBECONFIG'] ?? '', 'utf8'));
    project.environment['KUBECONFIG'] = project.path('kubeconfig');
    await project.apply();
    const script =
      '{type: cloudify.nodes.Root, interfaces: {cloudify.interfaces.lifecycle: {create: check.sh}}}';
    project.edit(
      'blueprint.yaml',
      'groups:\n  shop: {members: [',
      `  check: ${script}\ngroups:\n  shop: {members: [check, `,
    );
    project.write('check.sh', 'kubectl get namespaces');
    await fleet
      .cluster(1)
      .kubectl('--kubeconfig', project.path('kubeconfig'), 'config', 'delete-context', 'c2');
    expect((await project.run('apply', '--yes', '-i', 'image=nginx:1.5')).code).toBe(7);
    expect(await fleet.images('gone')).toEqual(['nginx:1.5', 'nginx:1.4', 'nginx:1.5']);
    expect((await project.addresses()).filter((it) => it.includes('check'))).toHaveLength(2);
  });

  it('holds a renamed node on its old cluster while the new one is left out', async () => {
    const project = fleet.shop('renamed', onEveryEdge.replace('allOf', 'anyOf'));
    await project.apply();
    project.edit('fleet.yaml', 'name: c1,', 'name: c1, cordoned: true,');
    project.edit('blueprint.yaml', '  web:\n', '  site:\n    lifecycle: {renamed_from: web}\n');
    project.edit('blueprint.yaml', 'settings, web]', 'settings, site]');
    expect(await project.actions('--exclude-cluster', 'c2')).toEqual({});
  });

  it('stops at a failed wave, and goes on once that cluster is ready', async () => {
    const project = fleet.shop('waves');
    await project.apply();
    project.write(
      'topoplan.yaml',
      `${project.read('topoplan.yaml')}rollout: {waves: [1], timeout: 1s}`,
    );
    for (let run = 0; run < 2; run++) {
      const { code, stderr } = await project.run('apply', '--yes', '-i', 'image=nginx:1.5');
      expect([code, stderr]).toEqual([
        1,
        expect.stringContaining('The rollout stopped: it failed on acme+c1'),
      ]);
      expect(await fleet.images('waves')).toEqual(['nginx:1.5', 'nginx:1.4', 'nginx:1.4']);
    }
    await fleet.makeReady(1, 'waves');
    project.edit('topoplan.yaml', '1s', '4m');
    const child = project.start('apply', '--yes', '-i', 'image=nginx:1.5');
    let progress = '';
    const ending = finished(child);
    child.stderr?.on('data', (text: string) => (progress += text));
    await until(() => progress.includes(`${at('web', 'c2')}: updated`) || child.exitCode !== null);
    expect(await fleet.images('waves')).toEqual(['nginx:1.5', 'nginx:1.5', 'nginx:1.4']);
    await fleet.makeReady(2, 'waves');
    expect((await ending).code).toBe(0);
    expect(await fleet.images('waves')).toEqual(['nginx:1.5', 'nginx:1.5', 'nginx:1.5']);
  });

  it('loses nothing when a server stops in mid-run, and never takes it for empty', async () => {
    const project = fleet.project({
      'blueprint.yaml': kubernetesBlueprint(`node_templates:
  shop:
    type: ${resources}.ConfigMap
    capabilities: {scalable: {properties: {default_instances: 150}}}
    properties:
      definition:
        metadata: {name: {concat: [many-, {get_attribute: [SELF, node_instance_index]}]}, labels: {many: 'yes'}}`),
      'fleet.yaml': fleet.shop('unused').read('fleet.yaml').replace(', inputs: {replicas: 5}', ''),
      'placement.yaml': intents(onEveryEdge).split('---')[1] ?? '',
      'topoplan.yaml': 'fleet: fleet.yaml\nplacement: placement.yaml',
    });
    const count = async (number: number): Promise<number> =>
      (await fleet.cluster(number).kubectl('get', 'configmaps', '-l', 'many', '-o', 'name')).split(
        '\n',
      ).length - 1;
    const child = project.start('apply', '--yes', '--parallelism', '2');
    const ending = finished(child);
    let progress = '';
    child.stderr?.on('data', (text: string) => (progress += text));
    await until(() => /c2\/\d+"]: created/.test(progress) || child.exitCode !== null);
    await fleet.cluster(2).stop();
    const stopped = await ending;
    expect([stopped.code, stopped.stderr]).toEqual([7, expect.stringContaining('acme+c2')]);
    expect([await count(1), await count(3)]).toEqual([150, 150]);

    const plan = await project.plan();
    expect([plan.complete, actionsIn(plan.resource_changes), plan.resource_drift]).toEqual([
      false,
      {},
      [],
    ]);
    expect((await project.run('drift')).code).toBe(7);
    expect((await project.run('destroy', '--yes')).code).toBe(7);
    expect([await count(1), await count(3)]).toEqual([0, 0]);

    await fleet.cluster(2).start();
    expect(await count(2)).toBeGreaterThan(0);
    await project.must('destroy', '--yes');
    expect(await count(2)).toBe(0);
    expect(await project.json('status')).toMatchObject({ resources: 0, pending: [] });
  });
});
