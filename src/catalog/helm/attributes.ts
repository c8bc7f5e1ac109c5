import { Call, partOf, type Expression } from '../../model/expression.js';
import type { Path } from '../../model/path.js';
import type { Mapped, ReadResource } from '../mapping.js';

/** The plugin keeps Helm's status twice, the second time with its manifest parsed. */
export const releaseAttributes: Mapped['attributes'] = new Map([
  ['install_output', (read: ReadResource, path: Path) => read(0, ['status', ...path])],
  ['status_output', statusOutput],
  [
    'kubernetes_status',
    (read, path) =>
      partOf('lookup', new Call('helm_objects', [read(0, ['status']), read(0, ['live'])]), path),
  ],
]);

function statusOutput(read: ReadResource, path: Path): Expression {
  if (path.length > 0 && path[0] !== 'manifest') return read(0, ['status', ...path]);
  const manifest = new Call('helm_manifests', [read(0, ['status', 'manifest'])]);
  if (path.length > 0) return partOf('lookup', manifest, path.slice(1));
  return new Call('merge', [new Call('coalesce', [read(0, ['status']), {}]), { manifest }]);
}
