import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { closeSync, openSync, readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Standard input closes however this process ends, and the watcher then kills its own group. */
const watched = 'exec 3<&0; (read -r line <&3; kill -9 0) & exec "$@" 3<&-';
const patience = 120_000;

/** Starts a server that cannot outlive this process. `isReady` is asked until it says yes. */
export async function startServer({ program, flags, logFile, isReady }) {
  const log = openSync(logFile, 'a');
  const child = spawn('/bin/sh', ['-c', watched, 'sh', program, ...flags], {
    env: {},
    detached: true,
    stdio: ['pipe', log, log],
  });
  closeSync(log);
  const exited = once(child, 'exit');
  const isRunning = () => child.exitCode === null && child.signalCode === null;
  const stop = async () => {
    child.kill('SIGKILL');
    await exited;
  };

  const deadline = Date.now() + patience;
  while (!(await isReady().catch(() => false))) {
    if (!isRunning() || Date.now() > deadline) {
      await stop();
      throw new Error(`${program} did not start:\n${readFileSync(logFile, 'utf8').slice(-3000)}`);
    }
    await sleep(100);
  }
  return { stop };
}

/** Distinct loopback ports that were free a moment ago. */
export async function freePorts(count) {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => server.address().port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}
