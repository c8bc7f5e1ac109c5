import { failure } from '../../model/diagnostic.js';
import { formatPath, type Path } from '../../model/path.js';
import type { Instance } from '../../model/topology.js';

/** Refuses a path in `ignore_changes` that leads to none of a resource's inputs. */
export function unignorable({ locate }: Instance, path: Path, hint: string): Error {
  const message = `Ignoring changes to ${formatPath(path)} is not supported.`;
  return failure('unsupported-operation', message, {
    ...locate(['lifecycle', 'ignore_changes']),
    hint,
  });
}
