import { decimalText } from '../../../model/number.js';
import { reveal } from '../../../model/secret.js';
import { childrenOf, ExactNumber, redactedText, Secret, type Value } from '../../../model/value.js';
import { goQuote } from './set-order.js';

/** Shorter text turns up by chance, so it is taken out only where it stands in quotes. */
const shortestBareSecret = 4;

/**
 * Takes the secrets of these values out of a provider's text. Only the driver knows that a plain
 * value was given to a sensitive attribute, and providers like to quote what they reject.
 */
export function redact(text: string, values: readonly Value[]): string {
  const found = values
    .flatMap(secretsOf)
    .flatMap(spellings)
    .filter((spelling) => text.includes(spelling))
    .sort((a, b) => b.length - a.length);
  const hide = (part: string, index: number): string => {
    const secret = found[index];
    if (secret === undefined) return part;
    const between = part.split(secret);
    return between.map((rest) => hide(rest, index + 1)).join(redactedText);
  };
  return hide(text, 0);
}

function secretsOf(value: Value): string[] {
  if (value instanceof Secret) return textsOf(reveal(value).value);
  return childrenOf(value).flatMap(secretsOf);
}

function textsOf(value: Value): string[] {
  if (typeof value === 'string') return value === '' ? [] : [value];
  if (typeof value === 'number' || value instanceof ExactNumber) return [decimalText(value)];
  return childrenOf(value).flatMap(textsOf);
}

function spellings(secret: string): string[] {
  const quoted = goQuote(secret);
  if (secret.length < shortestBareSecret) return [quoted];
  const lines = secret.split('\n').map((line) => line.trim());
  const all = [secret, quoted.slice(1, -1), ...lines];
  return [...new Set(all)].filter((spelling) => spelling.length >= shortestBareSecret);
}
