import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

export const runs = Number(process.env.TOPOPLAN_BENCH_RUNS ?? 7);

/** For work that takes half a minute. */
export const fewRuns = Math.min(runs, 3);

export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1];
}

/** The median of each figure of some samples. */
export function medians(samples) {
  const names = Object.keys(samples[0]);
  return Object.fromEntries(names.map((name) => [name, median(samples.map((it) => it[name]))]));
}

/**
 * Runs commands at once. Gives the wall time of all, and the peak memory of the largest without its
 * children. `watch` is called now and then with the id of each process.
 */
export async function time(commands, options) {
  const start = performance.now();
  const peaks = await Promise.all(commands.map((words) => succeed(words, options)));
  return { seconds: (performance.now() - start) / 1000, megabytes: Math.max(...peaks) };
}

function succeed([program, ...words], { watch, ...options }) {
  const child = spawn(program, words, { ...options, stdio: ['ignore', 'ignore', 'pipe'] });
  let [stderr, megabytes] = ['', 0];
  child.stderr.setEncoding('utf8').on('data', (text) => (stderr = (stderr + text).slice(-4000)));
  const timer = setInterval(() => {
    try {
      megabytes = peakOf(child.pid) || megabytes;
      watch?.(child.pid);
    } catch {
      // It has just ended, or the system has no /proc.
    }
  }, 20);
  return new Promise((resolve, reject) => {
    child.on('error', reject).on('close', (code) => {
      if (code === 0) resolve(megabytes);
      else reject(new Error(`${program} ${words.join(' ')} exited with ${code}:\n${stderr}`));
    });
  }).finally(() => clearInterval(timer));
}

function peakOf(pid) {
  return Number(/^VmHWM:\s*(\d+)/m.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]) / 1024;
}

export function report(label, { seconds, megabytes }, remark = '') {
  const memory = megabytes > 0 ? `${megabytes.toFixed(0)} MB` : '';
  const figures = `${seconds.toFixed(seconds < 0.5 ? 3 : 2).padStart(7)} s ${memory.padStart(8)}`;
  console.log(`  ${label.padEnd(52)}${figures}  ${remark}`.trimEnd());
}

export function timesAsFast(own, peer) {
  return `topoplan is ${(peer.seconds / own.seconds).toFixed(2)} times as fast`;
}

export async function inScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'topoplan-bench-'));
  try {
    await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}
