import { TopoplanError } from '../../../model/diagnostic.js';
import { sha256 } from '../../../model/digest.js';
import type { Subject } from '../../../model/driver.js';
import { canonicalText } from '../../../model/equality.js';
import { withValueAt } from '../../../model/path.js';
import { conceal, holdsSecret } from '../../../model/secret.js';
import { isList, isMap, type Value, type ValueMap } from '../../../model/value.js';
import type { Cluster } from './cluster.js';
import { plainAt } from './fields.js';
import { knownManifest, targetOf } from './inputs.js';
import { keyOf, type ObjectName } from './object-name.js';
import { defaultManager } from './record.js';
import { serverApply, type Application, type Outcome } from './server-apply.js';

/** Maps whose keys are the user's own. */
const freeForm = new Set([
  'annotations',
  'binaryData',
  'data',
  'labels',
  'matchLabels',
  'nodeSelector',
]);

/** Asks the server what it would make of a manifest, as seldom as will do. */
export class DryRuns {
  readonly #cluster: Cluster;
  readonly #answers = new Map<string, { question: string; outcome: Promise<Outcome> }>();
  /** Whether a creation of each outline has passed. */
  readonly #samples = new Map<string, Promise<boolean>>();

  constructor(cluster: Cluster) {
    this.#cluster = cluster;
  }

  /** Throws what no apply could overcome. The same question gets the same answer, and warns once. */
  async ask(subject: Subject, application: Application): Promise<Outcome> {
    const { inputs, prior, ignored, manager } = application;
    const key = keyOf(targetOf(inputs));
    const { manifest = null, uid = null } = prior?.value ?? {};
    const question = canonicalText([inputs, manifest, uid, ignored, manager]);
    let answer = this.#answers.get(key);
    if (answer?.question !== question) {
      answer = { question, outcome: this.#run(subject, application) };
      this.#answers.set(key, answer);
    }
    const outcome = await answer.outcome;
    const isFatal = outcome.kind === 'invalid' || outcome.kind === 'uncertain';
    if (isFatal || (outcome.kind === 'immutable' && !prior))
      throw new TopoplanError(outcome.diagnostics);
    return outcome;
  }

  forget(name: ObjectName): void {
    this.#answers.delete(keyOf(name));
  }

  /** Tries one creation of each outline. After one that fails, the next is tried for itself. */
  async checkCreation(subject: Subject, inputs: ValueMap): Promise<void> {
    const manifest = knownManifest(inputs);
    const outline =
      canonicalText([manifest['apiVersion'] ?? null, manifest['kind'] ?? null]) +
      outlineOf(manifest);
    const sample = this.#samples.get(outline);
    if (sample && (await sample)) return;
    const attempt = this.ask(subject, creationOf(inputs));
    const passes = attempt.then(
      () => true,
      () => false,
    );
    this.#samples.set(outline, passes);
    await attempt;
  }

  /**
   * Tries a creation under another name, since its own is taken until the old object is deleted.
   * Only a fault in a field counts, and none that the other name or the old object can explain.
   */
  async checkSuccessor(inputs: ValueMap): Promise<void> {
    const { name } = targetOf(inputs);
    const alias = `t${sha256(name).slice(0, 10)}`;
    const renamed = withValueAt(plainAt(inputs, 'manifest'), ['metadata', 'name'], alias);
    const manifest = holdsSecret(inputs) ? conceal(renamed) : renamed;
    const outcome = await serverApply(this.#cluster, creationOf({ ...inputs, manifest }));
    if (outcome.kind !== 'invalid') return;
    const faults = outcome.diagnostics
      .map((it) => ({ ...it, message: it.message.replace(alias, () => name) }))
      .filter(({ message, path = [] }) => path.length > 1 || message.includes('typed patch'))
      .filter(({ message }) => !/metadata\.name\b|already allocated/.test(message));
    if (faults.length > 0) throw new TopoplanError(faults);
  }

  async #run(subject: Subject, application: Application): Promise<Outcome> {
    const outcome = await serverApply(this.#cluster, application);
    if (outcome.kind !== 'immutable') outcome.takenBack.forEach(subject.warn);
    if (outcome.kind === 'accepted') outcome.diagnostics.forEach(subject.warn);
    return outcome;
  }
}

function creationOf(inputs: ValueMap): Application {
  return { inputs, prior: null, ignored: [], manager: defaultManager };
}

/** A value's keys and the types of its leaves. */
function outlineOf(value: Value, isFreeForm = false): string {
  const distinct = (parts: readonly string[]): string => [...new Set(parts)].toSorted().join();
  if (isList(value)) return `[${distinct(value.map((item) => outlineOf(item)))}]`;
  if (!isMap(value)) return typeof value;
  const members = Object.entries(value).map(
    ([key, child]) => `${isFreeForm ? '' : key}:${outlineOf(child, freeForm.has(key))}`,
  );
  return `{${distinct(members)}}`;
}
