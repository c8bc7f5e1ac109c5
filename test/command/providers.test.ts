import { readFileSync, statSync } from 'node:fs';
import { expect, it } from 'vitest';
import { describeWith, providerExecutable, providerVersion } from '../support/programs.js';
import { actionsIn, blueprint, Project, type PlanJson } from '../support/project.js';
import { pulumiFaults } from '../support/pulumi.js';
import { startRegistry } from '../support/registry.js';

const providers = ['random', 'null', 'local', 'tls'] as const;
const project = (body: string, used: readonly string[] = ['random', 'local']): Project =>
  new Project({ 'blueprint.yaml': blueprint(used, body) });

const pair = `
node_templates:
  suffix: { type: random_id, properties: { byte_length: 4 } }
  note:
    type: local_file
    properties: { filename: note.txt, content: { concat: [id-, { get_attribute: [suffix, hex] }] } }
outputs:
  hex: { value: { get_attribute: [suffix, hex] } }
`;

describeWith(providers, 'the random, null, local and tls providers', () => {
  it('apply, plan nothing, update, replace, undo drift and destroy', async () => {
    const ours = project(
      pair.replace(
        'outputs:',
        `  marker: { type: null_resource, properties: { triggers: { note: { get_attribute: [note, id] } } } }
  key: { type: tls_private_key, properties: { algorithm: ED25519 } }
  certificate:
    type: tls_self_signed_cert
    properties:
      private_key_pem: { get_attribute: [key, private_key_pem] }
      validity_period_hours: 1000
      early_renewal_hours: 1
      allowed_uses: [server_auth]
outputs:
  pem: { value: { get_attribute: [certificate, cert_pem] } }`,
      ),
      providers,
    );
    expect((await ours.run('plan', '--detailed-exitcode')).code).toBe(2);
    expect(ours.has('.topoplan')).toBe(false);
    await ours.apply();
    expect(ours.read('note.txt')).toBe(`id-${await ours.output('hex')}`);
    expect(await ours.run('plan', '--detailed-exitcode')).toEqual({
      code: 0,
      stdout: 'No changes.\n',
      stderr: '',
    });
    expect(pulumiFaults(await ours.must('state', 'export'))).toEqual([]);
    expect(ours.storedText()).not.toContain('PRIVATE KEY');

    const pem = await ours.output('pem');
    ours.edit('blueprint.yaml', 'early_renewal_hours: 1', 'early_renewal_hours: 2');
    expect(await ours.apply()).toContain(
      '~ update tls_self_signed_cert.certificate\n    ~ early_renewal_hours: 1 -> 2\n\n',
    );
    expect(await ours.output('pem')).toBe(pem);

    ours.edit('blueprint.yaml', 'byte_length: 4', 'byte_length: 6');
    expect(await ours.apply()).toContain(
      'Plan: 0 to create, 0 to update, 3 to replace, 0 to delete.',
    );
    expect(ours.read('note.txt')).toMatch(/^id-[0-9a-f]{12}$/);

    ours.write('note.txt', 'meddled');
    const before = ours.storedText();
    expect(actionsIn((await ours.json<PlanJson>('drift')).resource_drift)).toEqual({
      'local_file.note': 'delete',
    });
    expect(ours.storedText()).toBe(before);
    await ours.apply();
    expect(ours.read('note.txt')).toMatch(/^id-/);
    expect(await ours.must('drift', '--detailed-exitcode')).toBe('No drift.\n');

    await ours.must('destroy', '--yes');
    expect([ours.has('note.txt'), await ours.addresses(), await ours.json('output')]).toEqual([
      false,
      [],
      {},
    ]);
  });

  it('delete a removed node from state alone, with its provider no longer imported', async () => {
    const ours = project(pair);
    await ours.apply();
    ours.write('blueprint.yaml', blueprint([], ''));
    ours.remove('topoplan.lock.json');
    await ours.apply();
    expect([ours.has('note.txt'), await ours.addresses()]).toEqual([false, []]);
  });

  it("keep a plain scalar's text where the provider wants a string", async () => {
    const ours = project(`
inputs:
  mode: { default: 0644 }
  version: {}
node_templates:
  note: { type: local_file, properties: { filename: note.txt, content: { get_input: version }, file_permission: { get_input: mode } } }
  country: { type: local_file, properties: { filename: 1.10, content: NO } }
`);
    ours.write('inputs.yaml', 'version: 1.10\nmode: 0600\n');
    await ours.apply('-i', 'inputs.yaml');
    expect([
      ours.read('note.txt'),
      ours.read('1.10'),
      statSync(ours.path('note.txt')).mode & 0o777,
    ]).toEqual(['1.10', 'NO', 0o600]);
    expect(await ours.actions('-i', 'version=1.10;mode=0600')).toEqual({});
  });

  it('keep the first instance when a node is scaled, and all when it is renamed', async () => {
    const ours = project(`
node_templates:
  pet:
    type: random_pet
    instances: { deploy: 1 }
    properties: { prefix: { get_attribute: [SELF, node_instance_id] } }
`);
    await ours.apply();
    ours.edit('blueprint.yaml', 'deploy: 1', 'deploy: 2');
    expect((await ours.plan()).resource_changes).toMatchObject([
      {
        address: 'random_pet.pet[0]',
        previous_address: 'random_pet.pet',
        change: { actions: ['no-op'] },
      },
      { address: 'random_pet.pet[1]', change: { actions: ['create'] } },
    ]);
    await ours.apply();
    ours.edit('blueprint.yaml', '  pet:', '  animal:\n    lifecycle: { renamed_from: pet }');
    expect(await ours.actions()).toEqual({});
    await ours.apply();
    ours.edit('blueprint.yaml', '    lifecycle: { renamed_from: pet }\n', '');
    expect([await ours.addresses(), await ours.must('plan')]).toEqual([
      ['random_pet.animal[0]', 'random_pet.animal[1]'],
      'No changes.\n',
    ]);
  });

  it('honour ignore_changes, protect, --replace, --target and --exclude', async () => {
    const ours = project(
      pair.replace(
        'type: random_id,',
        'type: random_id, lifecycle: { ignore_changes: [byte_length] },',
      ),
    );
    expect(await ours.actions('--target', 'suffix')).toEqual({ 'random_id.suffix': 'create' });
    expect(await ours.actions('--exclude', 'random_id.suffix')).toEqual({});
    await ours.apply();
    ours.edit('blueprint.yaml', 'byte_length: 4', 'byte_length: 6');
    expect(await ours.actions()).toEqual({});
    expect((await ours.plan('--replace', 'suffix')).resource_changes[1]).toMatchObject({
      action_reason: 'replace_by_request',
      change: { after: { byte_length: 6 } },
    });
    ours.edit('blueprint.yaml', 'lifecycle: {', 'lifecycle: { protect: true,');
    expect(await ours.run('destroy', '--yes')).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('error[protected]: random_id.suffix'),
    });
    expect(ours.has('note.txt')).toBe(true);
  });

  it.each([
    ['type: random_id', 'type: random_idd', 'blueprint.yaml:8:', 'Did you mean "random_id"?'],
    ['byte_length: 4', 'byte_lenght: 4', 'blueprint.yaml:8:44', 'Did you mean "byte_length"?'],
    ['note.txt,', 'note.txt, file_permission: 999,', 'blueprint.yaml:11:', 'File Permission'],
    ['[suffix, hex] }] }', '[suffix, hexx] }] }', 'blueprint.yaml:11:', 'Did you mean "hex"?'],
    [
      'byte_length: 4',
      'byte_length: 4, prefix: { get_attribute: [note, id] }',
      'blueprint.yaml:',
      'random_id.suffix -> local_file.note',
    ],
    [
      'byte_length: 4',
      'byte_length: { get_secret: length }',
      'blueprint.yaml:8:',
      'TOPOPLAN_SECRET_length',
    ],
    ['hashicorp/random', 'hashicorp/random?version=~>9.0', 'blueprint.yaml:4:', 'hashicorp/random'],
  ])('refuse %s written as %s', async (from, to, place, explanation) => {
    const ours = project(pair);
    ours.edit('blueprint.yaml', from, to);
    const { code, stdout, stderr } = await ours.run('apply', '--yes');
    expect([code, stdout, ours.has('note.txt')]).toEqual([1, '', false]);
    expect(stderr).toContain(`at ${place}`);
    expect(stderr).toContain(explanation);
  });

  it.each(['init', 'plan'])('are downloaded and locked by %s', async (verb) => {
    const executable = readFileSync(providerExecutable('null'));
    const registry = await startRegistry([
      { source: 'hashicorp/null', version: providerVersion('null'), executable },
    ]);
    const ours = project('node_templates:\n  marker: { type: null_resource }\n', [
      `${registry.host}/hashicorp/null`,
    ]);
    Object.assign(ours.environment, {
      TOPOPLAN_OFFLINE: '0',
      TOPOPLAN_PLUGIN_DIR: '',
      TOPOPLAN_HOME: ours.path('.home'),
    });
    await ours.must(verb).finally(() => registry.close());
    expect(ours.read('topoplan.lock.json')).toMatch(/"zh:[0-9a-f]{64}"/);
    await ours.apply('--offline');
    expect(await ours.addresses()).toEqual(['null_resource.marker']);
  });
});

describeWith(['random', 'tls'], 'settings that another resource is about to change', () => {
  it('defer what exists, exit 7, and leave it to the next plan', async () => {
    const ours = project(
      `
node_templates:
  user: { type: random_pet, properties: { length: 1 } }
  key:
    type: tls_private_key
    provider: { proxy: { url: 'http://127.0.0.1:1', username: { get_attribute: [user, id] } } }
    properties: { algorithm: ED25519 }
`,
      ['random', 'tls'],
    );
    await ours.apply();
    ours.edit('blueprint.yaml', 'length: 1', 'length: 2');
    ours.edit('blueprint.yaml', 'ED25519', 'ECDSA');
    const plan = await ours.plan('--out', 'saved');
    expect([plan.complete, actionsIn(plan.resource_changes)]).toEqual([
      false,
      { 'random_pet.user': 'delete,create' },
    ]);
    expect((await ours.run('apply', 'saved')).code).toBe(7);
    expect(await ours.actions()).toEqual({ 'tls_private_key.key': 'delete,create' });
  });
});
