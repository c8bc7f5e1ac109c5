import { spawnSync } from 'node:child_process';
import { readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it, onTestFinished, vi } from 'vitest';
import { describeWith } from '../support/programs.js';
import { finished, until } from '../support/project.js';
import { scratchFolder } from '../support/provider-host.js';
import { programsOf, projectOn, startHost, storeKinds } from '../support/stores.js';
import { expectConverges, expectTracked, filesOf, generation } from './churn.js';

/** A small file system, or nothing where this process may not mount one. */
function smallDisk(): string | undefined {
  const folder = scratchFolder();
  if (spawnSync('mount', ['-t', 'tmpfs', '-o', 'size=300m', 'tmpfs', folder]).status !== 0) return;
  onTestFinished(() => void spawnSync('umount', ['--lazy', folder]));
  return folder;
}

for (const kind of storeKinds) {
  describeWith(
    ['local', 'random', ...programsOf(kind)],
    `a full disk under the ${kind} store`,
    () => {
      it('stops the run, whose results can then be put back', async ({ skip }) => {
        const disk = smallDisk() ?? skip('It needs the mount namespace that "npm test" makes.');
        vi.stubEnv('TMPDIR', disk);
        const host = await startHost(kind).finally(() => vi.unstubAllEnvs());
        onTestFinished(() => host.stop());
        const ours = await projectOn(host, generation(0, 300));

        const child = ours.start('apply', '--yes');
        const ended = finished(child);
        await until(() => filesOf(ours).length >= 20);
        child.kill('SIGSTOP');
        spawnSync('dd', ['if=/dev/zero', `of=${join(disk, 'filler')}`, 'bs=1M']);
        child.kill('SIGCONT');
        const { code, stderr } = await ended;
        expect([code, stderr]).toEqual([1, expect.stringMatching(/no space|free drive/i)]);
        expect(filesOf(ours).length).toBeLessThan(300);

        rmSync(join(disk, 'filler'));
        await host.restart();
        await expectTracked(ours);
        for (const file of readdirSync(ours.folder).filter((name) => name.includes('unrecorded'))) {
          expect(stderr).toContain(file);
          await ours.must('recover', '--restore', file);
        }
        // Only an intent from a write that was cut short may be left, and its step never started.
        const made = filesOf(ours).map((name) => `local_file.${name.replace(/-.*/, '')}`);
        const pending = await expectConverges(ours, 300);
        expect(pending.filter(({ address }) => made.includes(address))).toEqual([]);
      });
    },
  );
}
