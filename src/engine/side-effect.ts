import { formatAddress } from '../model/address.js';
import { diagnosticsOf, error, hasErrors, type Diagnostic } from '../model/diagnostic.js';
import type {
  ApplyRequest,
  ResourceObject,
  StepContext,
  Subject,
  WaitContext,
} from '../model/driver.js';
import { sameValue } from '../model/equality.js';
import { evaluate } from '../model/evaluation.js';
import { valueAt, type Path } from '../model/path.js';
import { holdsSecret, withoutUnknowns } from '../model/secret.js';
import {
  objectKey,
  recordEntry,
  type PendingOperation,
  type StoredResource,
} from '../model/state.js';
import type { Journal } from '../model/store.js';
import type { Value } from '../model/value.js';
import type { Link } from './connections.js';
import type { Run } from './run.js';
import { readable, scopeOver } from './scope.js';
import { concealEchoes, keepSecrets } from './secrecy.js';
import type { Idle } from './walk.js';

/** One call that changes the world. */
export interface SideEffect {
  readonly operation: PendingOperation['operation'];
  readonly subject: Subject;
  readonly link: Link;
  readonly request: ApplyRequest;
  /** The record of the object once the call has succeeded, but for its `object`. */
  readonly record: StoredResource;
  /** Gives the step's place up to another. */
  readonly idle: Idle;
}

export function waitContext(run: Run, { address }: Subject, idle: Idle): WaitContext {
  let resume: (() => Promise<void>) | undefined;
  return {
    log: (line, level = 'info') => run.emit({ kind: 'log', address, level, line }),
    idle: () => {
      resume = idle();
      return run.stop;
    },
    resume: async () => resume?.(),
  };
}

/**
 * The only way in which the engine changes the world: journal the intent, call the driver, and
 * journal what it left. If the driver throws, the intent stays behind as a pending operation.
 */
export async function perform(
  run: Run,
  journal: Journal,
  effect: SideEffect,
): Promise<readonly Diagnostic[]> {
  const { operation, subject, link, request, record } = effect;
  const session = await link.open();
  const recorder = new Recorder(run, journal, effect);
  const { inputs, value, memo } = record.object;
  const intended = withoutUnknowns({ inputs, value, memo });
  const resource = { ...record, object: { ...record.object, ...intended } };
  await journal.append({ kind: 'begin', pending: { operation, resource } });
  journal.check();
  let isEnded = false;
  try {
    const applied = await session.apply(subject, request, recorder.context());
    isEnded = true;
    const { diagnostics } = applied;
    const failed = hasErrors(diagnostics);
    // The next step's intent can then share a write with this one's result.
    if (!failed) effect.idle();
    await recorder.settle(applied.object, failed, applied.tainted === true);
    const isAsAsked = (applied.object === null) === (operation === 'delete');
    if (failed || isAsAsked) return diagnostics;
    const found = operation === 'delete' ? 'still exists' : 'does not exist';
    return [...diagnostics, error('driver-fault', `After a successful ${operation}, it ${found}.`)];
  } catch (thrown) {
    // The journal keeps a result that it could not store, for the commit or a rescue.
    if (isEnded && journal.signal.aborted) return diagnosticsOf(thrown);
    const hint = `The outcome of the ${operation} is not known. "topoplan status" lists it.`;
    return diagnosticsOf(thrown).map((diagnostic) => ({ ...diagnostic, hint }));
  }
}

/** Writes down what a side effect has done so far. */
class Recorder {
  readonly #run: Run;
  readonly #journal: Journal;
  readonly #effect: SideEffect;
  readonly #key: string;
  /** The secrets that the driver has been given, any of which it may repeat. */
  readonly #told: Value[];

  constructor(run: Run, journal: Journal, effect: SideEffect) {
    this.#run = run;
    this.#journal = journal;
    this.#effect = effect;
    this.#key = objectKey(effect.record);
    this.#told = [effect.request.planned?.inputs ?? null];
  }

  context(): StepContext {
    const { subject, record, idle } = this.#effect;
    const { ledger } = this.#journal;
    const scope = scopeOver(this.#run, (address) =>
      readable(
        address === subject.address ? ledger.find(this.#key) : ledger.dependency(record, address),
      ),
    );
    return {
      signal: this.#run.abort,
      stop: this.#run.stop,
      ...waitContext(this.#run, subject, idle),
      checkpoint: (object) =>
        this.#journal.append(recordEntry({ put: this.#records(object, false) })),
      evaluate: (expression) => {
        const value = evaluate(expression, scope);
        if (holdsSecret(value)) this.#told.push(value);
        this.#run.redactor.learn(value);
        return value;
      },
      records: () => ledger.resources,
      peers: () =>
        ledger.resources
          .filter(({ connection }) => connection.driver === record.connection.driver)
          .map(({ object }) => object),
      amend: (address, path, value) => this.#amend(address, path, value),
    };
  }

  settle(object: ResourceObject | null, failed: boolean, tainted: boolean): Promise<void> {
    const settle = [this.#key];
    if (!object) return this.#journal.append(recordEntry({ remove: [this.#key], settle }));
    const deleteFailed = this.#effect.operation === 'delete';
    const put = this.#records(object, !failed, { tainted, deleteFailed });
    return this.#journal.append(recordEntry({ put, settle }));
  }

  /** The object's record, after that of the object which it deposes. */
  #records(
    reported: ResourceObject,
    isFinished: boolean,
    marks = { tainted: false, deleteFailed: false },
  ): StoredResource[] {
    const { record, request } = this.#effect;
    const { ledger } = this.#journal;
    const kept = keepSecrets(reported, request.planned?.object ?? request.prior, 'unchanged');
    const object = concealEchoes(kept, this.#told, this.#effect.link.settings);
    this.#run.redactor.learn(object.value);
    const before = ledger.find(this.#key);
    const isOwnValueSame = (path: Path): boolean =>
      sameValue(
        valueAt(object.value, path) ?? null,
        valueAt(before?.object.value ?? null, path) ?? null,
      );
    const updated = {
      ...record,
      object,
      // Until an update has finished, the object may still use what it used before.
      dependencies: { ...record.dependencies, ...(!isFinished && before?.dependencies) },
      amendments: before?.amendments.filter(({ path }) => isOwnValueSame(path)) ?? [],
      tainted: record.tainted || marks.tainted,
      deleteFailed: record.deleteFailed || marks.deleteFailed,
    };
    const rival = record.deposed ? undefined : ledger.current(formatAddress(record.address));
    return rival && rival.born !== record.born ? [{ ...rival, deposed: true }, updated] : [updated];
  }

  async #amend(address: string, path: Path, written: Value | undefined): Promise<void> {
    const target = this.#journal.ledger.dependency(this.#effect.record, address);
    // What an old object takes back as it goes, its successor has already put there again.
    if (!target || this.#effect.record.deposed) return;
    const carrier = {
      ...this.#effect.record.object,
      value: { written: written ?? null },
      memo: {},
    };
    const value = concealEchoes(carrier, this.#told).value.written ?? null;
    const others = target.amendments.filter((amendment) => !sameValue(amendment.path, path));
    const amendments = [...others];
    if (written !== undefined) amendments.push({ path, value });
    else if (valueAt(target.object.value, path) !== undefined) {
      amendments.push({ path, value, isRemoval: true });
    }
    await this.#journal.append(recordEntry({ put: [{ ...target, amendments }] }));
  }
}
