import { chmodSync } from 'node:fs';
import { generateKeyPairSync } from 'node:crypto';
import { expect, it } from 'vitest';
import { nodes } from '../support/cloud-nodes.js';
import { exported, reply } from '../support/cloudify-export.js';
import { describeOnGoogle, node, onGoogle } from './google.js';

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

    await project.must('destroy', '--yes');
    expect([...standIn.objects.keys()].filter((it) => /\/(instances|disks)\//.test(it))).toEqual(
      [],
    );
    expect(project.has('key.pem')).toBe(false);
  });

  it('stay the same under an adoption that is given the private key', async () => {
    const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
    const pem = privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();
    const { project } = await onGoogle(
      nodes(
        node('key', 'KeyPair', 'user: ada, private_key_path: key.pem'),
        'outputs: { key: { value: { get_attribute: [key, gcp_private_key] } } }',
      ),
    );
    project.write('key.pem', pem);
    chmodSync(project.path('key.pem'), 0o600);
    project.write(
      'export.json',
      reply([exported('key_c1', { user: 'ada', gcp_private_key: pem })]),
    );

    await project.must('adopt', 'export.json');
    await project.apply();

    expect(await project.output('key')).toBe(pem);
    expect(project.read('key.pem')).toBe(pem);
    expect(project.storedText()).not.toContain(pem.split('\n')[3]);
  });
});
