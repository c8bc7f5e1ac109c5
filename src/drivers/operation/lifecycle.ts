import { operationOf, operationOrders, type Phase } from '../../model/script-program.js';

export const phases: readonly Phase[] = ['install', 'update', 'uninstall'];

const withoutBrackets = (entry: string): string => entry.replace(/[()]/g, '');
const installOrder = operationOrders.install.map(withoutBrackets);
const uninstallOrder = operationOrders.uninstall.map(withoutBrackets);

const stopping = new Set(uninstallOrder.slice(0, uninstallOrder.indexOf('unlink')));

/** The operations around these are no way to update a node by themselves. */
export function canUpdate(keys: readonly string[]): boolean {
  return ['update', 'update_config', 'update_apply'].some((key) => keys.includes(key));
}

export function uninstalls(key: string): boolean {
  return uninstallOrder.includes(operationOf(key));
}

/** Whether an install runs one operation before another, whichever relationships they are for. */
export function installsBefore(key: string, other: string): boolean {
  const rank = (of: string): number => installOrder.indexOf(operationOf(of));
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
