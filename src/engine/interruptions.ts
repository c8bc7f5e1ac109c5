import { formatAddress } from '../model/address.js';
import { error, TopoplanError } from '../model/diagnostic.js';
import { Ledger } from '../model/ledger.js';
import { formatPath, type Path } from '../model/path.js';
import { objectKey, type PendingOperation, type State } from '../model/state.js';
import { isMap, meaningOf, type Value } from '../model/value.js';
import { commandText } from './command-text.js';
import type { Verdict } from './recovery.js';
import { driverOf, type Run } from './run.js';

/** A pending operation whose outcome only a person can find out. */
export interface Interruption {
  readonly address: string;
  readonly operation: PendingOperation['operation'];
  /** What is known of the object or the script, to look for it by. It holds no secret. */
  readonly description: string;
  /** The verdicts that fit it. */
  readonly choices: readonly Verdict['kind'][];
}

const conditions: Record<Verdict['kind'], string> = {
  adopt: 'If it exists',
  'not-created': 'If it does not',
  rerun: 'Once it has ended, if it is safe to repeat',
  'mark-done': 'If it did finish, and set no runtime property that is needed',
};

/** Refuses to plan over an interruption. */
export function requireRecovered(run: Run, state: State): void {
  const problems = interruptionsOf(run, state).map(({ address, description, choices }) => {
    const hints = choices.map((kind) => {
      const argument = kind === 'adopt' ? `${address}=ID` : address;
      return `${conditions[kind]}: ${commandText(run, 'recover', `--${kind}`, argument)}`;
    });
    return error('needs-recovery', description, { address, hint: hints.join('\n') });
  });
  if (problems.length > 0) throw new TopoplanError(problems);
}

export function interruptionsOf(run: Run, state: State): Interruption[] {
  if (state.pending.length === 0) return [];
  const ledger = new Ledger(state);
  return state.pending.flatMap((pending): Interruption[] => {
    const { operation, resource } = pending;
    const { readsBack, naming } = driverOf(run, resource.connection.driver);
    if (readsBack && (naming || operation !== 'create')) return [];
    const lead = `A run was interrupted during its ${operation}, whose outcome is not known.`;
    const found = (choices: Interruption['choices'], facts: readonly string[]): Interruption[] => {
      const description = [lead, ...facts].join('\n');
      return [{ address: formatAddress(resource.address), operation, description, choices }];
    };
    if (readsBack) {
      const place = tellingParts(resource.connection.identity);
      return found(['adopt', 'not-created'], [...tellingParts(resource.object.inputs), ...place]);
    }
    const script = runningScript(run, ledger, pending);
    if (script === undefined) return found(['rerun'], []);
    return found(['rerun', 'mark-done'], [`It was running ${script}.`]);
  });
}

export function runningScript(
  run: Run,
  ledger: Ledger,
  { operation, resource }: PendingOperation,
): string | undefined {
  const stored = ledger.find(objectKey(resource));
  const { resumption } = driverOf(run, resource.connection.driver);
  return stored && resumption?.running(stored.object, stored.late, operation === 'delete');
}

const mostParts = 5;
const longestPart = 200;
const nameLike = /name|identifier|bucket|path|title|domain|cidr|prefix/i;

/** A few short settings, names first. A secret is no map, text or number, so it is passed over. */
function tellingParts(settings: Value): string[] {
  const partsOf = (value: Value, path: Path): { name: string; text: string }[] => {
    if (isMap(value)) {
      return Object.entries(value).flatMap(([key, it]) => partsOf(meaningOf(it), [...path, key]));
    }
    const isTelling = typeof value === 'number' || (typeof value === 'string' && value !== '');
    return isTelling ? [{ name: formatPath(path), text: JSON.stringify(value) }] : [];
  };
  return partsOf(settings, [])
    .filter(({ text }) => text.length <= longestPart)
    .toSorted((a, b) => Number(nameLike.test(b.name)) - Number(nameLike.test(a.name)))
    .slice(0, mostParts)
    .map(({ name, text }) => `${name}: ${text}`);
}
