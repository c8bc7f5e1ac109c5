import type { ValueMap } from '../../../model/value.js';
import { textAt } from '../objects/fields.js';
import { argumentsOf, flagsFor, flagValue, isOn } from './flags.js';
import { flagsOf, timeoutOf } from './inputs.js';
import type { Revision } from './storage.js';

/** The flags of `helm upgrade`. Without `helmWaits`, it ends as soon as the objects are applied. */
export function upgradeArguments(
  inputs: ValueMap,
  before: Revision | undefined,
  { major, helmWaits }: { readonly major: number; readonly helmWaits: boolean },
): string[] {
  const flags = flagsWithTimeout(inputs);
  if (!helmWaits) flags.delete('wait');
  // Helm 4 replaces objects only when it applies on the client's side.
  if (major >= 4 && isOn(flags, 'force', 'force-replace') && !flags.has('server-side')) {
    flags.set('server-side', ['false']);
  }
  // Helm 3 takes back a field that kubectl has changed. Helm 4 must be told to.
  const method = flagValue(flags, 'server-side') ?? 'auto';
  const wasServerSide = textAt(before?.record ?? null, 'apply_method') === 'ssa';
  const isServerSide = method === 'auto' ? wasServerSide : method === 'true';
  if (major >= 4 && before && isServerSide && !flags.has('force-conflicts')) {
    flags.set('force-conflicts', ['true']);
  }
  // Given no values at all, Helm would keep the last ones.
  return ['--install', '--reset-values', ...argumentsOf(flags, flagsFor.upgrade, major)];
}

export function uninstallArguments(inputs: ValueMap, major: number): string[] {
  return argumentsOf(flagsWithTimeout(inputs), flagsFor.uninstall, major);
}

function flagsWithTimeout(inputs: ValueMap): Map<string, readonly string[]> {
  return new Map([['timeout', [`${timeoutOf(inputs)}s`]], ...flagsOf(inputs)]);
}
