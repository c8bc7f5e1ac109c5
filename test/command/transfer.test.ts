import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { finished, until, type Project } from '../support/project.js';
import { pulumiFaults } from '../support/pulumi.js';
import { talker } from '../support/talker.js';

const elsewhere = ['--state', 'elsewhere'];

async function exportTo(ours: Project, file: string, ...words: string[]): Promise<string> {
  ours.write(file, await ours.must('state', 'export', ...words));
  return ours.read(file);
}

async function refusal(ours: Project, ...words: string[]): Promise<string> {
  const { code, stderr } = await ours.run('state', 'import', ...words);
  expect(code).toBe(1);
  return stderr;
}

describe('state export and import', () => {
  it('move a deployment with its history and secrets, given the passphrase', async () => {
    const ours = talker();
    ours.edit('blueprint.yaml', 'outputs:', 'outputs:\n  token: { value: { get_secret: token } }');
    ours.environment['TOPOPLAN_SECRET_token'] = 'MARKER-token';
    await ours.apply('-i', 'word=old');
    await ours.apply();
    const text = await exportTo(ours, 'all.json');
    expect(pulumiFaults(text)).toEqual([]);
    expect(text).not.toContain('MARKER');

    ours.environment['TOPOPLAN_PASSPHRASE'] = 'another';
    expect(await refusal(ours, 'all.json', ...elsewhere)).toContain('does not open the secrets');
    expect(ours.has('elsewhere')).toBe(false);
    ours.environment['TOPOPLAN_PASSPHRASE'] = 'correct horse';
    ours.write('all.json', `\uFEFF${text.replaceAll('\n', '\r\n')}`);
    expect(await ours.must('state', 'import', 'all.json', ...elsewhere)).toContain('needs token');
    ours.remove('.topoplan');
    ours.environment['TOPOPLAN_STATE'] = 'elsewhere';
    expect(await ours.actions()).toEqual({});
    expect(await ours.json('history')).toMatchObject([
      { revision: 3, command: 'state import', changes: [{ action: 'add' }, { action: 'add' }] },
      { revision: 2 },
      { revision: 1 },
    ]);
    await ours.must('rollback', '1', '--yes');
    expect(await ours.output('said')).toBe('old');
    await ours.must('rollback', '3', '--yes');
    expect(await ours.output('said')).toBe('first-default');
  });

  it('keep instance ids under other names, reading stdin', async () => {
    const ours = talker();
    await ours.apply();
    const said = ours.takeLines('said').toSorted();
    const text = await ours.must('state', 'export', '--no-history');
    ours.write('topoplan.yaml', 'name: renamed\n');
    ours.environment['TOPOPLAN_STATE'] = 'elsewhere';
    const { stdout } = await ours.feed(text, 'state', 'import', '-', '-d', 'prod', '--json');
    expect(JSON.parse(stdout)).toMatchObject({ revision: 2, history: 0 });
    expect(await ours.actions('-d', 'prod')).toEqual({});
    expect((await ours.run('rollback', '2', '-d', 'prod')).stderr).toContain('had no blueprint');
    await ours.apply('-d', 'prod', '--replace', 'one', '--replace', 'two');
    expect(ours.takeLines('said').toSorted()).toEqual(said);
    ours.edit('blueprint.yaml', 'two:', 'three:');
    await ours.must('state', 'mv', 'two', 'three', '-d', 'prod');
    await ours.apply('-d', 'prod', '--replace', 'one', '--replace', 'three');
    expect(ours.takeLines('said').toSorted()).toEqual(said);
  });

  it('carry the pending operations of a run that was killed', async () => {
    const ours = talker();
    ours.write('then.sh', 'touch waiting; while [ -e waiting ]; do sleep 0.05; done');
    const child = ours.start('apply', '--yes', '--target', 'one');
    const ended = finished(child);
    await until(() => ours.has('waiting'));
    child.kill('SIGKILL');
    ours.remove('waiting');
    await ended;
    await exportTo(ours, 'all.json');
    await ours.must('state', 'import', 'all.json', ...elsewhere);
    expect(await ours.json('status', ...elsewhere)).toMatchObject({
      revision: 2,
      pending: [{ address: 'topoplan_operation.one', operation: 'create' }],
    });
  });

  it('replace a later, diverged or unrelated state only by force', async () => {
    const ours = talker();
    await ours.apply();
    await exportTo(ours, 'first.json');
    await ours.must('state', 'import', 'first.json', ...elsewhere);
    await ours.apply('-i', 'word=later');
    expect(await refusal(ours, 'first.json')).toContain("later than the export's 1");
    await exportTo(ours, 'diverged.json', ...elsewhere);
    expect(await refusal(ours, 'diverged.json')).toContain('does not descend from');
    await ours.apply('-d', 'other');
    expect(await refusal(ours, 'first.json', '-d', 'other')).toContain('another lineage');
    expect(await ours.json('state', 'import', 'first.json', '--force')).toMatchObject({
      revision: 3,
    });
    expect(await ours.output('said')).toBe('first-default');
  });

  it('refuse an export that was taken in the middle of a run that then went on', async () => {
    const ours = talker();
    await ours.apply('--target', 'one');
    ours.write('then.sh', 'touch waiting; while [ -e waiting ]; do sleep 0.05; done');
    const applied = ours.apply();
    await until(() => ours.has('waiting'));
    await exportTo(ours, 'midway.json');
    ours.remove('waiting');
    await applied;
    expect(await refusal(ours, 'midway.json')).toContain(
      'topoplan_operation.two that the export lacks',
    );
  });

  it('refuse a later export that cannot show where it comes from', async () => {
    const ours = talker();
    await ours.apply('--target', 'one');
    await exportTo(ours, 'first.json');
    await ours.must('state', 'import', 'first.json', ...elsewhere);
    await ours.apply(...elsewhere);
    for (const word of 'abc')
      await ours.apply('--target', 'one', '--replace', 'one', '-i', `word=${word}`);
    await exportTo(ours, 'fork.json', '--no-history');
    expect(await refusal(ours, 'fork.json', ...elsewhere)).toContain('that the export lacks');
  });

  it('bring back a lost snapshot, which no command takes for an empty state', async () => {
    const ours = talker();
    await ours.apply();
    await exportTo(ours, 'backup.json');
    ours.remove('.topoplan/deployments/default/00000001.json');
    for (const words of [['plan'], ['apply', '--yes'], ['status'], ['state', 'export']]) {
      expect((await ours.run(...words)).stderr).toContain('its snapshot is missing');
    }
    await ours.must('state', 'import', 'backup.json');
    expect(await ours.actions()).toEqual({});
  });

  it('are the only way to give a shared state to a project of another name', async () => {
    const [ours, theirs] = [talker(), talker()];
    ours.write('topoplan.yaml', 'name: shop\n');
    await ours.apply();
    const shared = ['--state', ours.path('.topoplan')];
    expect((await theirs.run('apply', '--yes', ...shared)).stderr).toContain(
      'error[other-project]',
    );
    theirs.write('topoplan.yaml', 'name: shop\n');
    expect(await theirs.actions(...shared)).toEqual({});
    theirs.write('topoplan.yaml', 'name: store\n');
    await exportTo(theirs, 'all.json', ...shared);
    await theirs.must('state', 'import', 'all.json', ...shared);
    expect(await theirs.actions(...shared)).toEqual({});
  });

  it('replace a damaged state by force, and keep its text', async () => {
    const ours = talker();
    await ours.apply();
    await exportTo(ours, 'backup.json');
    ours.write('.topoplan/deployments/default/00000001.json', '{"torn');
    expect(await refusal(ours, 'backup.json')).toContain('Pass --force');
    await ours.must('state', 'import', 'backup.json', '--force');
    const kept = readdirSync(ours.folder).filter((name) => name.startsWith('replaced-'));
    expect(kept.map((name) => ours.read(name))).toEqual(['{"torn']);
    expect(await ours.actions()).toEqual({});
  });

  it('refuse what is foreign, empty or unsound', async () => {
    const ours = talker();
    await exportTo(ours, 'empty.json');
    expect(await refusal(ours, 'empty.json')).toContain('has no state');
    ours.write('terraform.json', '{"version": 4, "resources": []}');
    expect(await refusal(ours, 'terraform.json')).toContain('topoplan import');
    await ours.apply();
    await exportTo(ours, 'twice.json');
    ours.edit('twice.json', '"node": "two"', '"node": "one"');
    expect(await refusal(ours, 'twice.json', ...elsewhere)).toContain('is there twice');
    expect(ours.has('elsewhere')).toBe(false);
  });
});
