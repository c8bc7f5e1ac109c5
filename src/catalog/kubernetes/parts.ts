import { failure } from '../../model/diagnostic.js';
import { marksIn } from '../../model/jinja/marks.js';
import { valueAt } from '../../model/path.js';
import type { Document } from './documents.js';
import type { DeclaredObject } from './declared-object.js';
import { undecided } from './rendering.js';

/** `Kind/name` or `Kind/namespace/name`, with `#` in the place of what is late or secret. */
export function partNameOf({ manifest, locate }: Document): string {
  const text = (...path: string[]): string => {
    const value = valueAt(manifest, path);
    if (typeof value === 'string' && value !== '') return value;
    throw failure(
      'invalid-manifest',
      `This document has no ${path.join('.')} as text.`,
      locate(path),
    );
  };
  const [kind] = [text('kind'), text('apiVersion')];
  if (marksIn(kind)) throw undecided(locate(['kind']));
  const hasNamespace = Boolean(valueAt(manifest, ['metadata', 'namespace']));
  const namespace = hasNamespace ? text('metadata', 'namespace') : '';
  const name = text('metadata', 'name');
  const names = marksIn(name) ? ['#'] : [marksIn(namespace) ? '#' : namespace, name];
  return [kind, ...names].filter((it) => it !== '').join('/');
}

/** A `#` gets the object's position among those that are otherwise alike. */
export function withDistinctParts(objects: readonly DeclaredObject[]): DeclaredObject[] {
  const counts = new Map<string, number>();
  return objects.map((object) => {
    const { part, locate } = object;
    const position = counts.get(part) ?? 0;
    counts.set(part, position + 1);
    if (part.includes('#')) return { ...object, part: part.replace('#', `#${position}`) };
    if (position === 0) return object;
    const hint = 'Remove one, or move it to a node of its own.';
    throw failure('duplicate-object', `This node declares ${part} twice.`, { ...locate(), hint });
  });
}
