import { failure, TopoplanError, warning } from '../../model/diagnostic.js';
import { Call, type Expression } from '../../model/expression.js';
import { isUrl } from '../../model/files.js';
import { isMarked, reveal } from '../../model/secret.js';
import { isMap, unknown, Unknown, type Value, type ValueMap } from '../../model/value.js';
import type { MappingContext } from '../mapping.js';
import { oncePerLowering } from '../mapping/once.js';
import { isEmpty, isLate, opened, preview } from '../written/preview.js';
import { earlyText, inside, mistyped, requireKeys, type Written } from '../written/written.js';
import { withUnknowns } from './comparison.js';
import type { DeclaredObject } from './declared-object.js';
import { manifestFileOf, type ManifestFile } from './manifest-file.js';
import { partNameOf, withDistinctParts } from './parts.js';
import { isPlain, requireSameObjects, undecided, type Outline } from './rendering.js';
import { secretVariables } from './secret-variables.js';
import { readFile } from './source-file.js';

const fileOnce = oncePerLowering<Promise<ManifestFile>>();
const warnOnce = oncePerLowering<void>();

/** The objects in a node's `file`, or in each entry of its `files` (`isList`). */
export async function objectsInFiles(
  entries: readonly Written[],
  isList: boolean,
  context: MappingContext,
): Promise<DeclaredObject[]> {
  const objects: DeclaredObject[] = [];
  for (const entry of entries) objects.push(...(await objectsInFile(entry, isList, context)));
  return withDistinctParts(objects);
}

async function objectsInFile(
  entry: Written,
  isList: boolean,
  context: MappingContext,
): Promise<DeclaredObject[]> {
  requireKeys(entry, ['resource_path', 'template_variables']);
  const source = inside(entry, 'resource_path');
  const path = earlyText(source);
  if (path === undefined) return [];
  const file = await fileOnce(context, path, async () =>
    manifestFileOf(
      await readFile(path, source, context),
      isUrl(path) ? path : context.projectPath(path),
    ),
  );
  const written = inside(entry, 'template_variables');
  const variables = isEmpty(written.value) ? {} : opened(written.value);
  const now = preview(variables);
  const lacksInput = !isPlain(now) && !isMarked(now) && !isLate(variables);
  if (!isMap(now)) {
    if (!(reveal(now).value instanceof Unknown)) throw mistyped(written, 'a map');
    if (!isLate(variables)) return [];
    const message = 'template_variables cannot come from get_attribute or get_secret as a whole.';
    const hint = 'Name each variable, and give it the function as its value.';
    throw failure('unsupported-operation', message, { ...written.locate(), hint });
  }

  const outline = lacksInput ? possibleOutline(file, now) : file.outline(now);
  if (!outline) return [];
  warnOnce(context, outline, () => outline.warnings.forEach((it) => context.warn(it)));
  const { documents } = outline;
  if (documents.length === 0 && !isPlain(now) && !lacksInput) throw undecided(source.locate());
  if (documents.length === 0) {
    context.warn(warning('no-objects', `${file.file} holds no objects.`, source.locate()));
  }
  // A rendering with the secrets that are known shows its mistakes now.
  const known = isPlain(now) || isMarked(now) ? file.manifests(now) : [];
  const hasSecret = documents.some(({ manifest }) => manifest.kind === 'Secret');
  const sensitive = hasSecret ? secretVariables(file, variables) : [];
  return documents.map((document, index) => ({
    part: partNameOf(document),
    manifest: isPlain(now) ? (known[index] ?? null) : rendering(file, outline, index, variables),
    outline: isPlain(now) ? document.manifest : withUnknowns(document.manifest),
    sensitive,
    locate: document.locate,
    key: isList && documents.length === 1 ? path : `${path}#${index}`,
  }));
}

/** An audit and a destroy go on without the objects that a missing input would decide. */
function possibleOutline(file: ManifestFile, variables: ValueMap): Outline | undefined {
  try {
    const outline = file.outline(variables);
    outline.documents.forEach(partNameOf);
    return outline;
  } catch (thrown) {
    if (thrown instanceof TopoplanError) return undefined;
    throw thrown;
  }
}

function rendering(
  file: ManifestFile,
  planned: Outline,
  index: number,
  variables: Expression,
): Call {
  const compute = ([given = null]: readonly Value[]): Value => {
    if (!isMap(given)) return unknown;
    const manifests = file.manifests(given);
    requireSameObjects(planned.documents, manifests, file.file);
    return manifests[index] ?? null;
  };
  return new Call('document', [variables], planned.documents[index]?.locate, compute);
}
