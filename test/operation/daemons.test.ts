import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { describe, expect, it, onTestFinished } from 'vitest';
import { eventually, lower, startDriver } from './harness.js';

/** Waits for the file `go`, writes more than a pipe holds, calls ctx, and records both results. */
const survivor = `
  until [ -e go ] || [ ! -d "$PWD" ]; do sleep 0.05; done
  seq 100000 && seq 100000 >&2; printed=$?
  ctx node id || echo "printed $printed, ctx failed" >result`;

/** Runs a create script in a process of its own, which can then exit or be killed. */
async function startHost(text: string) {
  const harness = await startDriver();
  const { inputs, late } = lower({ install: { create: text } });
  const self = { ...late.self, attributes: null, holder: null };
  const data = JSON.stringify({
    options: harness.options,
    inputs,
    late: { ...late, self, targets: {} },
  });
  const contents = `
    import { createOperationDriver } from '../../src/drivers/operation/driver.js';
    const { options, inputs, late } = ${data};
    const session = await createOperationDriver(options).open({}, () => {});
    const context = { signal: new AbortController().signal, log() {}, async checkpoint() {}, evaluate: (value) => value };
    const request = { prior: null, planned: { inputs, object: { inputs } }, late };
    const { diagnostics } = await session.apply({}, request, context);
    process.exitCode = diagnostics.length;`;
  const outfile = join(harness.folder, 'stdin.mjs');
  const stdin = { contents, resolveDir: import.meta.dirname };
  await build({
    stdin,
    outdir: harness.folder,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    // What is loaded on demand stays apart, so the packages that it needs are never looked for.
    splitting: true,
    platform: 'node',
    format: 'esm',
    loader: { '.py': 'text' },
    external: ['ssh2', 'minijinja-js'],
  });
  const host = spawn(process.execPath, [outfile], { stdio: ['ignore', 'pipe', 'pipe'] });
  onTestFinished(() => void host.kill('SIGKILL'));
  return { ...harness, host, closed: once(host, 'close') };
}

describe('what a script leaves running', () => {
  it.each(['', '>log 2>&1'])('outlives the command, redirected with "%s"', async (redirection) => {
    const { closed, folder, temporary, file } = await startHost(`(${survivor}) ${redirection} &`);
    expect(await closed).toEqual([0, null]);
    expect(readdirSync(temporary)).toEqual([]);
    writeFileSync(join(folder, 'go'), '');
    await expect.poll(() => file('result'), eventually).toBe('printed 0, ctx failed\n');
  });

  it('does not hold up the step by never falling silent', async () => {
    const { run, file, context } = await startDriver();
    context.log = () => undefined;
    const { diagnostics } = await run(`yes ${'y'.repeat(200)} & echo $! >pid`);
    expect(process.kill(Number(file('pid')))).toBe(true);
    expect(diagnostics).toEqual([]);
  });
});

describe('when topoplan is killed', () => {
  it('releases a waiting ctx call, removes the private folder and lets the script finish', async () => {
    const { host, closed, folder, temporary, file } = await startHost(
      `kill -STOP $PPID; ctx node id 2>refusal; ${survivor}`,
    );
    const names = () => readdirSync(temporary, { recursive: true }).map(String);
    await expect.poll(() => names().some((name) => /call\.\d+$/.test(name)), eventually).toBe(true);
    host.kill('SIGKILL');
    await closed;
    await expect.poll(() => readdirSync(temporary), eventually).toEqual([]);
    writeFileSync(join(folder, 'go'), '');
    await expect.poll(() => file('result'), eventually).toBe('printed 0, ctx failed\n');
    expect(file('refusal')).toContain('the operation has ended');
  });
});
