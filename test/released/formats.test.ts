import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { lockFileName, parseLock } from '../../src/formats/lock-file.js';
import { onEachStore, projectOn, stateOf } from '../support/stores.js';
import { copiers, copyOfFolder, type Copy } from './copies.js';
import { playScene, sceneFiles } from './scene.js';

const kept = join(import.meta.dirname, '..', 'fixtures', 'released');
/** The name under which to keep what today's code stores. What is kept is never rewritten. */
const newName = process.env['TOPOPLAN_TEST_KEEP'] ?? '';

onEachStore(['random'], (host, kind) => {
  it.runIf(newName)('keeps what it stores today', async () => {
    const ours = await projectOn(host(), sceneFiles);
    await playScene(ours);
    const project = copyOfFolder(ours.folder);
    const store = await copiers[kind].take(stateOf(ours), host().environment);
    const text = `${JSON.stringify({ project, store }, null, 2)}\n`;
    expect(text).not.toContain('made-up-token');
    mkdirSync(join(kept, newName), { recursive: true });
    writeFileSync(join(kept, newName, `${kind}.json`), text, { flag: 'wx' });
  });

  it.each(readdirSync(kept))('opens all that %s stored', async (name) => {
    const text = readFileSync(join(kept, name, `${kind}.json`), 'utf8');
    const { project, store } = JSON.parse(text) as { project: Copy; store: Copy };
    // The lock file pins one build of the provider, which may not be the one at hand.
    const { [lockFileName]: lock = '', ...files } = project;
    expect([...parseLock(lock, lockFileName).providers.keys()].join()).toContain(
      'hashicorp/random',
    );
    const ours = await projectOn(host(), files);
    await copiers[kind].put(stateOf(ours), host().environment, store);

    expect([await ours.actions(), await ours.output('kept')]).toEqual([{}, '<made-up-token>']);
    expect(await ours.must('history', '1')).toContain('created');
    expect(await ours.must('rollback', '1', '--yes')).toContain('byte_length');
    await ours.must('state', 'import', 'export.json', '-d', 'copy');
    expect(await ours.actions('-d', 'copy')).toEqual({});

    await ours.must('apply', 'saved.plan', '-d', 'saved');
    expect(ours.takeLines('ran')).toEqual(['delete', 'create']);

    expect((await ours.run('plan', 'scripts.yaml', '-d', 'killed')).code).toBe(4);
    await ours.must('recover', '--rerun', 'job', '-d', 'killed');
    await ours.must('destroy', '--yes', '-d', 'killed');
    expect(ours.takeLines('ran')).toEqual(['delete']);

    const rescued = Object.keys(files).find((path) => path.includes('unrecorded')) ?? '';
    await ours.must('recover', '--restore', rescued, '-d', 'unrecorded');
    await ours.apply('scripts.yaml', '-d', 'unrecorded');
    expect(ours.takeLines('ran')).toEqual([]);
  });
});
