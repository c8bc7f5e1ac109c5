import { failure } from '../../../model/diagnostic.js';
import { pythonText } from '../../../model/python-text.js';
import { isList, type Value } from '../../../model/value.js';

const piece = /([ \t\r\n]+)|\\([^])|'([^']*)'|"((?:\\[^]|[^"\\])*)"|([^'"\\])|[^]/g;

/** A list as it is, or text as Python's `shlex.split` divides it for Docker's client. */
export function commandWords(command: Value = null): string[] {
  if (command === null) return [];
  if (isList(command)) return command.map(pythonText);
  const words: string[] = [];
  let isInWord = false;
  for (const [, gap, escaped, single, double, plain] of pythonText(command).matchAll(piece)) {
    const text = escaped ?? single ?? double?.replace(/\\(["\\])/g, '$1') ?? plain;
    if (gap === undefined && text === undefined) {
      throw failure('invalid-property', 'The command ends inside a quotation or an escape.');
    }
    if (text !== undefined) words.push((isInWord ? (words.pop() ?? '') : '') + text);
    isInWord = text !== undefined;
  }
  return words;
}
