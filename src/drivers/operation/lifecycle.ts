import { operationOrders, type Phase } from '../../model/script-program.js';

export type { Phase };

export const phases: readonly Phase[] = ['install', 'update', 'uninstall'];

const installOrder = operationOrders.install.map((entry) => entry.replace(/[()]/g, ''));

const stopping = new Set(['validation.delete', 'monitoring.stop', 'prestop', 'stop']);

/** A relationship's operation has a key such as `establish:db_1a2b3c:source`. */
export function isRelationshipKey(key: string): boolean {
  return key.includes(':');
}

/** Whether an install runs one operation before another, whichever relationships they are for. */
export function installsBefore(key: string, other: string): boolean {
  const rank = (of: string): number => installOrder.indexOf(of.replace(/:.*/s, ''));
  return rank(key) < rank(other);
}

/**
 * Whether uninstalling leaves an operation out, given how far an install came. Cloudify does not
 * stop an instance that is configured and has not begun to start; in any other state it does all.
 */
export function isNeedless(key: string, done: readonly string[], reached: string): boolean {
  const isOnlyConfigured = done.includes('configure') && ![...done, reached].includes('start');
  return isOnlyConfigured && stopping.has(key);
}
