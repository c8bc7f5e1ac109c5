import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

/** The path of a file that is installed with topoplan. */
export function packagePath(...steps: string[]): string {
  return join(dirname(createRequire(import.meta.url).resolve('topoplan/package.json')), ...steps);
}
