import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import type { Project } from '../support/project.js';
import { hasGuest, startSshd, type Sshd } from '../support/sshd.js';
import { brokenHost, failureOf, projectOf } from './setting.js';

describeWith(['remote'], 'a terminal node', () => {
  let sshd: Sshd;
  beforeAll(async () => {
    sshd = await startSshd();
    writeFileSync(join(sshd.home, '.profile'), "echo '## Welcome ##'; PS1='router> '\n");
  });
  afterAll(() => sshd.close());

  const login = (more: object = {}): string =>
    JSON.stringify({
      ip: sshd.host,
      port: sshd.port,
      user: sshd.user,
      key_content: sshd.key.privateKey,
      promt_check: ['router>', '#'],
      ...more,
    });
  const typing = (calls: string, more?: object, operation = 'timeout: 60,'): Project =>
    projectOf(`
node_templates:
  device:
    type: cloudify.nodes.terminal.Raw
    properties: { terminal_auth: ${login(more)} }
    interfaces:
      cloudify.interfaces.lifecycle:
        create: { ${operation} inputs: { calls: ${calls} } }
outputs: { said: { value: { get_attribute: [device, said] } } }`);
  const keyLine = (): string => sshd.key.privateKey.split('\n')[2] ?? '';

  it('types actions and templates into one shell, and answers questions', async () => {
    const calls = `[
          { action: 'A=one' },
          { template: set.txt, params: { word: two } },
          { action: 'printf Password:; read C', responses: [{ question: 'Password:', answer: hush-hush, newline: true }] },
          { action: 'printf Sure?; read D', responses: [{ question: 'Sure?', answer: yes, newline: true }] },
          { template_text: 'echo $A $B \${{ "{#" }}C} $D {{ ctx.node.id }}', save_to: said }]`;
    const project = typing(calls, {
      ip: [await brokenHost(sshd.port), sshd.host],
      errors: ['%'],
      store_logs: true,
    });
    project.write('set.txt', '\uFEFF\r\nB={{ word }}\r\n');
    const { code, stdout, stderr } = await project.run('apply', '--yes');
    expect([code, stdout + stderr]).toEqual([0, expect.stringContaining('> A=one')]);
    expect(await project.output('said')).toBe('one two 9 yes device');
    expect(stdout + stderr + project.storedText()).not.toContain('hush-hush');
    expect(stdout + stderr + project.storedText()).not.toContain(keyLine());

    project.edit('blueprint.yaml', '"user":', '"password":"new-word","user":');
    expect(await project.actions()).toEqual({});
    project.write('set.txt', 'B=three');
    expect(await project.actions()).toEqual({ 'topoplan_operation.device': 'delete,create' });
  });

  it.runIf(hasGuest)('logs in by password, and stores it concealed', async () => {
    const calls = `[{ action: 'echo $USER', save_to: said }]`;
    const project = typing(calls, { key_content: '', password: sshd.password, errors: ['%'] });
    const shown = await project.must('plan', '--json');
    const { stdout, stderr } = await project.run('apply', '--yes');
    expect(await project.output('said')).toBe(sshd.user);
    expect(shown + stdout + stderr + project.storedText()).not.toContain(sshd.password);
  });

  it('repeats a command at a warning, the operation at an error, and nothing at a critical', async () => {
    const lists = { warnings: ['busy'], errors: ['error'], criticals: ['fatal'] };
    writeFileSync(join(sshd.home, 'replies'), 'busy\nerror 1\nfatal 2\nfine\n');
    const calls = `[{ action: 'echo first >> typed' }, { action: 'head -1 replies; sed -i 1d replies', retry_sleep: 0 }]`;
    const project = typing(calls, lists, 'timeout: 60, max_retries: 5, retry_interval: 0,');
    expect(await failureOf(project)).toContain(
      '"fatal 2" from the device, which is one of its criticals',
    );
    expect(readFileSync(join(sshd.home, 'typed'), 'utf8')).toBe('first\nfirst\n');
  });

  it('fails clearly when a prompt never comes, or time is up', async () => {
    const [silent, late] = await Promise.all([
      failureOf(typing(`[{ action: 'printf Name:; read A', prompt_timeout: 1 }]`)),
      failureOf(typing(`[{ action: 'touch reached' }]`, { promt_check: ['never'] }, 'timeout: 2,')),
    ]);
    expect(silent).toContain(
      'saw no prompt (router> or #) after 1 s of silence; the last line was "Name:"',
    );
    expect(late).toContain('timed out after 2 s');
    expect(existsSync(join(sshd.home, 'reached'))).toBe(false);
  });

  it("runs a relationship's calls on the host of its target, whose key it pins", async () => {
    const project = projectOf(`
node_templates:
  vm:
    type: cloudify.nodes.Compute
    properties: { ip: ${sshd.host}, agent_config: { install_method: none } }
  device:
    type: cloudify.terminal.raw
    properties: { terminal_auth: ${login({ ip: '', smart_device: true })} }
    relationships: [{ type: cloudify.relationships.contained_in, target: vm }]
  client:
    type: cloudify.nodes.Root
    relationships:
      - type: cloudify.relationships.depends_on
        target: device
        target_interfaces:
          cloudify.interfaces.relationship_lifecycle:
            establish:
              implementation: terminal.cloudify_terminal.tasks.run
              inputs: { calls: [{ action: "A=1\\necho [$A]", save_to: said }] }
            unlink:
              implementation: terminal.cloudify_terminal.tasks.run
              inputs: { calls: [{ action: touch unlinked }] }
outputs: { said: { value: { get_attribute: [device, said] } } }`);
    const shown = await project.apply();
    expect(shown).toContain('host vm');
    expect(shown + project.storedText()).not.toContain(keyLine());
    expect(await project.output('said')).toBe('[]');
    project.edit('blueprint.yaml', '"user":', '"password":"new-word","user":');
    expect(await project.actions()).toEqual({});

    await sshd.restartWithNewHostKeys();
    expect(await failureOf(project, 'destroy', '--yes')).toContain('host-key-changed');
    expect(existsSync(join(sshd.home, 'unlinked'))).toBe(false);
  });
});
