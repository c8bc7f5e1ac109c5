import { failure } from '../../model/diagnostic.js';
import type { ResourceObject } from '../../model/driver.js';
import { membersAt } from './fields.js';
import { notesOf, parallelismOf } from './record.js';
import type { Stage } from './session.js';
import type { Place } from './settings.js';

/**
 * Refreshes a module's state. Objects that are looked for in another place than before seem gone, so
 * that must not count: null has the engine ask where the module was made.
 */
export async function readModule(
  stage: Stage,
  prior: ResourceObject,
  here: Place,
): Promise<ResourceObject | null> {
  const { workspace, variables } = stage;
  const args = ['apply', '-refresh-only', '-auto-approve', '-json', ...variables];
  await workspace.must([...args, ...parallelismOf(prior.inputs)], 'module-failed');
  const { state, place = here } = notesOf(prior);
  if (workspace.state.text === state) return prior;
  const found = await stage.object();
  const left = membersAt(found.value, 'objects');
  const [lost] = Object.keys(membersAt(prior.value, 'objects')).filter(
    (it) => !Object.hasOwn(left, it),
  );
  if (lost === undefined) return found;
  if (place.declared !== here.declared) return null;
  if (place.ambient === here.ambient) return found;
  throw failure(
    'place-changed',
    `${lost} is not found, and this shell names another region, profile or project than the last apply's did.`,
    {
      hint: 'Switch back. If it really is gone, plan once from the shell of that apply.',
    },
  );
}
