import { Call, partOf, type Expression } from '../../model/expression.js';
import type { Path } from '../../model/path.js';
import type { Instance } from '../../model/topology.js';
import type { Mapped, ReadResource } from '../mapping.js';

/** Cloudify's plugin keys a release's objects by their templates, which state does not hold. */
const templateKey = /[/_]templates[/_]/;

export function releaseAttributes({ address, locate }: Instance): Mapped['attributes'] {
  const objectAt = (objects: Expression, path: Path): Expression => {
    if (!templateKey.test(String(path[0]))) return partOf('lookup', objects, path);
    const message = `The objects of "${address.node}" are under Kind/name, not under their templates.`;
    return new Call('required', [null, message], () => locate([]));
  };
  const output = (read: ReadResource, path: Path): Expression => {
    const [field, ...rest] = path;
    if (field === 'manifest') return objectAt(read(0, ['objects']), rest);
    if (field !== undefined) return read(0, ['status', ...path]);
    const status = new Call('coalesce', [read(0, ['status']), {}]);
    return new Call('merge', [status, { manifest: read(0, ['objects']) }]);
  };
  const liveObjects = (read: ReadResource, path: Path): Expression =>
    objectAt(new Call('kubernetes_objects', [read(0, ['live'])]), path);
  return new Map([
    ['install_output', output],
    ['status_output', output],
    ['kubernetes_status', liveObjects],
  ]);
}
