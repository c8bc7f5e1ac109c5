import {
  diagnosticsOf,
  failure,
  TopoplanError,
  type Diagnostic,
  type Locate,
} from '../model/diagnostic.js';
import type { Driver, Session } from '../model/driver.js';
import { canonicalText, sameValue } from '../model/equality.js';
import { evaluate, fold, type Scope } from '../model/evaluation.js';
import { formatJson } from '../model/json.js';
import type { Connection } from '../model/resource.js';
import { conceal, holdsSecret, isKnown } from '../model/secret.js';
import type { StoredConnection } from '../model/state.js';
import { mapMembers, mapOf, member, type ValueMap } from '../model/value.js';
import { driverOf, type Run } from './run.js';

/** A connection whose settings have been worked out. */
export interface Link {
  readonly driver: Driver;
  readonly settings: ValueMap;
  readonly isKnown: boolean;
  readonly stored: StoredConnection;
  /** Only for a link that is known. */
  open(): Promise<Session>;
}

/** Opens one session for each distinct set of settings, and keeps it for the command. */
export class Connections {
  readonly #run: Run;
  readonly #sessions = new Map<string, Promise<Session>>();
  readonly #stale = new Set<string>();
  readonly #declared = new WeakMap<Scope, Map<Connection, Link>>();

  constructor(run: Run) {
    this.#run = run;
  }

  /** The blueprint's settings. Call it once all that they refer to is settled in the scope. */
  declared(connection: Connection, scope: Scope): Link {
    const links = this.#declared.get(scope) ?? new Map<Connection, Link>();
    this.#declared.set(scope, links);
    const link = links.get(connection) ?? this.#declare(connection, scope);
    links.set(connection, link);
    return link;
  }

  /** Stands for a place that is still to be made. Apply opens it afresh. */
  postponed(connection: Connection, scope: Scope): Link {
    const failed = this.#declared.get(scope)?.get(connection);
    if (failed) this.#stale.add(keyOf(connection.driver, failed.settings));
    const stored = { ...connection, version: '', identity: {}, settings: {} };
    return { ...this.#link(stored, {}), isKnown: false };
  }

  /** Gives up the sessions that found a postponed place absent. */
  reopenPostponed(): void {
    for (const key of this.#stale) this.#sessions.delete(key);
    this.#stale.clear();
  }

  /** The place where a resource was made, with today's credentials for it. */
  stored(connection: StoredConnection, scope: Scope): Link {
    try {
      return this.#link(connection, evaluate(connection.settings, scope));
    } catch (thrown) {
      throw blame(connection, thrown);
    }
  }

  #declare(connection: Connection, scope: Scope): Link {
    try {
      const driver = driverOf(this.#run, connection.driver);
      const settings = evaluate(connection.settings, scope);
      this.#run.redactor.learn(settings);
      const identity = mapMembers(driver.identify(settings), (value, name) =>
        holdsSecret(member(settings, name) ?? null) ? conceal(value) : value,
      );
      const others = Object.entries(connection.settings).filter(
        ([name]) => !Object.hasOwn(identity, name),
      );
      const stored = {
        driver: connection.driver,
        name: connection.name,
        version: driver.origin.version,
        identity,
        settings: fold(mapOf(others)),
      };
      return this.#link(stored, settings, connection.locate);
    } catch (thrown) {
      throw blame(connection, thrown);
    }
  }

  #link(stored: StoredConnection, evaluated: ValueMap, locate?: Locate): Link {
    const driver = driverOf(this.#run, stored.driver);
    const settings = { ...evaluated, ...stored.identity };
    this.#run.redactor.learn(settings);
    const key = keyOf(stored.driver, settings);
    const owner = { ...stored, ...(locate && { locate }) };
    const connect = async (): Promise<Session> => {
      try {
        return await driver.open(settings, (diagnostic) =>
          this.#run.emit({ kind: 'diagnostic', diagnostic: located(owner, diagnostic) }),
        );
      } catch (thrown) {
        throw blame(owner, thrown);
      }
    };
    const open = (): Promise<Session> => {
      const session = this.#sessions.get(key) ?? connect();
      this.#sessions.set(key, session);
      return session;
    };
    return { driver, settings, stored, isKnown: isKnown(settings), open };
  }
}

function keyOf(driver: string, settings: ValueMap): string {
  return driver + canonicalText(settings);
}

/** The settings that both connections give, and by which they name different places. */
export function conflictingSettings(a: StoredConnection, b: StoredConnection): string[] {
  if (a.driver !== b.driver) return ['source'];
  return Object.entries(a.identity).flatMap(([name, value]) => {
    const other = member(b.identity, name);
    return other === undefined || sameValue(value, other) ? [] : [name];
  });
}

/**
 * A place that comes from the user's surroundings changes by a slip, such as a switch of context.
 * This refuses one that shares nothing with the stored place, or by which a resource would move.
 */
export function requireSamePlace(
  connection: Connection,
  stored: StoredConnection,
  declared: StoredConnection,
  relocatedBy: readonly string[] = [],
): void {
  if (!connection.isAmbient || stored.name !== declared.name) return;
  const conflicts = conflictingSettings(stored, declared);
  const isAllNew = conflicts.length > 0 && conflicts.length === Object.keys(stored.identity).length;
  if (!isAllNew && relocatedBy.length === 0) return;
  const describe = ({ identity }: StoredConnection): string =>
    conflicts.map((name) => `${name} ${formatJson(member(identity, name) ?? null)}`).join(' and ');
  const message = `This deployment lives at ${describe(stored)}, and the current one is ${describe(declared)}.`;
  const hint =
    'Switch back, or use another deployment with -d. To move it, name the new place in the project.';
  throw blame(connection, failure('place-changed', message, { hint }));
}

type Named = Pick<Connection, 'driver' | 'name' | 'locate'>;

/** A connection's trouble is its own, so it is reported once and not for each of its resources. */
function blame(connection: Named, thrown: unknown): TopoplanError {
  const diagnostics = diagnosticsOf(thrown).map((diagnostic) => located(connection, diagnostic));
  return new TopoplanError(diagnostics, { cause: thrown });
}

function located({ driver, name, locate }: Named, diagnostic: Diagnostic): Diagnostic {
  const location = diagnostic.file === undefined ? locate?.(diagnostic.path) : undefined;
  return { ...diagnostic, ...location, address: name === '' ? driver : `${driver} of ${name}` };
}
