import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Lifecycle, useProvider, type HostOptions } from '../provider-host.js';

export interface LoggedCall {
  readonly pid: number;
  readonly name: string;
  /** The request's strings, among other bytes. */
  readonly text: string;
}

/** The stand-in's one resource type, for the current test. */
export async function useThing(options?: HostOptions): Promise<Lifecycle> {
  return Lifecycle.open(await useProvider('standin', options), 'standin_thing');
}

export function loggedCalls(folder: string, name?: string): LoggedCall[] {
  const lines = readFileSync(join(folder, 'calls.log'), 'utf8').trim().split('\n');
  const calls = lines.map((line) => JSON.parse(line) as LoggedCall);
  return calls.filter((call) => name === undefined || call.name === name);
}
