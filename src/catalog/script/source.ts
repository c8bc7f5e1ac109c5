import { fold } from '../../model/evaluation.js';
import type { Operation, Topology } from '../../model/topology.js';
import { member } from '../../model/value.js';
import { operationsIn, scheduleOf } from '../sequences.js';

export const scriptTask = 'script_runner.tasks.run';

/** Where a Cloudify Manager keeps the scripts of its own types. */
export const managerScripts = 'file:///opt/manager/';

const fetchCall =
  /\bctx\s+(?:download|get)[-_]resource\s+(?:"([^"$`\n]+)"|'([^'\n]+)'|([\w./-]+)(?![^\s)`;|&>]))/g;

/** The files that the topology's scripts fetch with `ctx`, where a script spells the path out. */
export function fetchedPaths({ instances }: Topology): string[] {
  const texts = instances
    .flatMap((instance) => operationsIn(scheduleOf(instance)))
    .flatMap(({ operation }) => operation.task?.text ?? []);
  const calls = [...new Set(texts)].flatMap((text) => [...text.matchAll(fetchCall)]);
  return [...new Set(calls.flatMap(([, double, single, bare]) => double ?? single ?? bare ?? []))];
}

/** A script is named by the implementation, or by an input of the script plugin's own task. */
export function scriptPathOf({ implementation, inputs }: Operation): string | undefined {
  if (implementation.kind === 'script') return implementation.path;
  const isRunner = implementation.kind === 'plugin' && implementation.task === scriptTask;
  const path = isRunner ? fold(member(inputs, 'script_path') ?? null) : undefined;
  return typeof path === 'string' ? path : undefined;
}
