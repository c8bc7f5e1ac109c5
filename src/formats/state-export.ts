import * as v from 'valibot';
import { failure, messageOf } from '../model/diagnostic.js';
import { formatJson, parseJson } from '../model/json.js';
import { valueAt, withValueAt } from '../model/path.js';
import { isMap, type Value } from '../model/value.js';
import type { StackName } from './pulumi-names.js';
import { ownKey } from './pulumi-writer.js';

const root = ['deployment', 'resources', 0];

/** Pulumi's schemas allow a field of our own only among a resource's properties. */
const own = [...root, 'inputs', ownKey];

const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const ownSchema = v.object({
  revision: count,
  history: v.optional(v.array(v.object({ revision: count, text: v.string() })), []),
});

/** A record of history as a store keeps it. */
export type CarriedRecord = { readonly revision: number; readonly text: string };

export interface Export {
  /** The names that it was written under. */
  readonly names: StackName;
  readonly revision: number;
  readonly history: readonly CarriedRecord[];
}

export function withHistory(snapshot: string, history: readonly CarriedRecord[]): string {
  if (history.length === 0) return snapshot;
  const json = parseJson(snapshot);
  const ours = valueAt(json, own);
  if (!isMap(ours)) throw new Error('A snapshot that was read has no root.');
  return `${formatJson(withValueAt(json, own, { ...ours, history }), 2)}\n`;
}

/** Reads what an export has besides state. `name` is what messages call it. */
export function readExport(text: string, name: string): Export {
  const json = parsed(text, name);
  const urn = valueAt(json, [...root, 'urn']);
  const [, deployment, project] =
    (typeof urn === 'string' && /^urn:pulumi:(.+?)::(.+?)::/s.exec(urn)) || [];
  const ours = valueAt(json, own);
  if (ours === undefined || deployment === undefined || project === undefined) {
    throw failure('foreign-state', `${name} is not a state that topoplan wrote.`, {
      hint: 'To take over what another tool made, declare it and run "topoplan import ADDRESS ID".',
    });
  }
  const result = v.safeParse(ownSchema, ours);
  if (!result.success) {
    const path = v.getDotPath(result.issues[0]) ?? ownKey;
    throw failure('invalid-export', `${name} is damaged: "${path}" is of the wrong kind.`);
  }
  return { names: { project, deployment }, ...result.output };
}

function parsed(text: string, name: string): Value {
  try {
    return parseJson(text);
  } catch (cause) {
    // The parser's message may quote the text, which can be another tool's, with plain secrets.
    const position = /at position \d+/.exec(messageOf(cause))?.[0];
    throw failure('invalid-export', `${name} is not JSON${position ? ` ${position}` : ''}.`, {
      hint: '"topoplan state export" prints what this reads.',
    });
  }
}
