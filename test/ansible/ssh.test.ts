import { expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../support/programs.js';
import { finished, until } from '../support/project.js';
import { generateKey, hasGuest, prepareSshd, type Sshd } from '../support/sshd.js';
import { ansibleProject, play, run } from './fixture.js';

async function server(): Promise<Sshd> {
  const sshd = await prepareSshd();
  onTestFinished(() => sshd.close());
  return sshd;
}

const compute = ({ host, port, user }: Sshd): string => `node_types:
  web: {derived_from: cloudify.nodes.Compute, properties: {ansible_become: {default: false}}}
node_templates:
  vm:
    type: web
    properties:
      ip: ${host}
      agent_config: {install_method: none, port: ${port}, user: ${user}, key: {get_secret: key}}
`;

describeWith(['remote'], 'playbooks over SSH', () => {
  it('waits for a related host, pins its key, and refuses another', async () => {
    const sshd = await server();
    const project = ansibleProject(
      `${compute(sshd)}  app:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        start: &run {implementation: ${run}, inputs: {playbook_path: site.yml, ssh_common_args: -o StrictHostKeyChecking=no}}
        stop: *run
    relationships: [{type: cloudify.ansible.relationships.connected_to_host, target: vm}]
`,
      { 'site.yml': play('raw: echo ran').replace('all', 'web') },
    );
    project.environment['TOPOPLAN_SECRET_key'] = sshd.key.privateKey;
    const child = project.start('apply', '--yes');
    const ended = finished(child);
    let said = '';
    child.stderr?.on('data', (text: string) => (said += text));
    await until(() => said.includes('running Ansible again') || child.exitCode !== null);
    await sshd.start();
    expect(await ended).toMatchObject({ code: 0, stderr: expect.stringContaining('changed=1') });
    expect(project.storedText()).toContain(sshd.hostKeys[0]);
    expect(project.storedText()).not.toContain(sshd.key.privateKey.split('\n')[2]);
    expect(await project.actions()).toEqual({});

    const rotated = generateKey(project.path('new'));
    sshd.authorize(rotated.publicKey);
    project.environment['TOPOPLAN_SECRET_key'] = rotated.privateKey;
    expect(await project.actions()).toEqual({});

    await sshd.restartWithNewHostKeys();
    const { stderr } = await project.run('destroy', '--yes');
    expect(sshd.log).not.toContain('Accepted');
    const [name = '', fingerprint] =
      /TOPOPLAN_ACCEPT_HOST_KEY=\S+/.exec(stderr)?.[0].split('=') ?? [];
    project.environment[name] = fingerprint;
    await project.must('destroy', '--yes');
    expect(project.has('.home/.ssh')).toBe(false);
  });

  it('runs a Playbook node on its host, and stores facts without the environment', async () => {
    const sshd = await server();
    await sshd.start();
    const project = ansibleProject(
      `${compute(sshd)}  app:
    type: cloudify.nodes.ansible.Playbook
    properties: {playbook_path: site.yml}
    relationships: [{type: cloudify.relationships.ansible.run_on_host, target: vm}]
outputs: {facts: {value: {get_attribute: [app, facts]}}}
`,
      { 'site.yml': play('raw: echo ran') },
    );
    project.environment['TOPOPLAN_SECRET_key'] = sshd.key.privateKey;
    await project.apply();
    const facts: unknown = JSON.parse(await project.output('facts'));
    expect(facts).toMatchObject({ ansible_user_id: sshd.user });
    expect(facts).not.toHaveProperty('ansible_env');
  });

  it.runIf(hasGuest)('logs in by password through a jump host, and pins both', async () => {
    const [jump, sshd] = [await server(), await server()];
    await Promise.all([jump.start(), sshd.start()]);
    const proxy = `ssh -W %h:%p -i ${jump.key.file} -p ${jump.port} ${jump.user}@${jump.host}`;
    const project = ansibleProject(
      `node_templates:
  app:
    type: cloudify.nodes.ansible.Executor
    properties:
      playbook_path: site.yml
      store_facts: false
      number_of_attempts: 1
      ssh_common_args: -o ProxyCommand="${proxy}"
      sources: {all: {hosts: {vm: {ansible_host: ${sshd.host}, ansible_port: ${sshd.port}, ansible_user: ${sshd.user}, ansible_password: "${sshd.password}"}}}}
`,
      { 'site.yml': play('debug: var=ansible_password', 'raw: echo ran') },
    );
    const { code, stderr } = await project.run('apply', '--yes');
    expect({ code, stderr }).toMatchObject({ code: 0 });
    expect(stderr).not.toContain(sshd.password);
    const state = await project.must('state', 'export');
    expect(state.slice(state.indexOf('pulumi:providers:topoplan'))).not.toContain(sshd.password);
    for (const { hostKeys } of [jump, sshd]) expect(state).toContain(hostKeys[0]);
  });

  it.each(['ProxyCommand', 'ProxyJump'])(
    'shares its pins with scripts behind a %s',
    async (option) => {
      const [jump, sshd] = [await server(), await server()];
      await Promise.all([jump.start(), sshd.start()]);
      jump.authorize(sshd.key.publicKey);
      const gateway = `${jump.user}@${jump.host}:${jump.port}`;
      const proxy = option === 'ProxyJump' ? gateway : `"ssh -W %h:%p ssh://${gateway}"`;
      const login = `host: ${sshd.host}, port: ${sshd.port}, user: ${sshd.user}, key: {get_secret: key}`;
      const project = ansibleProject(
        `  - plugin:cloudify-fabric-plugin
${compute(sshd)}  app:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        start:
          implementation: ${run}
          inputs: {playbook_path: site.yml, number_of_attempts: 1, ssh_common_args: '-o ${option}=${proxy}'}
        stop:
          implementation: fabric.fabric_plugin.tasks.run_commands
          inputs: {commands: ['true'], fabric_env: {${login}, gateway: '${gateway}'}}
    relationships: [{type: cloudify.relationships.contained_in, target: vm}]
`,
        { 'site.yml': play('raw: echo ran') },
      );
      project.environment['TOPOPLAN_SECRET_key'] = sshd.key.privateKey;
      await project.apply();
      await sshd.restartWithNewHostKeys();
      expect((await project.run('destroy', '--yes')).stderr).toContain(
        `[${sshd.host}]:${sshd.port} via [${jump.host}]:${jump.port} has changed`,
      );
    },
  );

  it('reinstalls nothing when a key is rotated', async () => {
    const sshd = await server();
    await sshd.start();
    const project = ansibleProject(
      `inputs: {key: {}}
node_templates:
  app:
    type: cloudify.nodes.ansible.Executor
    properties:
      playbook_path: site.yml
      sources: {all: {hosts: {vm: {ansible_host: ${sshd.host}, ansible_port: ${sshd.port}, ansible_user: ${sshd.user}, ansible_ssh_private_key_file: {get_input: key}}}}}
`,
      {
        'site.yml': play('raw: echo ran'),
        'in.yaml': JSON.stringify({ key: sshd.key.privateKey }),
      },
    );
    await project.apply('-i', 'in.yaml');
    expect(project.storedText()).not.toContain(sshd.key.privateKey.split('\n')[2]);
    project.write('in.yaml', JSON.stringify({ key: generateKey(project.path('new')).privateKey }));
    expect(await project.actions('-i', 'in.yaml')).toEqual({});
  });
});
