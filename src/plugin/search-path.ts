import { constants } from 'node:fs';
import { access, stat } from 'node:fs/promises';
import { delimiter, resolve } from 'node:path';

/** The first executable file of this name on `PATH`, whose relative entries start at `directory`. */
export async function findOnPath(
  name: string,
  environment: Readonly<Record<string, string | undefined>>,
  directory: string,
): Promise<string | undefined> {
  for (const folder of (environment['PATH'] ?? '').split(delimiter).filter(Boolean)) {
    const file = resolve(directory, folder, name);
    const mayRun = await access(file, constants.X_OK).then(
      () => true,
      () => false,
    );
    if (mayRun && (await stat(file)).isFile()) return file;
  }
  return undefined;
}
