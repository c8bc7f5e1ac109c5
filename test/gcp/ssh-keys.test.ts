import { expect, it } from 'vitest';
import { describeOnGoogle, node, nodes, onGoogle } from './google.js';

const script = '{ implementation: key.sh, executor: central_deployment_agent }';
const zone = 'projects/shop/zones/us-east1-b';

describeOnGoogle("an instance's keys", () => {
  it('are those of its key pairs, and those that a script has set before its creation', async () => {
    const { project, standIn } = await onGoogle(
      nodes(
        node('key', 'KeyPair', 'user: ada, private_key_path: key.pem'),
        node('boot', 'Volume', 'name: boot, boot: true'),
        node('vm', 'Instance', 'name: vm', 'boot', 'instance_connected_to_keypair key'),
        `    interfaces: { cloudify.interfaces.lifecycle: { create: ${script}, poststart: ${script} } }\n`,
      ),
    );
    project.write(
      'key.sh',
      `ctx instance runtime-properties ssh_keys '@["bob:ssh-ed25519 AAAA bob"]'`,
    );
    standIn.put(zone);
    standIn.put(`${zone}/diskTypes/pd-standard`);
    standIn.put(`${zone}/machineTypes/n1-standard-1`);

    await project.apply();

    const keys = /^bob:ssh-ed25519 AAAA bob\nada:ssh-rsa AAAA\S+ ada$/;
    expect(standIn.objects.get(`${zone}/instances/vm`)).toMatchObject({
      metadata: {
        items: [
          { key: 'bucket', value: 'shop' },
          { key: 'sshKeys', value: expect.stringMatching(keys) },
        ],
      },
    });
    expect(project.read('key.pem')).toContain('PRIVATE KEY');
    expect(await project.actions()).toEqual({});
  });
});
