import { DatabaseError } from 'pg';
import { failure, messageOf, systemCodeOf, TopoplanError } from '../../../model/diagnostic.js';
import type { Settings } from './settings.js';

/** The SQLSTATEs of a lost connection, a server that stops, starts or is crowded, and a deadlock. */
const passing = /^(08...|57P0[1235]|53300|40001|40P01)$/;

/** By SQLSTATE or system code: our code, what happened, and what to try. */
const explanations: readonly (readonly [RegExp, string, string, string?])[] = [
  [/^53100$/, 'store-full', 'has a full disk', 'Make room on the server.'],
  [/^28/, 'store-denied', 'refused the login'],
  [/^42501$/, 'store-denied', 'denied access', 'docs/postgres.md lists the privileges needed.'],
  [/^25006$/, 'store-denied', 'is read-only'],
  [/^3D000$/, 'store-missing', 'does not exist', 'Check the name, or create the database.'],
  [/^ECONNREFUSED$/, 'store-unreachable', 'refused the connection', 'Check that the server runs.'],
];

/** There is one for each address of a host, and for each way of connecting. */
function causesOf(thrown: unknown): unknown[] {
  return thrown instanceof AggregateError ? thrown.errors.flatMap(causesOf) : [thrown];
}

/** Whether the same request may succeed later. */
export function mayPass(thrown: unknown): boolean {
  if (thrown instanceof TopoplanError) return false;
  return causesOf(thrown).some(
    (cause) => !(cause instanceof DatabaseError) || passing.test(cause.code ?? ''),
  );
}

export function placeOf({ host, port, dbname }: Settings): string {
  return `PostgreSQL database "${dbname}" at ${host}:${port}`;
}

export function explain(thrown: unknown, settings: Settings): TopoplanError {
  if (thrown instanceof TopoplanError) return thrown;
  const causes = causesOf(thrown);
  const known = explanations.find(([pattern]) =>
    causes.some((cause) => pattern.test(systemCodeOf(cause) ?? '')),
  );
  const general = mayPass(thrown)
    ? (['store-unreachable', 'cannot be reached'] as const)
    : (['store-failed', 'reported an error'] as const);
  const [, code = general[0], what = general[1], hint] = known ?? [];
  const detail = [...new Set(causes.map(messageOf))].join('; ').replace(/\.$/, '');
  return failure(code, `The ${placeOf(settings)} ${what}: ${detail}.`, { hint, cause: thrown });
}
