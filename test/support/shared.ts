import { existsSync } from 'node:fs';
import { join } from 'node:path';

/** Specifications and conformance files, which live beside the checkout and not in it. */
export const sharedFolder = join(import.meta.dirname, '..', '..', '..', 'shared');

export const hasShared = existsSync(join(sharedFolder, 'specs'));

export function sayIfAbsent(what: string): void {
  if (!hasShared) process.stderr.write(`Skipped ${what}: there is no ../shared folder.\n`);
}
