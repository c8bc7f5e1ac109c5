import type { HistoryRecord } from '../formats/history-record.js';
import { readExport } from '../formats/state-export.js';
import { diagnosticsOf, failure, messageOf } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import { fold } from '../model/evaluation.js';
import { Call, isExpressionList, termsOf } from '../model/expression.js';
import type { State } from '../model/state.js';
import { Cipher, type PassphraseSource } from '../state/cipher.js';
import { replay, type Replayed } from '../state/replay.js';
import type { Command } from './command.js';
import { parseRecord, type Keys } from './history-records.js';
import { importPassphrase } from './home.js';
import type { Project } from './project.js';

/** An export that is sound, and whose secrets the passphrase opens. */
export interface Arrival {
  readonly state: State;
  /** The same with its secrets shut, to compare with a state that another key may have sealed. */
  readonly shut: State;
  /** Undefined if neither it nor its history has a secret. */
  readonly salt: string | undefined;
  readonly history: readonly HistoryRecord[];
  /** The names that it asks `get_secret` for. */
  readonly secretNames: readonly string[];
}

/** `name` is what messages call the text. */
export function openArrival(
  command: Command,
  project: Project,
  text: string,
  name: string,
): Arrival {
  const { names, revision, history } = readExport(text, name);
  if (revision === 0) {
    throw failure('invalid-export', `${name} is the export of a deployment that has no state.`, {
      hint: 'Check --deployment and --state where it was exported.',
    });
  }
  const passphrase = importPassphrase(command.environment) ?? command.passphrase;
  const { state, cipher } = openSnapshot(passphrase, text, revision, name);
  command.redactor.learn(state);
  let { salt } = cipher;
  const keys: Keys = (own) => {
    salt ??= own;
    return new Cipher(passphrase, own);
  };
  let lastAskedFor: readonly string[] = [];
  const checked = history.map((carried) => {
    const record = parseRecord(carried.text, carried.revision, keys);
    lastAskedFor = record.applied?.secretNames ?? lastAskedFor;
    return record;
  });
  const isRenamed = names.project !== project.name || names.deployment !== project.deployment;
  return {
    state: isRenamed ? { ...state, decisions: { origin: names, ...state.decisions } } : state,
    shut: replay({ revision, snapshot: text, entries: [] }, command.passphrase, true).state,
    salt,
    history: checked,
    secretNames: [...new Set([...lastAskedFor, ...secretNamesIn(state)])].toSorted(compareText),
  };
}

function openSnapshot(
  passphrase: PassphraseSource,
  snapshot: string,
  revision: number,
  name: string,
): Replayed {
  try {
    return replay({ revision, snapshot, entries: [] }, passphrase);
  } catch (thrown) {
    if (diagnosticsOf(thrown)[0]?.code !== 'damaged-state') throw thrown;
    throw failure('invalid-export', `${name} cannot be imported. ${messageOf(thrown)}`);
  }
}

function secretNamesIn(state: State): string[] {
  return termsOf(state).flatMap((term) => {
    if (!(term instanceof Call) || term.name !== 'get_secret') return [];
    const first = fold(term.args[0] ?? null);
    const name = isExpressionList(first) ? first[0] : first;
    return typeof name === 'string' ? [name] : [];
  });
}
