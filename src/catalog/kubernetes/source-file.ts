import { posix } from 'node:path';
import { failure } from '../../model/diagnostic.js';
import { isUrl } from '../../model/files.js';
import type { MappingContext } from '../mapping.js';
import type { Written } from '../written/written.js';

/** The text of a file that `source` names. */
export async function readFile(
  path: string,
  source: Written,
  context: MappingContext,
): Promise<string> {
  const text = await context.files.read(isUrl(path) ? path : posix.normalize(path));
  if (text !== undefined) return text;
  const hint = "A relative path starts at the main blueprint's folder.";
  throw failure('missing-file', `There is no file ${path}.`, { ...source.locate(), hint });
}
