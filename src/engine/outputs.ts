import { diagnosticsOf, type Diagnostic } from '../model/diagnostic.js';
import { compareText, sameExpression } from '../model/equality.js';
import { evaluate, type Scope } from '../model/evaluation.js';
import { referencesOf } from '../model/expression.js';
import type { OutputChange } from '../model/plan.js';
import { fitsOutline, withoutRenewals } from '../model/renewal.js';
import type { Output } from '../model/resource.js';
import { conceal, holdsSecret, isKnown, isMarked, reveal } from '../model/secret.js';
import type { StoredOutput, StoredOutputs } from '../model/state.js';
import { completeType } from '../model/value-type.js';
import { mapOf, member, unknown } from '../model/value.js';

/** Works out the outputs. One that reads an unsettled resource keeps the value that it had. */
export function evaluateOutputs(
  outputs: readonly Output[],
  before: StoredOutputs,
  scope: Scope,
  isSettled: (address: string) => boolean,
): { outputs: StoredOutputs; problems: Diagnostic[] } {
  const problems: Diagnostic[] = [];
  const entries = outputs.flatMap((output): [string, StoredOutput][] => {
    const previous = member(before, output.name);
    const kept: [string, StoredOutput][] = previous ? [[output.name, previous]] : [];
    if (!referencesOf(output.value).every(({ address }) => isSettled(address))) return kept;
    try {
      const found = evaluate(output.value, scope);
      // An output is sensitive as a whole or not at all, and only if it has something to hide.
      const value = holdsSecret(found)
        ? conceal(found)
        : isMarked(found)
          ? reveal(found).value
          : found;
      return [[output.name, { kind: output.kind, value, type: completeType(output.type, value) }]];
    } catch (thrown) {
      problems.push(...diagnosticsOf(thrown));
      return kept;
    }
  });
  return { outputs: mapOf(entries), problems };
}

/** An output in which only a credential has been renewed is no change, so it stays as it was. */
export function keepRenewed(
  outputs: readonly Output[],
  before: StoredOutputs,
  after: StoredOutputs,
  scope: Scope,
): StoredOutputs {
  const kept = outputs.flatMap(({ name, value }): [string, StoredOutput][] => {
    const [was, is] = [member(before, name), member(after, name)];
    if (!was || !is || was === is || was.kind !== is.kind) return [];
    if (!isKnown(is.value) || !holdsSecret(was.value) || !holdsSecret(is.value)) return [];
    const outline = reveal(evaluate(withoutRenewals(value, unknown), scope)).value;
    const isRenewed = !isKnown(outline) && fitsOutline(reveal(was.value).value, outline);
    return isRenewed ? [[name, was]] : [];
  });
  return { ...after, ...mapOf(kept) };
}

export function compareOutputs(before: StoredOutputs, after: StoredOutputs): OutputChange[] {
  return Object.keys({ ...before, ...after })
    .toSorted(compareText)
    .map((name) => {
      const [was, is] = [member(before, name) ?? null, member(after, name) ?? null];
      const shown =
        was && is && holdsSecret(is.value) ? { ...was, value: conceal(was.value) } : was;
      return { name, action: actionOf(was, is), before: shown, after: is };
    });
}

function actionOf(before: StoredOutput | null, after: StoredOutput | null): OutputChange['action'] {
  if (!before) return 'create';
  if (!after) return 'delete';
  return isKnown(after.value) && sameExpression(before.value, after.value) ? 'no-op' : 'update';
}
