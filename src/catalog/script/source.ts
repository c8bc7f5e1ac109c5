import { failure } from '../../model/diagnostic.js';
import { fold } from '../../model/evaluation.js';
import type { Operation, Topology } from '../../model/topology.js';
import { member } from '../../model/value.js';
import { operationsIn, scheduleOf } from '../sequences.js';

export type ScriptSource = { readonly path: string } | { readonly text: string };

export const scriptTask = 'script_runner.tasks.run';

/** Where a Cloudify Manager keeps the scripts of its own types. */
export const managerScripts = 'file:///opt/manager/';

/** The files that the topology's scripts are seen to fetch and do not carry, from the project's folder. */
export function fetchedPaths({ instances }: Topology): string[] {
  const paths = instances
    .flatMap((instance) => operationsIn(scheduleOf(instance)))
    .flatMap(({ operation }) => operation.task?.ctx?.leftOut ?? []);
  return [...new Set(paths)];
}

/** A script is given by the implementation, or by an input of the script plugin's own task. */
export function sourceOf({ implementation, inputs }: Operation): ScriptSource {
  if (implementation.kind === 'script') return { path: implementation.path };
  if (implementation.kind === 'inline') return { text: implementation.text };
  const path = fold(member(inputs, 'script_path') ?? null);
  const text = fold(member(inputs, 'script_source') ?? null);
  if (path && text) {
    throw failure('invalid-operation-input', 'Give script_path or script_source, and not both.');
  }
  if (typeof text === 'string' && !path) return { text };
  if (typeof path === 'string') return { path };
  throw latePathRefusal();
}

export function latePathRefusal(): Error {
  const message = 'A script whose path is not known before apply is not supported.';
  return failure('unsupported-operation', message, { hint: 'Name it in the blueprint.' });
}
