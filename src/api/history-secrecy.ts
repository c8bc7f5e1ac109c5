import type { HistoryRecord } from '../formats/history-record.js';
import type { SavedPlan, Sources } from '../formats/saved-plan.js';
import { messageOf, warning } from '../model/diagnostic.js';
import { sha256 } from '../model/digest.js';
import { sameExpression, sameValue } from '../model/equality.js';
import { plainTexts, secretTexts } from '../model/redaction.js';
import { conceal, reveal } from '../model/secret.js';
import type { State } from '../model/state.js';
import { isMap, mapMembers, type Value } from '../model/value.js';
import type { Occasion } from './chronicle.js';
import type { Command } from './command.js';
import { keysOf, readRecord, writeRecord } from './history-records.js';
import { redacted } from './run-notes.js';
import { learnSecretDefaults } from './source.js';
import { storeOf } from './stores.js';

/**
 * Seals or redacts, in every record, what was stored before it was known to be secret. The latest
 * record says which secrets that was done for, so that a run with no new ones reads no other.
 */
export async function clearHistory(
  { command, project, lease, cipher, saved }: Occasion & { readonly saved: SavedPlan },
  before: State,
  after: State,
): Promise<void> {
  const names = saved.sources?.sensitiveInputs ?? [];
  const texts = secretTexts([after, saved.sources?.inputs ?? null, saved.basis.secrets]);
  // Other secrets, such as a kubeconfig's, are never stored, and must not call for a key.
  if (names.length === 0 && texts.length === 0 && cipher.salt === undefined) return;
  const digest = conceal(sha256(JSON.stringify([names, [...new Set(texts)].toSorted()])));

  const store = await storeOf(command, project);
  const keys = keysOf(command, cipher);
  let isWhole = true;
  const read = (revision: number): Promise<HistoryRecord | undefined> =>
    readRecord(store, project, revision, keys).catch((thrown: unknown) => {
      const message = `Revision ${revision} may show what is now secret. ${messageOf(thrown)}`;
      command.report([warning('history-failed', message)]);
      isWhole = false;
      return undefined;
    });
  const mark = (await read(before.revision))?.clearedOf ?? null;
  const kept = await store.records(project.deployment);
  const isCleared = sameValue(mark, digest);
  if (isCleared && after.revision === before.revision) return;
  const revisions = isCleared ? [after.revision] : kept;

  // An input's former values are as secret as today's, and any log may repeat them.
  const records: HistoryRecord[] = [];
  for (const revision of revisions) {
    const record = await read(revision);
    if (record) records.push(record);
    if (record?.applied?.sources) learnFormerValues(command, record.applied.sources, names);
  }
  for (const record of records) {
    const isMarked = isWhole && record.revision === after.revision;
    const cleared = { ...clear(command, record, names), ...(isMarked && { clearedOf: digest }) };
    if (!sameExpression(cleared, record)) await writeRecord(lease, cleared, cipher);
  }
}

function learnFormerValues(command: Command, sources: Sources, names: readonly string[]): void {
  for (const [name, value] of givenIn(sources)) {
    if (names.includes(name)) command.redactor.learn(conceal(value));
  }
  const contents = reveal(sources.files).value;
  if (isMap(contents)) learnSecretDefaults(command, { files: { contents } }, names);
}

function clear(command: Command, record: HistoryRecord, names: readonly string[]): HistoryRecord {
  const { applied } = record;
  return {
    ...record,
    ...redacted(record, command.redactor),
    applied: applied?.sources
      ? { ...applied, sources: sealed(command, applied.sources, names) }
      : applied,
  };
}

function sealed({ redactor }: Command, sources: Sources, names: readonly string[]): Sources {
  const repeating = givenIn(sources)
    .filter(([, value]) => plainTexts(value).some((text) => redactor.redact(text) !== text))
    .map(([name]) => name);
  const seal = (value: Value, name: string): Value =>
    names.includes(name) || repeating.includes(name) ? conceal(value) : value;
  return {
    ...sources,
    files: conceal(sources.files),
    inputs: sources.inputs.map((input) => ({ ...input, value: seal(input.value, input.name) })),
    sensitiveInputs: [...new Set([...sources.sensitiveInputs, ...names, ...repeating])],
    apps: sources.apps.map((app) => ({
      ...app,
      clusters: app.clusters.map((it) => ({ ...it, inputs: mapMembers(it.inputs, seal) })),
    })),
  };
}

/** The deployment's inputs, and each cluster's. */
function givenIn({ inputs, apps }: Sources): (readonly [name: string, value: Value])[] {
  return [
    ...inputs.map(({ name, value }) => [name, value] as const),
    ...apps.flatMap(({ clusters }) => clusters.flatMap((it) => Object.entries(it.inputs))),
  ];
}
