import { failure } from '../../model/diagnostic.js';
import type { MappingContext } from '../mapping.js';
import { filePath } from '../mapping/paths.js';
import type { Written } from '../written/written.js';

/** The text of a file that `source` names. */
export async function readFile(
  path: string,
  source: Written,
  context: MappingContext,
): Promise<string> {
  const text = await context.files.read(filePath(path));
  if (text !== undefined) return text;
  const hint = "A relative path starts at the main blueprint's folder.";
  throw failure('missing-file', `There is no file ${path}.`, { ...source.locate(), hint });
}
