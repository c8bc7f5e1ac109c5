import { inOrder } from '../catalog/sequences.js';
import { examine } from '../engine/examination.js';
import { select, type Filters } from '../engine/selection.js';
import { failure, TopoplanError } from '../model/diagnostic.js';
import { Ledger } from '../model/ledger.js';
import { driftMember } from '../model/script-program.js';
import { reveal } from '../model/secret.js';
import { isTruthy } from '../model/python-text.js';
import { mapOf, type ValueMap } from '../model/value.js';
import type { Compiled } from './compile.js';
import type { Planning } from './planning.js';

/** Runs each `check_drift`, and gives what they have found as `PlanRequest.found` takes it. */
export async function checkDrift(
  { command, loaded: { state } }: Planning,
  compiled: Compiled | undefined,
  filters: Filters & { readonly refresh: boolean },
): Promise<Map<string, ValueMap>> {
  if (!compiled || !filters.refresh) {
    throw failure('invalid-option', '--check-drift needs the blueprint, and a refresh.');
  }
  const { desired, members } = compiled;
  const { covered } = select('converge', filters, desired, new Ledger(state));
  const isCovered = (address: string): boolean => covered.has(address);
  const errands = [...members().values()].flatMap((member) => {
    const checks = inOrder(member.instance, ['check_drift', '(check_drift)']);
    return checks.length > 0 && member.scripts.some(isCovered) ? [member.errand(checks)] : [];
  });
  const results = await examine(command, { state, desired }, errands);
  const failures = [...results.values()].flat().flatMap(({ diagnostics }) => diagnostics);
  const hint =
    'A check that fails tells nothing. To report drift, return a value with "ctx returns".';
  if (failures.length > 0) throw new TopoplanError(failures.map((it) => ({ ...it, hint })));
  return new Map(
    [...results].flatMap(([address, found]) => {
      const drifted = found.filter(({ result }) => isTruthy(reveal(result).value));
      const findings = mapOf(drifted.map(({ name, result }) => [name, result]));
      return drifted.length > 0 ? [[address, { [driftMember]: findings }]] : [];
    }),
  );
}
