import { valueAt, type Path } from '../../../model/path.js';
import { isList, isMap, type Value } from '../../../model/value.js';

export interface Located {
  /** As far as the manifest has it. */
  readonly path: Path;
  readonly isWhole: boolean;
}

/**
 * Finds a field that the server names, as `spec.ports[0].port`, `data[key]` or
 * `.spec.ports[port=80,protocol="TCP"].name`. Keys are not escaped there, so the manifest decides
 * where each one ends.
 */
export function locateField(manifest: Value, field: string): Located {
  const path: (string | number)[] = [];
  let rest = /^[.[]/.test(field) ? field : `.${field}`;
  let current = manifest;
  while (rest !== '') {
    const found = firstStep(current, rest);
    if (!found) break;
    path.push(found.step);
    current = valueAt(current, [found.step]) ?? null;
    rest = rest.slice(found.length);
  }
  return { path, isWhole: rest === '' };
}

function firstStep(
  value: Value,
  text: string,
): { step: string | number; length: number } | undefined {
  if (isMap(value)) {
    const starts = (spelling: string): boolean =>
      text.startsWith(spelling) && /^$|^[.[]/.test(text.slice(spelling.length));
    for (const key of Object.keys(value).toSorted((a, b) => b.length - a.length)) {
      const spelling = [`.${key}`, `[${key}]`].find(starts);
      if (spelling) return { step: key, length: spelling.length };
    }
  }
  const [bracket, selector = ''] = /^\[((?:"(?:[^"\\]|\\.)*"|[^\]"])*)\]/.exec(text) ?? [];
  if (!isList(value) || !bracket) return undefined;
  const index = /^\d+$/.test(selector) ? Number(selector) : value.findIndex(selectedBy(selector));
  return index >= 0 && index < value.length ? { step: index, length: bracket.length } : undefined;
}

/** A key that the item lacks is one that the server gave a default. */
function selectedBy(selector: string): (item: Value) => boolean {
  const terms = [...selector.matchAll(/(\w*)=("(?:[^"\\]|\\.)*"|[^,]*)/g)];
  return (item) =>
    terms.every(([, key = '', text]) => {
      const own = key === '' ? item : valueAt(item, [key]);
      return own === undefined || JSON.stringify(own) === text;
    });
}
