import { pythonText } from '../../model/python-text.js';
import type { ImportId } from '../../model/resource.js';
import { member } from '../../model/value.js';

export function byInput(name: string): ImportId {
  return ({ inputs }) => member(inputs, name) ?? null;
}

/** An import id that is made of the resource's own inputs. Those that are unset are left out. */
export function byInputs(separator: string, ...names: readonly string[]): ImportId {
  return ({ inputs }) =>
    names
      .map((name) => member(inputs, name) ?? null)
      .filter((value) => value !== null)
      .map(pythonText)
      .join(separator);
}
