import { expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../support/programs.js';
import { hasGuest, startSshd, type Sshd } from '../support/sshd.js';
import { ansibleProject, play, run } from './fixture.js';

async function server(): Promise<Sshd> {
  const sshd = await startSshd();
  onTestFinished(() => sshd.close());
  return sshd;
}

const lineOf = ({ host, port, user }: Sshd): string =>
  `vm ansible_host=${host} ansible_port=${port} ansible_user=${user}`;

const playing = (sources: string): string => `node_templates:
  app:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        create: &run {implementation: ${run}, inputs: {playbook_path: site.yml, sources: ${sources}}}
        delete: *run
`;

describeWith(['remote'], 'inventories', () => {
  it('reads a file with its group_vars, as Windows saves them, and destroys without them', async () => {
    const sshd = await server();
    const saved = (text: string): string => `\uFEFF${text.replaceAll('\n', '\r\n')}`;
    const project = ansibleProject(playing('stage/hosts.ini'), {
      'site.yml': saved(play('raw: echo {{ word }} >> said').replace('all', 'web')),
      'stage/hosts.ini': saved(
        `[web]\n${lineOf(sshd)} ansible_ssh_private_key_file=${sshd.key.file}\n`,
      ),
      'stage/group_vars/web.yml': saved('word: hello\n'),
    });
    await project.apply();
    expect(await project.actions()).toEqual({});
    for (const path of ['stage', 'site.yml', 'blueprint.yaml']) project.remove(path);
    expect((await project.run('destroy', '--yes')).stderr).toContain('changed=1');
  });

  it.runIf(hasGuest)('conceals a password in the text of an inventory', async () => {
    const sshd = await server();
    const text = `[web]\n${lineOf(sshd)} ansible_password=${sshd.password}\n`;
    const project = ansibleProject(playing('{get_input: hosts}') + 'inputs: {hosts: {}}\n', {
      'site.yml': play('debug: var=ansible_password', 'raw: echo ran'),
      'in.yaml': JSON.stringify({ hosts: text }),
    });
    const shown = await project.must('plan', '-i', 'in.yaml', '--json');
    const { code, stdout, stderr } = await project.run('apply', '--yes', '-i', 'in.yaml');
    expect([code, stderr]).toEqual([0, expect.stringContaining('changed=1')]);
    for (const it of [shown, stdout, stderr, project.storedText()]) {
      expect(it).not.toContain(sshd.password);
    }
    expect(await project.actions('-i', 'in.yaml')).toEqual({});
  });

  const gatedAgent = '{user: me, key: id, extra: {fabric_env: {gateway: localhost}}}';

  it.each([
    ['written out', gatedAgent],
    ['in a hidden input', '{get_input: agent}'],
    [
      'or may have by a secret',
      '{user: me, key: id, extra: {fabric_env: {get_secret: [env, all]}}}',
    ],
    [
      'or may have by an attribute',
      '{user: me, key: id, extra: {fabric_env: {get_attribute: [SELF, env]}}}',
    ],
  ])('refuses to go straight to a host whose agent has a jump host, %s', async (_, agent) => {
    const project = ansibleProject(
      `inputs:
  agent: {hidden: true, default: ${gatedAgent}}
node_templates:
  vm:
    type: cloudify.nodes.Compute
    properties:
      ip: 127.0.0.1
      agent_config: ${agent}
  app:
    type: cloudify.nodes.ansible.Executor
    properties: {playbook_path: site.yml}
    relationships: [{type: cloudify.relationships.ansible.connected_to_host, target: vm}]
`,
      { 'site.yml': play('raw: echo ran') },
    );
    project.environment['TOPOPLAN_SECRET_env'] = '{"all": {"gateway": "localhost"}}';
    expect((await project.run('plan')).stderr).toContain("Ansible through an agent's gateway");
    project.edit('blueprint.yaml', 'site.yml', 'site.yml, ssh_common_args: -J localhost');
    await project.must('plan');
  });

  it("puts a host in the blueprint's groups, beside an Ansible node, and runs on request", async () => {
    const { host, port, user, key } = await server();
    const project = ansibleProject(
      `node_templates:
  ansible: {type: cloudify.nodes.ansible.Ansible}
  vm:
    type: cloudify.nodes.Compute
    properties:
      ip: ${host}
      agent_config: {install_method: none, port: ${port}, user: ${user}, key: ${key.file}}
  app:
    type: cloudify.nodes.Root
    interfaces:
      upkeep:
        greet: {implementation: ${run}, inputs: {playbook_path: site.yml, ansible_become: false, run_data: {word: one}}}
    relationships:
      - {type: cloudify.relationships.contained_in, target: vm}
      - {type: cloudify.relationships.depends_on, target: ansible}
groups: {front: {members: [vm]}}
`,
      { 'site.yml': play('raw: echo ran', 'debug: msg="said {{ word }}"').replace('all', 'front') },
    );
    await project.apply();
    const { code, stderr } = await project.run('run', 'upkeep.greet', '--yes');
    expect([code, stderr]).toEqual([0, expect.stringContaining('said one')]);
    expect(await project.actions()).toEqual({});
    await project.must('destroy', '--yes');
  });
});
