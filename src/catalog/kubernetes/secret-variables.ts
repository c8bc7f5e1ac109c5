import { TopoplanError } from '../../model/diagnostic.js';
import {
  isExpressionList,
  isExpressionMap,
  termsOf,
  type Expression,
} from '../../model/expression.js';
import { marksIn, secretMark } from '../../model/jinja/marks.js';
import { withValueAt, type Path } from '../../model/path.js';
import { conceal } from '../../model/secret.js';
import { isMap, mapChildren, Secret, unknown, type Value } from '../../model/value.js';
import { secretDataOf } from './definition.js';
import type { ManifestFile } from './manifest-file.js';
import { opened, preview } from '../written/preview.js';

/** The inputs and attributes among a file's variables that it prints into the data of a Secret. */
export function secretVariables(file: ManifestFile, variables: Expression): Expression[] {
  const others = secretsAsUnknowns(preview(variables));
  const reachesData = (path: Path): boolean => {
    const probe = withValueAt(others, path, conceal(unknown));
    try {
      const documents = isMap(probe) ? file.outline(probe).documents : [];
      const data = documents.flatMap(({ manifest }) => secretDataOf(manifest));
      return marksIn(preview(data)).includes(secretMark);
    } catch (thrown) {
      // This variable decides what objects there are, which a secret cannot.
      if (thrown instanceof TopoplanError) return false;
      throw thrown;
    }
  };
  return leavesOf(variables, [])
    .filter(({ leaf, path }) => termsOf(leaf).length > 0 && reachesData(path))
    .map(({ leaf }) => leaf);
}

function secretsAsUnknowns(value: Value): Value {
  return value instanceof Secret ? unknown : mapChildren(value, secretsAsUnknowns);
}

function leavesOf(expression: Expression, path: Path): { leaf: Expression; path: Path }[] {
  const leaf = opened(expression);
  if (isExpressionList(leaf))
    return leaf.flatMap((item, index) => leavesOf(item, [...path, index]));
  if (!isExpressionMap(leaf)) return [{ leaf, path }];
  return Object.entries(leaf).flatMap(([key, item]) => leavesOf(item, [...path, key]));
}
