import { decimalText, numberOf } from '../../../model/number.js';
import { secretTexts } from '../../../model/redaction.js';
import { conceal, reveal } from '../../../model/secret.js';
import { ExactNumber, mapChildren, meaningOf, Secret, type Value } from '../../../model/value.js';
import { formatAssigned } from './assignments.js';
import { overlayOf } from './overlay.js';
import type { ValueArguments, Values } from './values.js';

/** The same values with each secret text and number changed. Undefined if there is none. */
export function withDecoys(values: Values): ValueArguments | undefined {
  if (secretTexts(values.merged).length === 0) return undefined;
  const { paths } = reveal(values.merged);
  const retyping = new Set(paths.map((path) => `--set=${formatAssigned(path)}`));
  return {
    files: [...values.files, overlayOf(changeSecrets(values.merged), paths)],
    args: values.args.filter((arg) => !retyping.has(arg.slice(0, arg.lastIndexOf('=')))),
  };
}

function changeSecrets(value: Value): Value {
  if (!(value instanceof Secret)) return mapChildren(value, changeSecrets);
  return conceal(decoyOf(reveal(value).value));
}

/** It has the form of the secret, so that a chart which checks or decodes that still renders. */
function decoyOf(secret: Value): Value {
  const meaning = meaningOf(secret);
  if (typeof meaning === 'number' || meaning instanceof ExactNumber) {
    return numberOf(shift(decimalText(meaning))) ?? 1;
  }
  if (typeof meaning !== 'string' || meaning === '') return mapChildren(secret, decoyOf);
  const decoded = Buffer.from(meaning, 'base64');
  const isEncodedText =
    decoded.toString('base64') === meaning && /^[\s!-~]+$/.test(decoded.toString('latin1'));
  if (isEncodedText) return Buffer.from(shift(decoded.toString())).toString('base64');
  return shift(meaning);
}

/** Hexadecimal digits stay such, and no number comes to start with a zero. */
const wrapped = new Map(Object.entries({ 9: '1', f: 'a', z: 'g', F: 'A', Z: 'G' }));

/** Changes every letter and digit, since a chart may use any part of a secret. */
function shift(text: string): string {
  const shifted = text.replace(/[\p{L}\p{N}]/gu, (character) => {
    if (!/\w/.test(character)) return 'x';
    return wrapped.get(character) ?? String.fromCharCode(character.charCodeAt(0) + 1);
  });
  return shifted === text ? `x${text}x` : shifted;
}
