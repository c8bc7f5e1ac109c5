import { failure } from './diagnostic.js';
import type { PureFunction } from './expression.js';
import { jsonIn } from './json.js';
import { valueAt } from './path.js';
import { pythonJson } from './python-json.js';
import { pythonText } from './python-text.js';
import { pythonYaml } from './python-yaml.js';
import { lift } from './secret.js';
import { childrenOf, describeKind, isList, isMap, meaningOf, type Value } from './value.js';

/** What the attributes of the utility types, and reading a secret that a node writes, come to. */
export const utilityFunctions = Object.entries<PureFunction>({
  cloud_config: cloudConfig,
  python_json: ([value = null]) => pythonJson(value),
  json_or_text: ([text = null]) => jsonIn(text) ?? text,
  secret_json: ([text = null, name = null]) => (text === null ? null : secretJson(text, name)),
  unwritten_secret: unwrittenSecret,
}).map(([name, compute]) => [name, (args: readonly Value[]) => lift(args, compute)] as const);

/** A secret's text, read as JSON. */
export function secretJson(text: Value, name: Value): Value {
  const value = jsonIn(text);
  if (value !== undefined) return value;
  throw failure('invalid-secret', `Secret "${pythonText(name)}" has no keys: it is not JSON.`);
}

/** `cloud_config(settings, header, inBase64)`. */
function cloudConfig([settings = null, header = null, inBase64 = null]: readonly Value[]): Value {
  if (!isMap(settings)) {
    const message = `resource_config must be a map, not ${describeKind(settings)}.`;
    throw failure('invalid-property', message);
  }
  if (childrenOf(settings['write_files'] ?? null).some(namesFile)) {
    const message = 'A file of the blueprint cannot be named by get_attribute or get_secret.';
    throw failure('unsupported-operation', message, {
      hint: 'Write the entry of write_files out.',
    });
  }
  const text = (header ? `${pythonText(header)}\n` : '') + pythonYaml(settings);
  return meaningOf(inBase64) ? Buffer.from(text).toString('base64') : text;
}

/** The catalog puts the text in place of each such name that it can see. */
function namesFile(entry: Value): boolean {
  return valueAt(entry, ['content', 'resource_type']) === 'file_resource';
}

/** `unwritten_secret(name, written)` is the name, unless it is among those that nodes write. */
function unwrittenSecret([name = null, written = null]: readonly Value[]): Value {
  if (!isList(written) || !written.includes(pythonText(name))) return name;
  const message = 'The name of this secret is known only at apply, and is one that a node writes.';
  throw failure('unordered-secret', message, {
    hint: "Spell the name as that node does, or read the node's attribute.",
  });
}
