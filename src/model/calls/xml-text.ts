import { pythonText } from '../python-text.js';
import { isList, isMap, type Value } from '../value.js';

/** A map in xmltodict's form as XML with no declaration: `@name` is an attribute, `#text` text. */
export function xmlText(content: Value): string {
  if (!isMap(content)) return escaped(content);
  return Object.entries(content)
    .filter(([name]) => !name.startsWith('@'))
    .flatMap(([name, value]) =>
      (isList(value) ? value : [value]).map((item) =>
        name === '#text' ? escaped(item) : element(name, item),
      ),
    )
    .join('');
}

function element(name: string, content: Value): string {
  const attributes = Object.entries(isMap(content) ? content : {})
    .filter(([key]) => key.startsWith('@'))
    .map(
      ([key, value]) => ` ${checked(key.slice(1))}="${escaped(value).replaceAll('"', '&quot;')}"`,
    );
  return `<${checked(name)}${attributes.join('')}>${xmlText(content)}</${name}>`;
}

function checked(name: string): string {
  if (/^[\p{L}_:][\p{L}\p{N}_:.-]*$/u.test(name)) return name;
  throw new Error('toxml was given a key that is no XML name');
}

function escaped(value: Value): string {
  if (value === null) return '';
  const text = typeof value === 'boolean' ? String(value) : pythonText(value);
  return text.replaceAll('&', '&amp;').replaceAll('<', '&lt;').replaceAll('>', '&gt;');
}
