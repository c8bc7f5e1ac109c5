import { expect, it } from 'vitest';
import { refusal } from '../../../../test/support/refusal.js';
import { PluginProcess } from '../../../plugin/process.js';
import { Workspace } from './workspace.js';

/** Prints a secret where only its second half is among the last `kept` characters. */
const printing = (kept: number): string[] => [
  '-e',
  `process.stderr.write('open-sesame\\n' + '.'.repeat(${kept} - 12) + '\\nlast'); process.exitCode = 1`,
];

it("keeps no part of a line of helm's errors, as half a secret would escape redaction", async () => {
  const { signal } = new AbortController();
  const launch = { program: process.execPath, environment: {}, signal, timeout: 60 };
  const [found] = await refusal(Workspace.use(launch, (it) => it.run(printing(16 * 1024))));
  expect(found?.message.replaceAll('.', '')).toBe('helm -e failed: \nlast');
});

it("keeps no part of a line of a plugin's errors, and passes a long line on whole", async () => {
  const heard: number[] = [];
  const start = (args: string[]): PluginProcess =>
    new PluginProcess(
      (folder) => ({
        executable: process.execPath,
        args,
        environment: {},
        workingDirectory: folder,
      }),
      ({ length }) => heard.push(length),
    );
  await start(['-e', `process.stderr.write('x'.repeat(3e6))`]).ended;
  expect.soft(heard).toEqual([3e6]);
  const child = start(printing(64 * 1024));
  await child.ended;
  expect(child.errorOutput.replaceAll('.', '')).toBe('\nlast');
});
