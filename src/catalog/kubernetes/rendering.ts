import {
  diagnosticsOf,
  failure,
  TopoplanError,
  type DiagnosticDetails,
} from '../../model/diagnostic.js';
import { sameValue } from '../../model/equality.js';
import type { Render } from '../../model/jinja.js';
import { marksIn } from '../../model/jinja/marks.js';
import { trialOf, type Trial } from '../../model/jinja/trial.js';
import { valueAt } from '../../model/path.js';
import { conceal, isKnown, isMarked, reveal } from '../../model/secret.js';
import { unknown, type Value, type ValueMap } from '../../model/value.js';
import { settled } from './comparison.js';
import { documentsIn, type Document } from './documents.js';

/** A file of manifests. */
export interface Template {
  readonly text: string;
  readonly file: string;
  readonly render: Render;
}

/** The documents as far as they rest on no secret and no unknown, with marks for the rest. */
export interface Outline extends ReturnType<typeof documentsIn> {
  readonly omitted: Trial['omitted'];
}

const identity = [['apiVersion'], ['kind'], ['metadata', 'name'], ['metadata', 'namespace']];
const startsDocument = /^(?:---|kind:|apiVersion:|metadata:| {1,2}namespace:)/m;

export function isPlain(variables: Value): boolean {
  return isKnown(variables) && !isMarked(variables);
}

/** Refuses a file in which a marked value decides what objects there are. */
export function outlineOf(template: Template, variables: ValueMap): Outline {
  const { file } = template;
  if (isPlain(variables)) return { ...documentsIn(textOf(template, variables), file), omitted: [] };
  const trial = trialOf(template.text, variables, 'marked');
  const deciding = trial.omitted.find(({ source }) => startsDocument.test(source));
  if (deciding) throw undecided({ file, line: deciding.line, column: 1 });
  const text = textOf({ ...template, text: trial.template }, trial.variables);
  try {
    return { documents: documentsIn(text, file).documents, warnings: [], omitted: trial.omitted };
  } catch (thrown) {
    const hint =
      'If a late or secret variable brings YAML of its own, make it the whole value of a key.';
    throw new TopoplanError(diagnosticsOf(thrown).map((found) => ({ hint, ...found })));
  }
}

/** Jinja drops the last line break, which a block of text at the end of the file needs. */
function textOf({ text, file, render }: Template, variables: ValueMap): string {
  return render(text, variables, file) + (text.endsWith('\n') ? '\n' : '');
}

export function undecided(details: DiagnosticDetails | undefined): TopoplanError {
  const message = 'Which objects this file holds must not depend on a secret or on an attribute.';
  const hint = 'Decide that by a plain input, or move each such object to a node of its own.';
  return failure('undecided-objects', message, { ...details, hint });
}

/**
 * The manifests for variables that may be secret or unknown. Whatever differs from the outline,
 * which is made without the secrets, is secret. Whatever rests on an unknown is unknown.
 */
export function manifestsOf(template: Template, variables: ValueMap): ValueMap[] {
  const outline = outlineOf(template, variables);
  if (isPlain(variables)) return outline.documents.map(({ manifest }) => manifest);
  const trial = trialOf(template.text, variables, 'kept');
  const documents = secretDocuments(template, trial);
  requireSameObjects(
    outline.documents,
    documents.map(({ manifest }) => manifest),
    template.file,
  );
  const pending = isMarked(variables) ? conceal(unknown) : unknown;
  const rest = trial.omitted.length > 0 ? pending : undefined;
  return documents.map(({ manifest }, index) =>
    settled(manifest, outline.documents[index]?.manifest ?? {}, rest),
  );
}

/** The YAML reader's messages may quote a key, which here may be a secret. */
function secretDocuments(template: Template, trial: Trial): Document[] {
  const text = textOf({ ...template, text: trial.template }, trial.variables);
  try {
    return documentsIn(text, template.file).documents;
  } catch (thrown) {
    const [{ line, column } = {}] = diagnosticsOf(thrown);
    const message = 'With its secret variables filled in, this is not a valid manifest.';
    const hint = 'Write {{ name | tojson }} to quote a value for YAML.';
    throw failure('invalid-manifest', message, { file: template.file, line, column, hint });
  }
}

/** A value can bring YAML of its own, and so other objects than were planned for. */
export function requireSameObjects(
  outline: readonly Document[],
  manifests: readonly Value[],
  file: string,
): void {
  const differs = ({ manifest }: Document, index: number): boolean =>
    identity.some((path) => {
      const [planned = null, found = null] = [manifest, manifests[index] ?? null].map((it) =>
        valueAt(it, path),
      );
      return marksIn(planned) === '' && !sameValue(planned, reveal(found).value);
    });
  const changed = outline.find(differs);
  if (changed || outline.length !== manifests.length)
    throw undecided(changed?.locate() ?? { file });
}
