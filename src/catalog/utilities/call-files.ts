import { textOf } from '../../model/calls/fields.js';
import { error, failure, TopoplanError } from '../../model/diagnostic.js';
import { fold } from '../../model/evaluation.js';
import { isConstant, type ExpressionMap } from '../../model/expression.js';
import type { Files } from '../../model/files.js';
import { rendererFor } from '../../model/jinja.js';
import { reveal } from '../../model/secret.js';
import { member } from '../../model/value.js';
import { filePath } from '../mapping/paths.js';
import { notInSight } from './call-options.js';

/** The name of one of the blueprint's files. */
export function fileNameIn(options: ExpressionMap, name: string): string {
  const folded = fold(member(options, name) ?? null);
  if (!isConstant(folded)) throw notInSight(`The file that "${name}" names`);
  return textOf(reveal(folded).value);
}

/** With LF line ends, so that a checkout on Windows plans nothing. */
export async function readTemplate(name: string, files: Files): Promise<string> {
  const text = await files.read(filePath(name));
  if (text === undefined) throw failure('missing-file', `The template ${name} does not exist.`);
  return text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n');
}

/** In base64. */
export async function readBytes(name: string, files: Files): Promise<string> {
  const bytes = member((await files.readTree(filePath(name))) ?? {}, '');
  if (bytes === undefined) throw failure('missing-file', `The file ${name} does not exist.`);
  return bytes;
}

/** Compiles a template and runs none of it. The lines of a part of a file are not the file's. */
export async function checkSyntax(text: string, file: string, isPart = false): Promise<void> {
  const render = await rendererFor(text);
  try {
    render(`{% if false %}${text}{% endif %}`, {}, file);
  } catch (thrown) {
    if (!isPart || !(thrown instanceof TopoplanError)) throw thrown;
    const placed = thrown.diagnostics.map(({ code, message }) =>
      error(code, `${file}: ${message}`),
    );
    throw new TopoplanError(placed);
  }
}
