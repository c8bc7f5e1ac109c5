import { redactedText, type Value } from '../model/value.js';
import { keyText, prefixed, valueLines } from './value-text.js';

export function outputsText(
  outputs: { readonly [name: string]: { readonly value: Value } },
  indent = '',
): string {
  return Object.entries(outputs)
    .flatMap(([name, { value }]) =>
      prefixed(`${keyText(name)}: `, value === redactedText ? [value] : valueLines(value)),
    )
    .map((line) => `${indent}${line}\n`)
    .join('');
}
