import { ExactNumber } from './value.js';

const decimal = /^([+-]?)(\d*)(?:\.(\d*))?(?:[eE]([+-]?\d+))?$/;

/** Past this many zeros a number keeps its exponent, so that `1e999999999` stays small. */
const longestPadding = 400;

/** A decimal as sign, significant digits and the position of the point among them. */
function split(text: string): { sign: string; digits: string; point: number } | undefined {
  const [, sign, whole = '', fraction = '', exponent = '0'] = decimal.exec(text) ?? [];
  const all = whole + fraction;
  if (all === '') return undefined;
  const first = all.search(/[1-9]/);
  if (first < 0) return { sign: '', digits: '0', point: 1 };
  let end = all.length;
  while (all[end - 1] === '0') end--;
  return {
    sign: sign === '-' ? '-' : '',
    digits: all.slice(first, end),
    point: whole.length + Number(exponent) - first,
  };
}

/** The one spelling of a decimal: no exponent, no sign or zero that it could do without. */
function normalize(text: string): string | undefined {
  const parts = split(text);
  if (!parts) return undefined;
  const { sign, digits, point } = parts;
  if (point < -longestPadding || point > digits.length + longestPadding) {
    return `${sign}${digits}e${point - digits.length}`;
  }
  if (point <= 0) return `${sign}0.${'0'.repeat(-point)}${digits}`;
  if (point >= digits.length) return sign + digits.padEnd(point, '0');
  return `${sign}${digits.slice(0, point)}.${digits.slice(point)}`;
}

/**
 * Reads decimal text. The result is a plain number when that prints as the same decimal and is no
 * integer beyond 2^53, so each number has exactly one form. Other text gives `undefined`.
 */
export function numberOf(text: string): number | ExactNumber | undefined {
  const normal = normalize(text);
  if (normal === undefined) return undefined;
  const double = Number(normal);
  const fits = Math.abs(double) <= Number.MAX_SAFE_INTEGER && normalize(String(double)) === normal;
  return fits ? double : new ExactNumber(normal);
}

/** A number in decimal, without an exponent. */
export function decimalText(value: number | ExactNumber): string {
  return value instanceof ExactNumber ? value.text : (normalize(String(value)) ?? String(value));
}
