import { error, failure, TopoplanError } from '../model/diagnostic.js';
import { suggest } from '../model/suggestion.js';
import type { Instance } from '../model/topology.js';
import type { ValueMap } from '../model/value.js';
import type { Scheduled } from './sequences.js';

/** The full name that a user means by it or by its end, such as `start` or `lifecycle.start`. */
export function fullOperationName(instances: readonly Instance[], given: string): string {
  const known = new Set(instances.flatMap(({ operations }) => [...operations.keys()]));
  if (known.has(given)) return given;
  const [name, ...others] = [...known].filter((it) => it.endsWith(`.${given}`));
  if (name === undefined) {
    const short = [...known].map((it) => it.slice(it.lastIndexOf('.') + 1));
    throw failure('unknown-operation', `No selected node has a script or task for "${given}".`, {
      hint:
        suggest(given, [...known, ...short]) ?? "What a plugin does to a resource is apply's job.",
    });
  }
  if (others.length === 0) return name;
  throw failure('ambiguous-operation', `Several interfaces have an operation "${given}".`, {
    hint: `Write one of ${[name, ...others].join(', ')}.`,
  });
}

/** An instance's operation with further inputs, or undefined if it does not implement it. */
export async function requested(
  { operations }: Instance,
  fullName: string,
  kwargs: ValueMap,
  mayOverride: boolean,
): Promise<Scheduled | undefined> {
  const declared = operations.get(fullName);
  if (!declared) return undefined;
  const repeated = Object.keys(kwargs).filter((key) => Object.hasOwn(declared.inputs, key));
  if (repeated.length > 0 && !mayOverride) {
    const hint = 'Pass --allow-kwargs-override to replace its value.';
    throw new TopoplanError(
      repeated.map((key) =>
        error('repeated-input', `The operation has an input "${key}" already.`, {
          ...declared.locate(['inputs', key]),
          hint,
        }),
      ),
    );
  }
  const isExtended = Object.keys(kwargs).length > 0 && declared.rebind;
  const operation = isExtended
    ? await declared.rebind({ ...declared.inputs, ...kwargs })
    : declared;
  return (
    operation && {
      name: fullName.replace(/^cloudify\.interfaces\.(lifecycle\.)?/, ''),
      fullName,
      operation,
    }
  );
}
