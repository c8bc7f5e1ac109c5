import { expect, it } from 'vitest';
import { nodes } from '../support/cloud-nodes.js';
import { account, describeOnAzure, existingGroup, node, onAzure } from './azure.js';
import { idOf, subscription, tenant } from './stand-in.js';

const json = JSON.stringify;
const client = (client_secret: unknown): string => json({ ...account, client_secret });
const wall = (name: string, properties: string): string =>
  node(
    name,
    'network.NetworkSecurityGroup',
    `name: ${name}, resource_group_name: shop, location: westeurope, ${properties}`,
  );

describeOnAzure('credentials', () => {
  it('reach the provider in each of their forms, and show nowhere', async () => {
    const environment_variables = {
      AZURE_SUBSCRIPTION_ID: subscription,
      AZURE_TENANT_ID: tenant,
      AZURE_CLIENT_ID: tenant,
      AZURE_CLIENT_SECRET: 'typed-variable',
    };
    const { project, standIn } = await onAzure(
      'inputs: { key: { default: typed-input } }\n' +
        nodes(
          wall('newer', `client_config: ${client({ get_input: 'key' })}`),
          wall(
            'older',
            `azure_config: ${client('typed-older')}, client_config: { client_id: other }`,
          ),
          wall('stored', `client_config: ${client({ get_secret: 'key' })}`),
          wall('variables', `client_config: ${json({ environment_variables })}`),
          wall(
            'signed',
            `client_config: ${json({ ...account, client_assertion: 'typed-assertion' })}`,
          ),
        ),
      {},
    );
    project.write('secrets.json', json([{ key: 'key', value: 'typed-stored' }]));
    await project.must('secrets', 'import', 'secrets.json');

    const plan = await project.plan();
    const { code, stdout, stderr } = await project.run('apply', '--yes');

    expect({ code, stderr }).toMatchObject({ code: 0 });
    const sent = standIn.logins.map((it) => it.get('client_secret') ?? it.get('client_assertion'));
    const forms = ['input', 'older', 'stored', 'variable', 'assertion'];
    expect(new Set(sent)).toEqual(new Set(forms.map((it) => `typed-${it}`)));
    expect([json(plan), stdout, stderr, project.storedText()].join()).not.toContain('typed-');

    // State alone must know how to log in.
    project.write(
      'blueprint.yaml',
      project.read('blueprint.yaml').replace(/^ {2}older:\n( {4}.*\n)+/m, ''),
    );
    await project.apply();
    expect(standIn.ids).toHaveLength(4);
  });

  it("are secret in a cluster's kubeconf", async () => {
    const { project, standIn } = await onAzure(
      nodes(
        node(
          'cluster',
          'compute.ManagedCluster',
          'name: aks, resource_group: shop, use_external_resource: true',
        ),
        `outputs:
  kubeconf: { value: { get_attribute: [cluster, kubeconf] } }
  server: { value: { get_attribute: [cluster, kubeconf, clusters, 0, cluster, server] } }`,
      ),
    );
    const login = {
      'client-certificate-data': 'Y2VydA==',
      'client-key-data': 'a2VwdC1rZXk=',
      token: 'kept-token',
    };
    const cluster = { server: 'https://aks.test:443', 'certificate-authority-data': 'Y2E=' };
    const kubeconfig = {
      apiVersion: 'v1',
      clusters: [{ name: 'aks', cluster }],
      users: [{ name: 'keeper', user: login }],
    };
    const id = idOf('ContainerService/managedClusters/aks');
    standIn.put(id, { networkProfile: { networkPlugin: 'kubenet' } });
    standIn.put(
      `${id}/listClusterUserCredential`,
      {},
      { kubeconfigs: [{ name: 'clusterUser', value: btoa(json(kubeconfig)) }] },
    );

    const seen = [
      json(await project.plan()),
      await project.apply(),
      await project.must('output'),
      project.storedText(),
    ].join();

    for (const text of [login.token, login['client-key-data']]) expect(seen).not.toContain(text);
    expect(await project.output('server')).toBe(cluster.server);
    expect(JSON.parse(await project.output('kubeconf'))).toMatchObject({
      ...kubeconfig,
      contexts: [{ name: 'aks', context: { cluster: 'aks', user: 'keeper' } }],
      'current-context': 'aks',
    });
  });

  it("are secret in a file share's password", async () => {
    const external = 'use_external_resource: true, name: old';
    const { project, standIn } = await onAzure(
      nodes(
        existingGroup,
        node(
          'share',
          'storage.FileShare',
          `${external}, storage_account_name: store`,
          'contained_in_resource_group group',
        ),
        'outputs: { password: { value: { get_attribute: [share, password] } } }',
      ),
    );
    const id = idOf('Storage/storageAccounts/store');
    standIn.put(idOf());
    standIn.put(id);
    standIn.put(
      `${id}/listKeys`,
      {},
      { keys: [{ keyName: 'key1', permissions: 'Full', value: 'kept-key' }] },
    );
    standIn.put(`${id}/fileServices/default/shares/old`);

    expect((await project.apply()) + project.storedText()).not.toContain('kept-key');
    expect(await project.output('password')).toBe('kept-key');
  });
});
