import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describeWith, remoteDir } from '../support/programs.js';
import { generateKey, type Sshd } from '../support/sshd.js';
import { blueprintOf, commands, compute, envOf, inVm, newHost, node } from './setting.js';
import { onHost, projectOf } from './setting.js';

const files = { 'log.sh': 'ctx operation name | sed "s/.*\\.//" >> log; echo >> log' };
const app = node({ create: 'log.sh', update: 'log.sh', delete: 'log.sh' }, inVm);
const logOf = (host: Sshd): string[] => onHost(host, 'log').split('\n').filter(Boolean);

function fingerprintOf({ folder }: Sshd): string {
  const said = execFileSync(join(remoteDir, 'ssh-keygen'), [
    '-lf',
    join(folder, 'host_ed25519.pub'),
  ]);
  return said.toString().split(' ')[1] ?? '';
}

/** A Compute node whose own script, run here, gives it its address. */
function made(host: Sshd, image: string): object {
  const create = {
    implementation: 'make.sh',
    executor: 'central_deployment_agent',
    inputs: { image },
  };
  const login = { user: host.user, port: host.port, key: host.key.privateKey };
  const properties = { agent_config: { ...login, install_method: 'none' } };
  return node({ create, poststart: 'log.sh' }, { type: 'cloudify.nodes.Compute', properties });
}

const making = { ...files, 'make.sh': 'ctx instance runtime_properties ip 127.0.0.1' };

describeWith(['remote'], 'a host', () => {
  it('may have its whole login, further options included, in a hidden input', async () => {
    const host = await newHost();
    const login = { user: host.user, port: host.port, key: host.key.privateKey };
    const agent = { ...login, extra: { fabric_env: { connect_timeout: 20 } } };
    const properties = { ip: host.host, agent_config: { get_input: 'agent' } };
    const ours = projectOf({ vm: { type: 'cloudify.nodes.Compute', properties }, app }, files, {
      inputs: { agent: { hidden: true, default: agent } },
    });
    await ours.must('apply', '--yes');
    expect(logOf(host)).toEqual(['create']);
  });

  it('may get its address at apply, and keeps its nodes when its key is rotated', async () => {
    const host = await newHost();
    const ours = projectOf({ vm: made(host, 'a'), app }, making);
    const said = await ours.run('apply', '--yes');
    expect([said.code, logOf(host), ours.has('log')]).toEqual([0, ['poststart', 'create'], false]);

    const rotated = generateKey(join(host.folder, 'rotated'));
    host.authorize(rotated.publicKey);
    const escaped = (text: string): string => JSON.stringify(text);
    ours.edit('blueprint.yaml', escaped(host.key.privateKey), escaped(rotated.privateKey));
    const planned = await ours.must('plan', '--json');
    await ours.apply();
    const seen = [said.stdout, said.stderr, planned, ours.storedText()].join();
    for (const { privateKey } of [host.key, rotated]) {
      expect(seen).not.toContain(privateKey.split('\n')[4]);
    }
    await ours.must('destroy', '--yes');
    expect(logOf(host)).toEqual(['poststart', 'create', 'delete']);
  });

  it('keeps its nodes when another is linked to it', async () => {
    const host = await newHost();
    const establish = { 'cloudify.interfaces.relationship_lifecycle': { establish: 'log.sh' } };
    const relationships = [{ ...inVm.relationships[0], source_interfaces: establish }];
    const ours = projectOf({ vm: made(host, 'a'), app }, making);
    await ours.apply();
    ours.write(
      'blueprint.yaml',
      blueprintOf({ vm: made(host, 'a'), app, other: node({}, { relationships }) }),
    );
    expect(await ours.actions()).toEqual({ 'topoplan_operation.other': 'create' });
  });

  it('that is changed for another has its nodes moved, though they could be updated', async () => {
    const [old, next] = [await newHost(), await newHost()];
    const ours = projectOf({ vm: compute(old), app }, files);
    await ours.apply();
    ours.write('blueprint.yaml', blueprintOf({ vm: compute(next), app }));
    await ours.apply();
    expect([logOf(old), logOf(next)]).toEqual([['create', 'delete'], ['create']]);
  });

  it('is refused once its key has changed, until that very key is accepted', async () => {
    const host = await newHost();
    const ours = projectOf({ vm: compute(host), app }, files);
    await ours.apply();
    const pinned = fingerprintOf(host);
    await host.restartWithNewHostKeys();

    ours.write('blueprint.yaml', blueprintOf({ vm: compute(host), app, second: app }));
    ours.environment['TOPOPLAN_ACCEPT_HOST_KEY'] = pinned;
    const { stderr } = await ours.run('apply', '--yes');
    expect(stderr).toContain(`Pinned: ${pinned}`);
    expect(stderr).toContain(`TOPOPLAN_ACCEPT_HOST_KEY=${fingerprintOf(host)}`);
    expect(host.log).not.toContain(host.user);

    ours.environment['TOPOPLAN_ACCEPT_HOST_KEY'] = fingerprintOf(host);
    await ours.apply();
    delete ours.environment['TOPOPLAN_ACCEPT_HOST_KEY'];
    await ours.must('destroy', '--yes', '--target', 'app');
    expect(logOf(host)).toEqual(['create', 'create', 'delete']);
  });

  it('may have a new key once the deployment has replaced it', async () => {
    const host = await newHost();
    const relationships = [{ type: 'cloudify.relationships.depends_on', target: 'vm' }];
    const beside = node({ create: commands(envOf(host), ['true']) }, { relationships });
    const ours = projectOf({ vm: made(host, 'a'), beside }, making);
    await ours.apply();
    await host.restartWithNewHostKeys();
    ours.write('blueprint.yaml', blueprintOf({ vm: made(host, 'b'), beside }));
    expect(await ours.actions()).toEqual({ 'topoplan_operation.vm': 'delete,create' });
    await ours.apply();

    await host.restartWithNewHostKeys();
    ours.write('blueprint.yaml', blueprintOf({ vm: made(host, 'b'), beside, app }));
    expect((await ours.run('apply', '--yes')).stderr).toContain('has changed');
  });

  it('that no longer takes the stored key is uninstalled once the new one is applied', async () => {
    const host = await newHost();
    const ours = projectOf({ vm: compute(host), app }, files);
    await ours.apply();
    const rotated = generateKey(join(host.folder, 'rotated'));
    host.authorize(rotated.publicKey);
    ours.write('blueprint.yaml', blueprintOf({ vm: compute(host, { key: rotated.file }), app }));
    expect((await ours.run('destroy', '--yes')).stderr).toMatch(/none of the credentials[^]*apply/);
    await ours.apply();
    await ours.must('destroy', '--yes');
    expect(logOf(host)).toEqual(['create', 'delete']);
  });

  it('that is gone can be left behind', async () => {
    const host = await newHost();
    const ours = projectOf({ vm: compute(host), app }, files);
    await ours.apply();
    await host.stop();
    const address = `127.0.0.1:${host.port}`;
    const { stderr } = await ours.run('destroy', '--yes');
    expect(stderr).toContain('it refused the connection');
    expect(stderr).toContain(`TOPOPLAN_GONE_HOSTS=${address}`);
    ours.environment['TOPOPLAN_GONE_HOSTS'] = address;
    await ours.must('destroy', '--yes');
    expect([await ours.addresses(), logOf(host), ours.has('log')]).toEqual([[], ['create'], false]);
  });
});

it.each([
  ['has no user for SSH', { properties: { ip: '127.0.0.1' } }],
  ['a Windows host', { properties: { ip: '127.0.0.1', os_family: 'Windows' } }],
  ['has no address', node({ create: 'log.sh' }, { properties: { install_agent: false } })],
])('refuses at plan a script that %s', async (reason, vm) => {
  const ours = projectOf({ vm: { ...vm, type: 'cloudify.nodes.Compute' }, app }, files);
  expect(await ours.run('plan')).toMatchObject({
    code: 1,
    stderr: expect.stringContaining(reason),
  });
});

it("takes a host with no agent, address or operation for this machine, as Cloudify's local runner does", async () => {
  const vm = { type: 'cloudify.nodes.Compute', properties: { install_agent: false } };
  const ours = projectOf({ vm, app }, files);
  await ours.apply();
  expect(ours.read('log').trim()).toBe('create');
});

it('refuses to partition and format a disk for a FileSystem, and names the way out', async () => {
  const properties = { fs_type: 'ext4', fs_mount_path: '/data' };
  const vm = { type: 'cloudify.nodes.Compute' };
  const ours = projectOf({ vm, disk: { type: 'cloudify.nodes.FileSystem', properties, ...inVm } });
  const { code, stderr } = await ours.run('plan');
  expect(code).toBe(1);
  expect(stderr).toContain('a script of your own');
});
