import { sameExpression } from '../../model/equality.js';
import { fold } from '../../model/evaluation.js';
import { concealExpression, type Expression } from '../../model/expression.js';
import { filledMembers } from '../written/preview.js';
import { earlyItems, earlyText, inside, requireKeys, type Written } from '../written/written.js';

export interface Flag {
  readonly name: string;
  readonly value: Written;
}

const secretFlags = new Set(['password', 'kube-token']);

/** The flags in some lists, in order. One that is repeated with the same value counts once. */
export function flagsIn(...lists: readonly Written[]): Flag[] {
  const flags = lists.flatMap(earlyItems).flatMap((item) => {
    requireKeys(item, ['name', 'value']);
    const name = earlyText(inside(item, 'name'));
    return name === undefined ? [] : [{ name, value: inside(item, 'value') }];
  });
  const isSame = (one: Flag, other: Flag): boolean =>
    one.name === other.name && sameExpression(fold(one.value.value), fold(other.value.value));
  return flags.filter((flag, index) => !flags.slice(0, index).some((it) => isSame(it, flag)));
}

export function secretsIn(flags: readonly Flag[]): Expression[] {
  return flags.filter(({ name }) => secretFlags.has(name)).map(({ value }) => value.value);
}

/** The flags as the driver takes them. */
export function flagInputs(flags: readonly Flag[]): Expression[] {
  return flags.map(({ name, value: { value } }) =>
    filledMembers({ name, value: secretFlags.has(name) ? concealExpression(value) : value }),
  );
}
