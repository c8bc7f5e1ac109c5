import type { Replayed } from '../state/replay.js';
import type { Project } from './project.js';

/** What to say of a deployment that its store has never had, as after a mistyped name. */
export function unknownDeployment(
  project: Project,
  { state, entries }: Replayed,
): string | undefined {
  if (state.revision > 0 || entries > 0) return undefined;
  return `${project.store} has no deployment "${project.deployment}".`;
}
