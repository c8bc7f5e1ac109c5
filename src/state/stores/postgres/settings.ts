import { existsSync } from 'node:fs';
import { userInfo } from 'node:os';
import { error, failure, TopoplanError } from '../../../model/diagnostic.js';
import type { StoreOptions } from '../../../model/store.js';
import { parametersOf } from './url.js';

type Environment = StoreOptions['environment'];

/** libpq's keywords, each with the variable that stands in for it. */
const variables = {
  host: 'PGHOST',
  port: 'PGPORT',
  user: 'PGUSER',
  password: 'PGPASSWORD',
  dbname: 'PGDATABASE',
  passfile: 'PGPASSFILE',
  sslmode: 'PGSSLMODE',
  sslrootcert: 'PGSSLROOTCERT',
  sslcert: 'PGSSLCERT',
  sslkey: 'PGSSLKEY',
  connect_timeout: 'PGCONNECT_TIMEOUT',
  options: 'PGOPTIONS',
  application_name: 'PGAPPNAME',
} as const;

type Keyword = keyof typeof variables;

/** To pass over one of these would reach another server, or trust it more than the user does. */
const unsupported: Readonly<Record<string, readonly string[]>> = {
  PGSERVICE: [],
  PGHOSTADDR: [],
  PGREQUIREAUTH: [],
  PGREQUIREPEER: [],
  PGSSLCRL: [],
  PGSSLCRLDIR: [],
  PGREQUIRESSL: ['0'],
  PGCHANNELBINDING: ['disable', 'prefer'],
  PGGSSENCMODE: ['disable', 'prefer'],
  PGSSLMINPROTOCOLVERSION: ['TLSv1', 'TLSv1.1', 'TLSv1.2'],
};

const sslModes = ['disable', 'allow', 'prefer', 'require', 'verify-ca', 'verify-full'];
const longestName = 63;

/** Where libpq looks for a socket, in Linux distributions' builds and then in its own. */
export const usualSocketFolders = ['/var/run/postgresql', '/tmp'] as const;

export type Settings = Readonly<Partial<Record<Keyword, string>>> & {
  readonly host: string;
  readonly port: string;
  readonly user: string;
  readonly dbname: string;
  readonly sslmode: string;
  readonly schema: string;
  readonly home: string | undefined;
};

/** The settings of a connection: from the URL, then from the environment, then libpq's defaults. */
export function settingsOf(url: string, environment: Environment): Settings {
  const parameters = parametersOf(url);
  const given: Partial<Record<Keyword, string>> = {};
  for (const keyword of Object.keys(variables) as Keyword[]) {
    const value = parameters.get(keyword) ?? environment[variables[keyword]];
    if (value) given[keyword] = value;
  }
  const user = given.user ?? systemUser();
  const settings = {
    host: usualSocketFolders[existsSync(usualSocketFolders[0]) ? 0 : 1],
    port: '5432',
    user,
    dbname: user,
    sslmode: given.sslrootcert === 'system' ? 'verify-full' : 'prefer',
    ...given,
    schema: parameters.get('schema') ?? 'public',
    home: environment['HOME'] || undefined,
  };
  const mistakes = [...unknownIn(parameters, environment), ...mistakesIn(settings)];
  if (mistakes.length === 0) return settings;
  throw new TopoplanError(mistakes.map((message) => error('invalid-store', message)));
}

function systemUser(): string {
  try {
    return userInfo().username;
  } catch (cause) {
    throw failure('invalid-store', 'Name a PostgreSQL user, in the URL or in PGUSER.', { cause });
  }
}

function* unknownIn(parameters: Map<string, string>, environment: Environment): Iterable<string> {
  const known = [...Object.keys(variables), 'schema'];
  for (const name of parameters.keys()) {
    if (known.includes(name)) continue;
    yield `The PostgreSQL URL has the unknown parameter "${name}". It may have ${known.join(', ')}.`;
  }
  for (const [name, harmless] of Object.entries(unsupported)) {
    const value = environment[name];
    if (value && !harmless.includes(value)) {
      yield `${name} is set, and the PostgreSQL store does not support it. Unset it.`;
    }
  }
}

function* mistakesIn(settings: Settings): Iterable<string> {
  const { host, port, sslmode, sslrootcert, schema, connect_timeout = '0' } = settings;
  if (host.includes(',') || port.includes(',')) {
    yield 'The PostgreSQL store takes one host and one port, not a list.';
  } else if (!/^\d+$/.test(port) || Number(port) < 1 || Number(port) > 65_535) {
    yield 'The PostgreSQL port (PGPORT) must be a number from 1 to 65535.';
  }
  if (!sslModes.includes(sslmode)) {
    yield `sslmode (PGSSLMODE) must be one of ${sslModes.join(', ')}.`;
  } else if (sslrootcert === 'system' && sslmode !== 'verify-full') {
    yield 'With sslrootcert=system, sslmode (PGSSLMODE) must be verify-full.';
  }
  if (!/^-?\d{1,6}$/.test(connect_timeout.trim())) {
    yield 'connect_timeout (PGCONNECT_TIMEOUT) must be a whole number of seconds.';
  }
  if (schema === '' || Buffer.byteLength(schema) > longestName) {
    yield `The name of a PostgreSQL schema must have 1 to ${longestName} bytes.`;
  }
}
