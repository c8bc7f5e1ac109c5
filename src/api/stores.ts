import { resolve } from 'node:path';
import { failure } from '../model/diagnostic.js';
import { secondsOf } from '../model/duration.js';
import type { Store, StoreOptions } from '../model/store.js';
import { FolderStore } from '../state/stores/folder.js';
import type { Command } from './command.js';
import type { Project } from './project.js';

const opened = new WeakMap<Command, Promise<Store>>();

/** The project's store. A command has one, which is closed with it. */
export function storeOf(command: Command, project: Project): Promise<Store> {
  const store = opened.get(command) ?? openStore(command, project);
  opened.set(command, store);
  return store;
}

export function userOf({ environment }: Command): string {
  return environment['USER'] || environment['LOGNAME'] || 'someone';
}

async function openStore(command: Command, { store: place, storeUrl }: Project): Promise<Store> {
  const { directory, environment } = command;
  const leaseSeconds = secondsOf(environment['TOPOPLAN_LEASE'] || '60');
  if (leaseSeconds === undefined || leaseSeconds < 1) {
    throw failure(
      'invalid-option',
      'TOPOPLAN_LEASE must be a time of a second or more, such as 60s.',
    );
  }
  const options: StoreOptions = { user: userOf(command), leaseSeconds, environment };
  if (storeUrl === undefined) return new FolderStore(resolve(directory, place), options);
  const store = storeUrl.startsWith('s3:')
    ? await (await import('../state/stores/s3/store.js')).openS3Store(storeUrl, options)
    : await (
        await import('../state/stores/postgres/store.js')
      ).openPostgresStore(storeUrl, options);
  command.closers.push(() => store.close());
  return store;
}
