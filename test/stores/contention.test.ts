import { expect, it } from 'vitest';
import { blueprint, finished, until, type Finished } from '../support/project.js';
import { onEachStore, projectOn } from '../support/stores.js';

const node = (script: string): string =>
  `type: cloudify.nodes.Root, interfaces: { cloudify.interfaces.lifecycle: { create: ${script} } }`;

/** `first` waits until the file `go` exists, and `second` comes after it. */
const waiting = {
  'first.sh': 'echo first >> ran; while [ -e ran ] && [ ! -e go ]; do sleep 0.02; done',
  'second.sh': 'echo second >> ran',
  'blueprint.yaml': blueprint(
    [],
    `
node_templates:
  first: { ${node('first.sh')} }
  second: { ${node('second.sh')}, relationships: [{ type: cloudify.relationships.depends_on, target: first }] }
`,
  ),
};

onEachStore([], (host) => {
  it('lets one of eight applies win, in a store that does not exist yet', async () => {
    const ours = await projectOn(host(), waiting);
    const ended: Finished[] = [];
    const runs = Array.from({ length: 8 }, async () =>
      ended.push(await ours.run('apply', '--yes')),
    );
    await until(() => ended.length >= 7);
    ours.write('go', '');
    await Promise.all(runs);
    const refused = { code: 3, stderr: expect.stringContaining('error[locked]') };
    expect(ended).toMatchObject([...Array.from({ length: 7 }, () => refused), { code: 0 }]);
    expect(ours.takeLines('ran')).toEqual(['first', 'second']);
  });

  it('lets eight applies wait their turn', async () => {
    const ours = await projectOn(host(), { ...waiting, go: '' });
    const outputs = await Promise.all(
      Array.from({ length: 8 }, () => ours.apply('--lock-timeout', '4m')),
    );
    expect(outputs.filter((text) => text === 'No changes.\n')).toHaveLength(7);
    expect(ours.takeLines('ran')).toEqual(['first', 'second']);
  });

  it('lets a holder change nothing once it has been paused past its lease', async () => {
    const ours = await projectOn(host(), waiting);
    ours.environment['TOPOPLAN_LEASE'] = '4s';
    const paused = ours.start('apply', '--yes');
    const ended = finished(paused);
    await until(() => ours.has('ran'));
    paused.kill('SIGSTOP');
    const stored = (): Promise<string[]> =>
      Promise.all([ours.must('state', 'export'), ours.must('history', '--json')]);
    let before: string[];
    try {
      delete ours.environment['TOPOPLAN_LEASE'];
      ours.write('go', '');
      await ours.must('recover', '--rerun', 'topoplan_operation.first', '--lock-timeout', '2m');
      await ours.apply();
      before = await stored();
    } finally {
      paused.kill('SIGCONT');
    }
    expect(await ended).toMatchObject({ code: 1, stderr: expect.stringContaining('lock') });
    expect(await stored()).toEqual(before);
    expect(ours.takeLines('ran')).toEqual(['first', 'first', 'second']);
  });
});
