import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { finished, until } from '../support/project.js';
import { onEachStore, projectOn } from '../support/stores.js';
import { expectConverges, expectTracked, filesOf, generation } from './churn.js';

const kills = Number(process.env['TOPOPLAN_TEST_KILLS'] ?? 3);
/** A kill comes so many milliseconds after so many lines of progress. */
const moments = fc.sample(fc.noBias(fc.tuple(fc.nat(30), fc.nat(15))), { seed: 9, numRuns: kills });

onEachStore(['local', 'random'], (host, kind) => {
  it(`forgets nothing after kill -9 at ${kills} moments`, { timeout: kills * 60_000 }, async () => {
    const ours = await projectOn(host(), generation(0));
    await expectConverges(ours);
    let [killed, caught] = [0, 0];
    for (const [index, [lines, delay]] of moments.entries()) {
      ours.write('blueprint.yaml', generation(index + 1)['blueprint.yaml']);
      const child = ours.start('apply', '--yes');
      const ended = finished(child);
      let progress = '';
      child.stderr?.on('data', (text: string) => (progress += text));
      await until(() => progress.split('\n').length > lines || child.exitCode !== null);
      await sleep(delay);
      child.kill('SIGKILL');
      if ((await ended).code === null) killed++;
      await expectTracked(ours);
      if ((await expectConverges(ours)).length > 0) caught++;
    }
    process.stderr.write(`${kind}: ${killed} runs killed, ${caught} with steps in flight\n`);
    expect(caught).toBeGreaterThanOrEqual(Math.floor(kills / 10));
  });

  it.skipIf(kind === 'folder')('carries on when its server is killed and restarted', async () => {
    const ours = await projectOn(host(), generation(0, 300));
    const applied = ours.run('apply', '--yes');
    await until(() => filesOf(ours).length >= 30);
    await host().restart();
    expect(await applied).toMatchObject({ code: 0 });
    await expectTracked(ours);
    expect(await expectConverges(ours, 300)).toEqual([]);
  });
});
