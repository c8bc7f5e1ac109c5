import { failure } from '../../../model/diagnostic.js';
import type { ApiServer } from '../connection/api-server.js';
import { textAt } from '../objects/fields.js';
import { describeRelease, type ReleaseName } from './inputs.js';
import { membersOf } from './members.js';
import type { Revision } from './storage.js';

/**
 * Helm deletes nothing of a release if the cluster lacks the kind of one member. It does not say
 * why, and by then it has run the hooks and left a state from which it cannot upgrade.
 */
export async function requireServedKinds(
  server: ApiServer,
  revision: Revision,
  release: ReleaseName,
): Promise<void> {
  const isServed = new Map<string, boolean>();
  for (const { manifest } of membersOf(revision)) {
    const policy = textAt(manifest, 'metadata', 'annotations', 'helm.sh/resource-policy');
    const [apiVersion = '', kind = ''] = [textAt(manifest, 'apiVersion'), textAt(manifest, 'kind')];
    const name = `${kind} (${apiVersion})`;
    if (policy?.trim().toLowerCase() === 'keep' || isServed.has(name)) continue;
    const isFirst = isServed.size === 0;
    isServed.set(name, (await server.findKind(apiVersion, kind, isFirst)) !== undefined);
  }
  const lost = [...isServed.keys()].filter((name) => !isServed.get(name));
  if (lost.length === 0) return;
  const records = `kubectl delete secret --namespace ${release.namespace} --selector owner=helm,name=${release.name}`;
  throw failure(
    'kind-not-served',
    `Helm cannot uninstall the ${describeRelease(release)}: the cluster no longer serves ${lost.join(', ')}.`,
    {
      hint: `Put the CustomResourceDefinition back, and try again. Or delete the release's other objects yourself, and then run "${records}".`,
    },
  );
}
