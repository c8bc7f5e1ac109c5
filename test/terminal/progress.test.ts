import { once } from 'node:events';
import { expect, it, onTestFinished } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint, finished, Project } from '../support/project.js';
import { startRegistry } from '../support/registry.js';
import { Window } from './tmux.js';

const slow = 'a_node_whose_name_is_much_too_long_for_a_narrow_window';

/** One node is done at once, and the other once there is a file named `go`. */
function waitingProject(): Project {
  const node = (script: string): string =>
    `{type: cloudify.nodes.Root, interfaces: {cloudify.interfaces.lifecycle: {create: ${script}}}}`;
  return new Project({
    'blueprint.yaml': blueprint(
      [],
      `node_templates:\n  quick: ${node('quick.sh')}\n  ${slow}: ${node('slow.sh')}`,
    ),
    'quick.sh': String.raw`printf 'hello \033[2J\n'`,
    'slow.sh': 'until [ -e go ]; do sleep 0.05; done; echo bye',
  });
}

describeWith(['readers'], 'progress in a terminal', () => {
  it('asks, shows what runs and for how long, and leaves only plain lines behind', async () => {
    const project = waitingProject();
    const window = new Window(project, undefined, 100);
    window.type('topoplan apply', 'Enter');
    await window.shows(/Type "yes"/);
    window.type('yes', 'Enter');
    await window.shows(
      new RegExp(`Applying ━+─+ 1 of 2, \\d+s\\n +[1-9]\\d*s  create topoplan_operation.${slow}$`),
    );
    expect(window.text('-e')).toContain('\u001b[32m');

    window.resize(30);
    const narrow = await window.shows(
      /\nApplying[^\n]*1 of 2, \d+s\n +\d+s  create to…\w+_window$/,
    );
    expect(narrow.match(/Applying/g)).toHaveLength(1);
    project.write('go', '');
    await window.shows(/\n\$$/);
    const lines = window.text('-J').split('go ahead: yes')[1]?.trim().split(/ *\n/);
    expect(lines?.filter((line) => !line.includes('| running'))).toEqual([
      'topoplan_operation.quick | hello \\u001b[2J',
      'topoplan_operation.quick: created',
      `topoplan_operation.${slow} | bye`,
      `topoplan_operation.${slow}: created`,
      'Done: 2 created, 0 updated, 0 replaced, 0 deleted.',
      '$',
    ]);
  });

  it('has no colour under NO_COLOR, and says what an interrupt does', async () => {
    const project = waitingProject();
    const window = new Window(project);
    window.type('NO_COLOR=1 topoplan apply -y', 'Enter');
    await window.shows(/Applying .* 1 of 2/);
    window.type('', 'C-c');
    await window.shows(/Interrupt again to stop at once.\n+Applying/);
    expect(window.text('-e')).not.toContain('\u001b');
    project.write('go', '');
    expect(await window.shows(/\n\$$/)).not.toContain('Applying');
  });

  it('prints plain lines in CI, though it has a terminal', async () => {
    const project = waitingProject();
    const window = new Window(project);
    window.type('CI=true topoplan apply -y', 'Enter');
    expect(await window.shows(/quick: created/)).toContain('quick: creating');
    project.write('go', '');
    await window.shows(/Done: 2 created/);
  });

  it('has a bar for a download', async () => {
    const registry = await startRegistry();
    onTestFinished(() => registry.close());
    const path = registry.publish({ source: 'acme/big', version: '1.0.0', executable: 'x' });
    registry.routes.set(path, (response) => {
      response.writeHead(200, { 'content-length': 4_000_000 }).write(Buffer.alloc(1_000_000));
    });
    const project = new Project({
      'blueprint.yaml': blueprint([`${registry.host}/acme/big`], 'node_templates: {}'),
    });
    Object.assign(project.environment, {
      TOPOPLAN_OFFLINE: '0',
      XDG_CACHE_HOME: project.path('.cache'),
    });
    const window = new Window(project, undefined, 120);
    window.type('topoplan init', 'Enter');
    expect(await window.shows(/1.0 of 4.0 MB/)).toMatch(/Downloading \S*acme\/big ━{7}─{23} 1.0/);
  });
});

it('finishes and records an apply whose reader has gone', async () => {
  const project = waitingProject();
  const child = project.start('apply', '--yes');
  const ended = finished(child);
  if (child.stdout) await once(child.stdout, 'data');
  for (const stream of [child.stdout, child.stderr]) stream?.destroy();
  project.write('go', '');
  expect((await ended).code).toBe(0);
  expect(await project.addresses()).toHaveLength(2);
});
