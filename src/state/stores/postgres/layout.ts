import { failure } from '../../../model/diagnostic.js';
import { placeOf } from './errors.js';
import type { Session } from './session.js';
import type { Settings } from './settings.js';
import { identifier, sql, type Sql } from './sql.js';

const version = 1;
const names = ['layout', 'locks', 'deployments', 'entries', 'records'] as const;

export type Tables = Readonly<Record<(typeof names)[number], Sql>>;

/** Names carry their schema, since `search_path` passes in silence over one that is denied. */
export function tablesIn(schema: string): Tables {
  const tables = names.map((name) => [
    name,
    sql`${identifier(schema)}.${identifier(`topoplan_${name}`)}`,
  ]);
  return Object.fromEntries(tables) as Tables;
}

/** Tells whether the store exists, and refuses one that is incomplete or of another version. */
export async function hasLayout(session: Session, settings: Settings): Promise<boolean> {
  const { schema } = settings;
  const found = await session.run<{ relname: string }>(sql`
    SELECT relname FROM pg_catalog.pg_class JOIN pg_catalog.pg_namespace n ON n.oid = relnamespace
    WHERE nspname = ${schema} AND relname LIKE 'topoplan%'`);
  const missing = names
    .map((name) => `topoplan_${name}`)
    .filter((name) => !found.some(({ relname }) => relname === name));
  if (missing.length === names.length) return false;
  const place = `Schema "${schema}" of the ${placeOf(settings)}`;
  const [stored] = missing.includes('topoplan_layout')
    ? []
    : await session.run<{ version: number }>(sql`SELECT version FROM ${tablesIn(schema).layout}`);
  if (stored && stored.version !== version) {
    throw failure('newer-format', `${place} has a layout that this topoplan lacks.`, {
      hint: `It reads layout ${version}, and this is ${stored.version}. Upgrade it.`,
    });
  }
  if (stored && missing.length === 0) return true;
  throw failure('damaged-state', `${place} lacks ${missing.join(', ') || 'its layout version'}.`, {
    hint: 'Restore it from a backup.',
  });
}

/** Of several that try at once, one succeeds and the others then find its tables. */
export async function createLayout(session: Session, settings: Settings): Promise<void> {
  const { schema } = settings;
  const [database] = await session.run<{ encoding: string; has_schema: boolean }>(sql`
    SELECT current_setting('server_encoding') AS encoding,
      EXISTS (SELECT FROM pg_catalog.pg_namespace WHERE nspname = ${schema}) AS has_schema`);
  if (database && !['UTF8', 'SQL_ASCII'].includes(database.encoding)) {
    const message = `The ${placeOf(settings)} is in ${database.encoding}, which cannot hold every text.`;
    throw failure('invalid-store', message, { hint: 'Use a database with the encoding UTF8.' });
  }
  const first = database?.has_schema ? sql`` : sql`CREATE SCHEMA ${identifier(schema)};`;
  try {
    await session.run(sql`${first} ${definitionOf(tablesIn(schema))}`);
  } catch (thrown) {
    if (!(await hasLayout(session, settings))) throw thrown;
  }
}

/** `id` is unique so that a takeover changes a key, and so waits for a write that is under way. */
function definitionOf({ layout, locks, deployments, entries, records }: Tables): Sql {
  return sql`
    CREATE TABLE ${layout} (version integer PRIMARY KEY);
    INSERT INTO ${layout} VALUES (${version});
    CREATE TABLE ${locks} (
      deployment text PRIMARY KEY,
      id text NOT NULL UNIQUE,
      claim text NOT NULL,
      heartbeat timestamptz NOT NULL);
    CREATE TABLE ${deployments} (
      deployment text PRIMARY KEY,
      revision bigint NOT NULL DEFAULT 0,
      snapshot text,
      writer text NOT NULL DEFAULT '',
      writes bigint NOT NULL DEFAULT 0);
    CREATE TABLE ${entries} (
      deployment text,
      revision bigint,
      position bigint GENERATED ALWAYS AS IDENTITY,
      text text NOT NULL,
      PRIMARY KEY (deployment, revision, position));
    CREATE TABLE ${records} (
      deployment text,
      revision bigint,
      text text NOT NULL,
      PRIMARY KEY (deployment, revision))`;
}
