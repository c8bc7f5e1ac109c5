import type { ResourceAddress } from '../model/address.js';
import { warning, type Diagnostic } from '../model/diagnostic.js';
import type { Run } from './run.js';

export const clusterIsUnreachable = 'its cluster is unreachable';

/**
 * If the only trouble is that a resource's cluster cannot be asked, warns of that once for the
 * cluster, and gives the reason for which the resource is deferred.
 */
export function deferralFor(
  run: Run,
  { instance: { cluster } }: ResourceAddress,
  diagnostics: readonly Diagnostic[],
): string | undefined {
  const errors = diagnostics.filter(({ severity }) => severity === 'error');
  const [first] = errors;
  if (!first || errors.some(({ code }) => code !== 'unreachable')) return undefined;
  const hint =
    'What lives there is kept in state, and left for the next run. If the cluster is gone for ' +
    `good, forget it with "topoplan state rm ${cluster ?? 'NODE...'}".`;
  run.emit({
    kind: 'diagnostic',
    diagnostic: warning('unreachable', first.message, { address: cluster, hint }),
  });
  return clusterIsUnreachable;
}
