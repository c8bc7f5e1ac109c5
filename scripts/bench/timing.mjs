import { spawn } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const runs = 7;

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** Runs commands at once, and gives the wall time of all with what the first wrote to stderr. */
export async function time(commands, options) {
  const start = performance.now();
  const [stderr] = await Promise.all(commands.map((words) => succeed(words, options)));
  return { seconds: (performance.now() - start) / 1000, stderr };
}

function succeed([program, ...words], options) {
  const child = spawn(program, words, { ...options, stdio: ['ignore', 'pipe', 'pipe'] });
  let stderr = '';
  child.stdout.resume();
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr += text));
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code) => {
      if (code === 0) resolve(stderr);
      else reject(new Error(`${program} ${words.join(' ')} exited with ${code}:\n${stderr}`));
    });
  });
}

export function report(label, seconds, remark = '') {
  console.log(`${label.padEnd(50)}${seconds.toFixed(2).padStart(6)} s  ${remark}`.trimEnd());
}

export async function inScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'topoplan-bench-'));
  try {
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
