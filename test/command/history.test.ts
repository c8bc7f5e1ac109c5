import { describe, expect, it } from 'vitest';
import type { ListedRevision, Revision, Status } from '../../src/api/index.js';
import { finished, until, type Project } from '../support/project.js';
import { talker } from '../support/talker.js';

const [one, two] = ['topoplan_operation.one', 'topoplan_operation.two'];
const list = (ours: Project): Promise<ListedRevision[]> => ours.json('history');
const show = (ours: Project, revision: number): Promise<Revision> =>
  ours.json('history', String(revision));
const recordFile = (revision: number): string =>
  `.topoplan/deployments/default/history/0000000${revision}.record`;

describe('history', () => {
  it('keeps who did what, with the logs, and makes no key where there is no secret', async () => {
    const ours = talker();
    ours.environment['TOPOPLAN_PASSPHRASE'] = undefined;
    await ours.apply();
    await ours.apply();
    await ours.must('state', 'rm', 'two');
    ours.write('then.sh', 'exit 9');
    expect(await ours.run('apply', '--yes')).toMatchObject({ code: 1 });
    expect(await list(ours)).toMatchObject([
      { revision: 3, outcome: 'failed', changes: [{ address: two, outcome: 'failed' }] },
      { revision: 2, command: 'state rm', changes: [{ address: two, action: 'remove' }] },
      { revision: 1, command: 'apply', user: 'ada', outcome: 'succeeded' },
    ]);
    const text = await ours.must('history', '1');
    expect(text).toContain(`${one}: created`);
    expect(text).toContain(`${two} | said first-default`);
    expect((await show(ours, 3)).errors.join()).toContain('9');
    expect(await ours.must('status')).toMatch(/Last run: apply by ada .* failed \(revision 3\)/);
    expect(ours.storedText()).not.toContain('v1:');
  });

  it('says that a run is under way, and then what it did before it was killed', async () => {
    const ours = talker();
    await ours.apply('--target', 'one');
    ours.write('then.sh', 'touch waiting; while [ -e waiting ]; do sleep 0.05; done');
    const child = ours.start('apply', '--yes');
    const ended = finished(child);
    await until(() => ours.has('waiting'));
    const { lastRun, lock } = await ours.json<Status>('status');
    expect(lastRun).toMatchObject({ revision: 2, outcome: 'running' });
    expect(await ours.must('status')).toContain(`id is ${lock?.id}`);
    child.kill('SIGKILL');
    ours.remove('waiting');
    await ended;
    const pending = { address: two, action: 'create', outcome: 'pending' };
    const killed = { outcome: 'interrupted', changes: expect.arrayContaining([pending]) as [] };
    expect(await show(ours, 2)).toMatchObject(killed);
    await ours.must('recover', '--rerun', two);
    expect(await show(ours, 2)).toMatchObject(killed);
    expect((await show(ours, 3)).changes).toContainEqual({
      address: two,
      action: 'settle',
      outcome: 'done',
    });
  });

  it('keeps both ends of a long log, and says what it cut', async () => {
    const ours = talker();
    ours.write('then.sh', 'seq 1 30000');
    await ours.apply('--target', 'one');
    const { logs, cut } = await show(ours, 1);
    const numbers = logs.map(({ line }) => line).filter((line) => /^\d+$/.test(line));
    expect([numbers[0], numbers.at(-1)]).toEqual(['1', '30000']);
    expect(numbers.length + (cut?.lines ?? 0)).toBe(30000);
    expect(await ours.must('history', '1')).toContain(`(${cut?.lines} lines cut)`);
  });

  it('hides the former values of an input that turns out to be sensitive', async () => {
    const ours = talker();
    ours.edit('blueprint.yaml', 'first-default', 'MARKER-default');
    await ours.apply();
    await ours.apply('-i', 'word=MARKER-given', '--replace', 'one');
    expect(ours.read(recordFile(2))).toContain('said MARKER-given');
    ours.edit('blueprint.yaml', '{ default: MARKER-default }', '{ hidden: true, default: unused }');
    await ours.apply('-i', 'word=MARKER-today');
    expect(ours.storedText()).not.toContain('MARKER');

    const { code, stdout, stderr } = await ours.run('rollback', '2', '--yes', '--replace', 'one');
    expect(code).toBe(0);
    expect(stdout + stderr + ours.storedText()).not.toContain('MARKER');
    expect(await ours.output('said')).toBe('MARKER-given');
    ours.environment['TOPOPLAN_PASSPHRASE'] = undefined;
    expect(await ours.must('history', '1')).toContain('said (sensitive value)');
  });

  it("keeps as many revisions as the deployment's setting says", async () => {
    const ours = talker();
    ours.write('topoplan.yaml', 'history: 0\n');
    expect((await ours.run('history')).stderr).toContain('history must be a number of revisions');
    ours.write('topoplan.yaml', 'history: 9\ndeployments: { default: { history: 2 } }\n');
    for (const word of ['a', 'b', 'c']) await ours.apply('-i', `word=${word}`);
    expect(await list(ours)).toMatchObject([{ revision: 3 }, { revision: 2 }]);
    expect((await ours.run('rollback', '1', '--yes')).stderr).toContain('runs from 2 to 3');
    ours.edit(recordFile(2), 'ada', 'eve');
    expect((await ours.run('history')).stderr).toContain('revision 2 is damaged');
    expect(await list(ours)).toMatchObject([{ revision: 3 }]);
  });

  it('only warns when the closing record cannot be written', async () => {
    const ours = talker();
    ours.write('then.sh', `rm ${recordFile(1)}; mkdir -p ${recordFile(1)}/taken`);
    const { code, stderr } = await ours.run('apply', '--yes', '--target', 'one');
    expect(code).toBe(0);
    expect(stderr).toContain('State is stored, but not the record of revision 1');
  });
});

describe('rollback', () => {
  it("applies a revision's sources, after approval, and leaves the files alone", async () => {
    const ours = talker();
    await ours.apply('-i', 'word=old');
    await ours.must('state', 'rm', 'two');
    ours.edit('blueprint.yaml', 'two:', 'three:');
    await ours.apply('-i', 'word=new');
    expect((await ours.run('rollback', '2')).stderr).toContain('Pass --yes');
    const { code, stderr } = await ours.run('rollback', '2', '--yes');
    expect(code).toBe(0);
    expect(stderr).toContain("does not change the project's files");
    expect(await ours.addresses()).toEqual([one, two]);
    expect(await ours.output('said')).toBe('old');
    expect(await show(ours, 4)).toMatchObject({ command: 'rollback 2' });

    ours.remove('blueprint.yaml');
    await ours.must('rollback', '3', '--out', 'saved');
    expect(await ours.output('said')).toBe('old');
    await ours.must('apply', 'saved');
    expect(await ours.output('said')).toBe('new');
  });

  it("takes today's secrets and analyzers, and refuses a destroy", async () => {
    const ours = talker();
    ours.edit('blueprint.yaml', '{ get_input: word }', '{ get_secret: token }');
    ours.environment['TOPOPLAN_SECRET_token'] = 'then';
    await ours.apply();
    await ours.must('destroy', '--yes');
    expect((await ours.run('rollback', '2', '--yes')).stderr).toContain('is a destroy');
    ours.write('no.mjs', "throw new Error('No.');");
    expect((await ours.run('rollback', '1', '--yes', '--analyzer', './no.mjs')).code).not.toBe(0);
    expect(await ours.addresses()).toEqual([]);
    ours.environment['TOPOPLAN_SECRET_token'] = 'today';
    await ours.must('rollback', '1', '--yes');
    expect(await ours.output('said')).toBe('today');
  });

  it('returns to the cluster that anyOf chose then', async () => {
    const ours = talker();
    ours.write('topoplan.yaml', 'fleet: fleet.yaml\nplacement: placement.yaml\n');
    const intent = (names: readonly string[]): string =>
      `metadata: { name: i }\nspec:\n  app-name: one\n  anyOf: [${names.map((name) => `{ provider-name: p, cluster-name: ${name} }`).join()}]\n`;
    ours.write('fleet.yaml', 'clusters: [{ provider: p, name: a }, { provider: p, name: b }]\n');
    ours.write('placement.yaml', intent(['a']));
    await ours.apply();
    const then = await ours.addresses();
    ours.write('placement.yaml', intent(['b']));
    await ours.apply();
    expect(await ours.addresses()).not.toEqual(then);
    await ours.must('rollback', '1', '--yes');
    expect(await ours.addresses()).toEqual(then);
    ours.write('placement.yaml', intent(['b', 'a']));
    expect(await ours.actions()).toEqual({});
  });
});
