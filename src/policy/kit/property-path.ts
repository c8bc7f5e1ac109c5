import { formatPath, type Path } from '../../model/path.js';
import type { PropertyPath } from './types.js';

const dotted = /^[A-Za-z_][\w-]*(?:\.[A-Za-z_][\w-]*|\[(?:0|[1-9]\d{0,8})\])*$/;

/** Reads `ingress[0].port`, so that a finding can point at its line. Other text stays as it is. */
export function readProperty(property: PropertyPath): Path | string {
  if (property === '') return [];
  if (typeof property !== 'string' || !dotted.test(property)) return property;
  return (property.match(/[\w-]+/g) ?? []).map((step) => (/^\d/.test(step) ? Number(step) : step));
}

export function propertyText(property: Path | string): string {
  return typeof property === 'string' ? property : formatPath(property);
}

export function isPropertyPath(value: unknown): value is PropertyPath {
  if (!Array.isArray(value)) return typeof value === 'string';
  return value.every((step) => typeof step === 'string' || Number.isInteger(step));
}

/** For a question about a value, which text that is no path would get a false answer to. */
export function pathOf(property: PropertyPath): Path {
  const path = isPropertyPath(property) ? readProperty(property) : undefined;
  if (typeof path === 'object') return path;
  throw new TypeError(`${JSON.stringify(property)} is no path. Give a list of keys and indexes.`);
}
