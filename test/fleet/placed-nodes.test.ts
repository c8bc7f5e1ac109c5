import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint } from '../support/project.js';
import { intents, onEveryEdge, TestFleet } from './shop.js';

describeWith(['kubernetes', 'local'], 'placed scripts and provider nodes', () => {
  const fleet = new TestFleet(2);

  it('know their cluster, also when they are deleted after it has left the fleet', async () => {
    const project = fleet.project({
      'blueprint.yaml': blueprint(
        ['local'],
        `inputs: {region: {type: string}}
node_templates:
  note:
    type: local_file
    properties:
      filename: {concat: [{get_attribute: [SELF, fleet_cluster, name]}, .txt]}
      content: {concat: [{get_input: region}, ' ', {get_attribute: [SELF, fleet_cluster, kubeconfig]}]}
  mark:
    type: cloudify.nodes.Root
    interfaces: {cloudify.interfaces.lifecycle: {create: create.sh, delete: delete.sh}}
groups: {shop: {members: [note, mark]}}`,
      ),
      'create.sh': 'kubectl create configmap "mark-$TOPOPLAN_CLUSTER_NAME"',
      'delete.sh': 'kubectl delete configmap "mark-$TOPOPLAN_CLUSTER_NAME"',
      'fleet.yaml': `clusters:
  - {provider: acme, name: c1, labels: [edge], inputs: {region: north}, kubeconfig: ${fleet.cluster(1).kubeconfig}}
  - {provider: acme, name: c2, labels: [edge], inputs: {region: south}}
`,
      'placement.yaml': intents(onEveryEdge).split('---')[1] ?? '',
    });
    const flags = ['--fleet', 'fleet.yaml', '--placement', 'placement.yaml'];
    const marks = (): Promise<unknown[]> =>
      Promise.all(
        fleet.clusters.map(
          async (it) => /mark-\w+/.exec(await it.kubectl('get', 'configmaps'))?.[0],
        ),
      );
    await project.apply(...flags);
    expect(await marks()).toEqual(['mark-c1', 'mark-c2']);
    expect(project.read('c1.txt')).toBe(`north ${fleet.cluster(1).kubeconfig}`);
    expect(project.read('c2.txt')).toBe(`south ${project.environment['KUBECONFIG']}`);
    expect(await project.actions(...flags)).toEqual({});

    project.write('fleet.yaml', project.read('fleet.yaml').replace(/.*c2.*\n/, ''));
    await project.apply(...flags);
    expect([await marks(), project.has('c2.txt')]).toEqual([['mark-c1', undefined], false]);
  });
});
