import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, onTestFinished, vi } from 'vitest';
import type { Store, StoreOptions } from '../../src/model/store.js';
import { FolderStore } from '../../src/state/stores/folder.js';
import { openPostgresStore } from '../../src/state/stores/postgres/store.js';
import { openS3Store } from '../../src/state/stores/s3/store.js';
import { startPostgres } from './postgres.mjs';
import { describeWith, type Program } from './programs.js';
import { Project } from './project.js';
import { startS3 } from './s3.js';

export const storeKinds = ['folder', 'postgres', 's3'] as const;
export type StoreKind = (typeof storeKinds)[number];

/** What keeps stores of one kind: a server, or just a folder. */
export interface StoreHost {
  readonly environment: Readonly<Record<string, string>>;
  /** The `--state` of an empty store. */
  newStore(): Promise<string>;
  open(location: string, options: StoreOptions): Promise<Store>;
  /** Kills the server, if there is one, and starts it again. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

/** Its data is in a new folder under the temporary folder. */
export async function startHost(kind: StoreKind): Promise<StoreHost> {
  if (kind === 'postgres') {
    const server = await startPostgres();
    return { ...server, newStore: () => server.newDatabase(), open: openPostgresStore };
  }
  if (kind === 's3') {
    const server = await startS3();
    vi.stubEnv('AWS_EC2_METADATA_DISABLED', 'true');
    return { ...server, newStore: () => server.newBucket(), open: openS3Store };
  }
  const folder = mkdtempSync(join(tmpdir(), 'topoplan-stores-'));
  return {
    environment: {},
    newStore: async () => mkdtempSync(join(folder, 'store-')),
    open: async (location, options) => new FolderStore(location, options),
    restart: async () => {},
    stop: async () => rmSync(folder, { recursive: true }),
  };
}

export function programsOf(kind: StoreKind): Program[] {
  return kind === 'folder' ? [] : [kind];
}

/** Declares the suite once for each kind of store. Its tests share one host. */
export function onEachStore(
  programs: readonly Program[],
  suite: (host: () => StoreHost, kind: StoreKind) => void,
): void {
  for (const kind of storeKinds) {
    describeWith([...programs, ...programsOf(kind)], `on the ${kind} store`, () => {
      let host: StoreHost;
      beforeAll(async () => void (host = await startHost(kind)));
      afterAll(() => host.stop());
      suite(() => host, kind);
    });
  }
}

/** A project whose state is in a new store. */
export async function projectOn(
  host: StoreHost,
  files: Readonly<Record<string, string>>,
): Promise<Project> {
  const ours = new Project(files);
  Object.assign(ours.environment, host.environment, { TOPOPLAN_STATE: await host.newStore() });
  return ours;
}

export function stateOf({ environment }: Project): string {
  return String(environment['TOPOPLAN_STATE']);
}

/** A client that is closed with the test. */
export async function openStore(host: StoreHost, location: string): Promise<Store> {
  const { environment } = host;
  const store = await host.open(location, { user: 'tester', leaseSeconds: 60, environment });
  onTestFinished(() => store.close());
  return store;
}

/** The bytes of each file under a folder, one character a byte. */
export function filesUnder(folder: string): Map<string, string> {
  const paths = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));
  return new Map(paths.map((path) => [path, readFileSync(path, 'latin1')]));
}
