import { member, type ValueMap } from '../../../model/value.js';
import { numberAt, plainAt, textAt } from '../objects/fields.js';
import { readFlags, type Flags } from './flags.js';

export interface ReleaseName {
  readonly name: string;
  readonly namespace: string;
}

/** As Cloudify's Release node has it, in seconds. */
const defaultTimeout = 900;

/** Of validated inputs or a value, once these two are known. */
export function releaseNameOf(map: ValueMap): ReleaseName {
  return { name: textAt(map, 'name') ?? '', namespace: textAt(map, 'namespace') ?? 'default' };
}

export function describeRelease({ name, namespace }: ReleaseName): string {
  return `release "${name}" in namespace "${namespace}"`;
}

export function flagsOf(inputs: ValueMap): Flags {
  return readFlags(member(inputs, 'flags') ?? null);
}

export function timeoutOf(inputs: ValueMap): number {
  return numberAt(inputs, 'timeout') ?? defaultTimeout;
}

export function isLocal(inputs: ValueMap): boolean {
  return Object.hasOwn(inputs, 'chart_files') || plainAt(inputs, 'is_local') === true;
}

/** An import knows no more than the name, until the next apply. */
export function isImported(inputs: ValueMap): boolean {
  return !Object.hasOwn(inputs, 'chart');
}
