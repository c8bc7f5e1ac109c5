export interface PostgresOptions {
  /** Settings of postgresql.conf. */
  readonly settings?: Readonly<Record<string, string>>;
  /** Lines of pg_hba.conf, which come before those that ask everyone for a password. */
  readonly rules?: readonly string[];
}

export interface Postgres {
  /** The superuser's name and password. */
  readonly environment: { readonly PGUSER: string; readonly PGPASSWORD: string };
  readonly socketFolder: string;
  /** Runs SQL as the superuser, in the database of `url` if there is one. */
  query(text: string, url?: string): Promise<Record<string, unknown>[]>;
  /** Gives the URL of an empty database. */
  newDatabase(): Promise<string>;
  /** Kills the server with SIGKILL, and brings it back on the same port. */
  restart(): Promise<void>;
  stop(): Promise<void>;
}

export function startPostgres(options?: PostgresOptions): Promise<Postgres>;
