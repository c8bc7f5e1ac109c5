import type { Action } from '../model/plan.js';
import { isMap, type Value } from '../model/value.js';
import { outputsText } from './outputs-text.js';
import { printable } from './style.js';

export function storedText(resource: {
  readonly address: string;
  readonly deposed: boolean;
  readonly tainted: boolean;
  readonly protect: boolean;
  readonly dependencies: readonly string[];
  readonly values: Value;
}): string {
  const { address, deposed, tainted, protect, dependencies, values } = resource;
  const marks = [
    ...(deposed ? ['deposed'] : []),
    ...(tainted ? ['tainted'] : []),
    ...(protect ? ['protected'] : []),
    ...(dependencies.length > 0 ? [`depends on ${dependencies.join(', ')}`] : []),
  ];
  const title = marks.length > 0 ? `${address} (${marks.join('; ')})` : address;
  const members = Object.entries(isMap(values) ? values : {}).filter(([, it]) => it !== null);
  const shown = Object.fromEntries(members.map(([name, value]) => [name, { value }]));
  return `${printable(title)}\n${outputsText(shown, '  ')}`;
}

export function moveText({ from, to }: { readonly from: string; readonly to: string }): string {
  return `Moved ${printable(from)} to ${printable(to)}\n`;
}

export function importText(imported: {
  readonly address: string;
  readonly next: Action | null;
  readonly replacedFor: readonly string[];
}): string {
  const { address, next, replacedFor } = imported;
  const cause = replacedFor.length > 0 ? `, for ${replacedFor.join(', ')}` : '';
  const outlook =
    next === 'no-op'
      ? 'It matches the blueprint.'
      : `${next ? `The next plan would ${next} it${cause}. ` : ''}Run "topoplan plan" before you apply.`;
  return `${printable(`Imported ${address}. ${outlook}`)}\n`;
}

export function adoptionText(
  adopted: { readonly addresses: readonly string[]; readonly isStored: boolean },
  hasChanges: boolean,
): string {
  const { addresses, isStored } = adopted;
  const lines = [
    ...addresses.map((address) => `${isStored ? 'Adopted' : 'Would adopt'} ${address}`),
    ...(isStored ? [] : ['Nothing is stored.']),
    hasChanges
      ? 'The next plan is not empty. Read it before you apply:'
      : 'The next plan is empty.',
  ];
  return `${lines.map(printable).join('\n')}\n`;
}

const restoredNotes = {
  restored: 'restored',
  deposed: 'restored as deposed, so the next apply deletes it',
  superseded: 'left as it is, as state has this result or a later one',
};

export function recoveredText(recovered: {
  readonly restored: readonly { address: string; outcome: keyof typeof restoredNotes }[];
  readonly settled: readonly string[];
}): string {
  const lines = [
    ...recovered.restored.map(({ address, outcome }) => `${address}: ${restoredNotes[outcome]}`),
    ...recovered.settled.map((address) => `${address}: settled`),
  ];
  if (lines.length === 0) return 'Nothing needs recovery.\n';
  return `${lines.map(printable).join('\n')}\nRun "topoplan plan" to see what is left.\n`;
}
