import { warning, type Diagnostic } from '../model/diagnostic.js';
import { groupBy } from '../model/grouping.js';
import { isList } from '../model/value.js';
import { parseYamlDocuments } from '../model/yaml.js';
import { readAnchor, type Anchor } from './emcoctl.js';
import { Field } from './field.js';
import { looksLikeIntent } from './intent.js';
import { blameTemplate } from './templates.js';

export interface SourceFile {
  readonly file: string;
  readonly text: string;
}

/** One of emcoctl's kinds, a list of clusters, a plain app intent, or none that can be told. */
export type Document = (Anchor | { readonly kind: 'clusters' | 'intent' | 'unknown' }) & {
  readonly field: Field;
  /** What a message calls it. */
  readonly collection: string;
};

/** A list counts as a document an item, since JSON has no other way to hold several. */
export function readDocuments({ file, text }: SourceFile, diagnostics: Diagnostic[]): Document[] {
  const parsed = parseYamlDocuments(text, file);
  for (const found of parsed.diagnostics) {
    diagnostics.push(found.code === 'invalid-yaml' ? blameTemplate(found, text, file) : found);
  }
  return parsed.documents
    .filter(({ value }) => value !== null)
    .flatMap(({ value, locate }) => {
      const root = new Field(value, { file, locate, diagnostics });
      const items = isList(value) ? root.items().map(classify) : [];
      return items.some(({ kind }) => kind !== 'unknown') ? items : [classify(root)];
    });
}

function classify(field: Field): Document {
  if (field.has('resourceContext')) return { ...readAnchor(field), field };
  if (field.has('clusters')) return { kind: 'clusters', collection: 'clusters', field };
  return { kind: looksLikeIntent(field) ? 'intent' : 'unknown', collection: 'intents', field };
}

const mostLinesNamed = 6;

/** One warning for all of a file's unused documents. */
export function unusedWarning(file: string, unused: readonly Document[]): Diagnostic {
  const collections = groupBy(unused, ({ collection }) => collection);
  const listed = [...collections].map(([collection, all]) => {
    const lines = all.slice(0, mostLinesNamed).map(({ field }) => field.locate()?.line);
    const more = all.length > lines.length ? ` and ${all.length - lines.length} more` : '';
    return `${collection} (${lines.length > 1 ? 'lines' : 'line'} ${lines.join(', ')}${more})`;
  });
  const subject = unused.length === 1 ? '1 document was' : `${unused.length} documents were`;
  return warning('unused-documents', `${subject} not used: ${listed.join(', ')}.`, {
    file,
    hint: 'A fleet gives clusters and labels, and a placement its active app intents.',
  });
}
