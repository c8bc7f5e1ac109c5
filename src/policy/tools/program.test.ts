import { expect, it } from 'vitest';
import { runProgram } from './program.js';

it('gives the whole of a report that is one long line', async () => {
  const args = ['-p', '"x".repeat(500_000)'];
  const command = (workingDirectory: string) => ({ args, environment: {}, workingDirectory });
  const { signal } = new AbortController();
  const { output } = await runProgram(process.execPath, { files: {}, command }, signal);
  expect(output).toHaveLength(500_000);
});
