import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../support/programs.js';
import { ansibleProject, localSources, play, sets } from './fixture.js';

describeWith(['remote'], 'playbooks and roles at URLs', () => {
  it('fetches each once, and then works offline', async () => {
    const server = createServer((request, response) =>
      response.end(readFileSync(project.path(request.url ?? ''))),
    );
    await once(server.listen(0, '127.0.0.1'), 'listening');
    onTestFinished(() => void server.close());
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    const project = ansibleProject(
      `node_templates:
  app:
    type: cloudify.nodes.ansible.Executor
    properties:
      sources: ${localSources}
      store_facts: false
      playbook_source_path: ${url}/repo.tar.gz
      playbook_path: site.yml
      roles: ["${url}/greeter.tar.gz,,greeter"]
outputs: {greeting: {value: {get_attribute: [app, greeting]}}}
`,
      {
        'repo/site.yml': play('include_role: {name: greeter}'),
        'greeter/meta/main.yml': 'dependencies: []\n',
        'greeter/tasks/main.yml': `- ${sets('greeting', 'hello')}\n`,
      },
    );
    for (const name of ['repo', 'greeter']) {
      execFileSync('tar', ['czf', `${name}.tar.gz`, name], { cwd: project.folder });
      project.remove(name);
    }
    const own = {
      TOPOPLAN_OFFLINE: undefined,
      XDG_CACHE_HOME: project.path('.cache'),
      ANSIBLE_GALAXY_SERVER: url,
    };
    Object.assign(project.environment, own);
    await project.apply();
    server.close();
    await project.apply('--offline', '--replace', 'app');
    expect(await project.output('greeting')).toBe('hello');
  });
});
