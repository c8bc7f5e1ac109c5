import { systemCodeOf } from './diagnostic.js';

const leadsNowhere = new Set(['ENOENT', 'ENOTDIR', 'ENAMETOOLONG']);

/** Gives undefined in place of the error for a path that leads nowhere. */
export async function unlessAbsent<T>(access: Promise<T>): Promise<T | undefined> {
  try {
    return await access;
  } catch (thrown) {
    if (leadsNowhere.has(systemCodeOf(thrown) ?? '')) return undefined;
    throw thrown;
  }
}
