import {
  failure,
  hasErrors,
  TopoplanError,
  type Diagnostic,
  type Locate,
} from '../../model/diagnostic.js';
import { isList, isMap, member, type Value, type ValueMap } from '../../model/value.js';
import { parseYamlDocuments } from '../../model/yaml.js';

export interface Document {
  readonly manifest: ValueMap;
  readonly locate: Locate;
}

/** The objects in YAML text. An empty document is none, and a list stands for its items. */
export function documentsIn(
  text: string,
  file: string,
): { documents: Document[]; warnings: Diagnostic[] } {
  const { documents, diagnostics } = parseYamlDocuments(text, file);
  if (hasErrors(diagnostics)) throw new TopoplanError(diagnostics);
  return {
    documents: documents.flatMap(({ value, locate }) =>
      objectsIn(value, (path = []) => locate(path)),
    ),
    warnings: diagnostics,
  };
}

function objectsIn(value: Value, locate: Locate): Document[] {
  if (value === null || (isMap(value) && Object.keys(value).length === 0)) return [];
  if (!isMap(value)) {
    throw failure('invalid-manifest', 'This document is not a Kubernetes object.', locate());
  }
  const kind = member(value, 'kind');
  const items = member(value, 'items') ?? (kind === 'List' ? [] : null);
  if (typeof kind !== 'string' || !kind.endsWith('List') || !isList(items)) {
    return [{ manifest: value, locate }];
  }
  return items.flatMap((item, index) =>
    objectsIn(item, (path = []) => locate(['items', index, ...path])),
  );
}
