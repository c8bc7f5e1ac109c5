import { spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { failure } from '../../model/diagnostic.js';
import { keeperProgram } from './shell-programs.js';
import type { Launch, Script } from './site.js';

/** A private folder that lasts for one run of one script. `keeperProgram` tells what is in it. */
export interface Workspace {
  readonly folder: string;
  readonly launch: Launch;
  /** Resolves once the folder is gone. */
  close(): Promise<void>;
}

export async function openWorkspace(
  parent: string,
  script: Script,
  searchPath: string,
): Promise<Workspace> {
  const folder = mkdtempSync(join(parent, 'topoplan-script-'));
  const keeper = spawn('/bin/sh', ['-c', keeperProgram, 'topoplan-keeper', folder], {
    env: { PATH: searchPath },
    detached: true,
    stdio: ['pipe', 'pipe', 'ignore'],
  });
  // A child that could not be started, for want of descriptors, has no streams.
  const finished = new Promise<false>((resolve) => {
    keeper.once('error', () => resolve(false));
    keeper.stdout?.once('close', () => resolve(false));
  });
  const ready = new Promise<true>((resolve) => keeper.stdout?.on('data', () => resolve(true)));
  const close = async (): Promise<void> => {
    keeper.stdin?.destroy();
    await finished;
    keeper.unref();
    rmSync(folder, { recursive: true, force: true });
  };

  try {
    const launch = script.launchFrom(folder);
    // Written in one go: a fork while one is open for writing would make running it fail.
    for (const [path, text] of launch.files) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text, { mode: 0o700 });
    }
    if (await Promise.race([ready, finished])) return { folder, launch, close };
    throw failure('script-not-started', `Could not make named pipes in ${parent}.`, {
      hint: 'Scripts need /bin/sh and mkfifo, and TMPDIR on a file system that has named pipes.',
    });
  } catch (thrown) {
    await close();
    throw thrown;
  }
}
