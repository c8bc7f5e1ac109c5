import { error, TopoplanError, type Diagnostic } from '../../../model/diagnostic.js';
import { valueAt, type Path } from '../../../model/path.js';
import { pythonJson } from '../../../model/python-json.js';
import { pythonText } from '../../../model/python-text.js';
import { conceal, isKnown, isMarked } from '../../../model/secret.js';
import {
  isList,
  isMap,
  mapChildren,
  mapOf,
  member,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { listAt, plainAt, textAt } from '../objects/fields.js';
import { parseAssignments, type Assignment, type Syntax } from './assignments.js';
import { parseDocuments } from './documents.js';
import { valueFlags } from './flags.js';
import { assign, overlayOf, retype } from './overlay.js';

export interface Values extends ValueArguments {
  /** What the chart is given, each leaf concealed that came from a secret. */
  readonly merged: ValueMap;
}

export interface ValueArguments {
  /** The texts of the values files: the user's own, and then one with what is set. */
  readonly files: readonly string[];
  /** Integers are set again, since a file gives a template only floats. They hold no secret. */
  readonly args: readonly string[];
}

interface Setting {
  readonly syntax: Syntax;
  readonly text: string;
  readonly source: Path;
}

/** Works out the values from the parts of the inputs that are known. */
export function readValues(inputs: ValueMap): Values {
  const problems: Diagnostic[] = [];
  const mark = (value: Value, source: Path): Value =>
    isMarked(valueAt(inputs, source) ?? null) ? concealLeaves(value) : value;

  const texts = listAt(inputs, 'values').map((text) => textAt(text) ?? '');
  let merged: Value = {};
  for (const [index, text] of texts.entries()) {
    const { documents, problem } = parseDocuments(text);
    const reason = problem ?? (documents.every(isMap) ? undefined : 'it does not hold a map');
    const path = ['values', index];
    if (reason) problems.push(invalid(`This values file cannot be read: ${reason}`, path));
    for (const document of documents) merged = merge(merged, mark(document, path));
  }

  const assigned: (Assignment & { syntax: Syntax })[] = [];
  for (const { syntax, text, source } of settingsOf(inputs)) {
    try {
      for (const { path, value } of parseAssignments(text, syntax)) {
        merged = assign(merged, path, (before) => merge(before, mark(value, source)));
        assigned.push({ path, value, syntax });
      }
    } catch (thrown) {
      if (!(thrown instanceof SyntaxError)) throw thrown;
      problems.push(invalid(`Helm cannot set this value: ${thrown.message}.`, source));
    }
  }
  if (problems.length > 0) throw new TopoplanError(problems);
  const values = isMap(merged) ? merged : {};
  const args = assigned
    .filter(({ syntax }) => syntax === 'set')
    .flatMap((it) => retype(values, it));
  const overlay = overlayOf(
    values,
    assigned.map(({ path }) => path),
  );
  return { merged: values, files: [...texts, overlay], args };
}

function invalid(message: string, path: Path): Diagnostic {
  return error('invalid-helm-value', message, { path });
}

function settingsOf(inputs: ValueMap): Setting[] {
  const flags = listAt(inputs, 'flags').flatMap((flag, index) => {
    const syntax = valueFlags.find((name) => name === textAt(flag, 'name'));
    const text = textAt(flag, 'value');
    return syntax && text !== undefined ? [{ syntax, text, source: ['flags', index] }] : [];
  });
  const sets = listAt(inputs, 'set').flatMap((item, index) =>
    isKnown(item) ? [{ ...asCloudifySets(item), source: ['set', index] }] : [],
  );
  const rank = ({ syntax }: Setting): number => valueFlags.indexOf(syntax);
  return [...flags, ...sets].toSorted((a, b) => rank(a) - rank(b));
}

/**
 * Cloudify's plugin writes a command line for a shell, which takes quotes and doubled backslashes
 * out of the name. It quotes the value as Python does, so that a backslash there is a backslash.
 */
function asCloudifySets(item: Value): Omit<Setting, 'source'> {
  const name = (textAt(item, 'name') ?? '').replace(/["']/g, '').replaceAll('\\\\', '\\');
  const value = plainAt(item, 'value');
  if (isList(value) || isMap(value)) {
    return { syntax: 'set-json', text: `${name}=${pythonJson(value)}` };
  }
  const text = value === null ? 'null' : pythonText(value).replace(/\\(?!,)/g, '\\\\');
  return { syntax: 'set', text: `${name}=${text}` };
}

function concealLeaves(value: Value): Value {
  return isList(value) || isMap(value) ? mapChildren(value, concealLeaves) : conceal(value);
}

function merge(base: Value, other: Value): Value {
  if (!isMap(base) || !isMap(other)) return other;
  const changed = Object.entries(other).map(
    ([key, value]) => [key, merge(member(base, key) ?? null, value)] as const,
  );
  return mapOf([...Object.entries(base), ...changed]);
}
