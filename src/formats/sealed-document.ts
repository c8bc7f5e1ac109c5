import { failure } from '../model/diagnostic.js';
import { sha256 } from '../model/digest.js';
import type { Expression } from '../model/expression.js';
import { formatJson, parseJson } from '../model/json.js';
import { isMap, member } from '../model/value.js';
import { decodeProperty, encodeProperty, type Sealer } from './property-values.js';

/** One of our own kinds of file: a line of header, then a line of body whose secrets are encrypted. */
export interface DocumentKind {
  /** The header's first key, whose value is the format's version. */
  readonly key: string;
  readonly format: number;
  /** For messages: `a saved plan`. */
  readonly noun: string;
  /** The code of a refusal, and what to do about it. */
  readonly code: string;
  readonly hint: string;
}

export function isDocument({ key }: DocumentKind, text: string): boolean {
  return text.startsWith(`{"${key}":`);
}

/** The cipher's `salt` is read last, as sealing the first secret makes one. */
export function writeDocument(
  { key, format }: DocumentKind,
  content: Expression,
  cipher: Sealer & { readonly salt?: string },
): string {
  const body = formatJson(encodeProperty(content, cipher));
  const header = { [key]: format, salt: cipher.salt ?? null, sha256: sha256(body) };
  return `${JSON.stringify(header)}\n${body}\n`;
}

/** `name` is what messages call it. */
export function readDocument(
  kind: DocumentKind,
  text: string,
  name: string,
  sealerFor: (salt: string | undefined) => Sealer,
): Expression {
  const { key, format, noun, code, hint } = kind;
  const [first = '', body = ''] = text.split(/\r?\n/);
  const header = isDocument(kind, first) ? parsed(first) : null;
  if (!isMap(header)) throw failure(code, `${name} is not ${noun}.`, { hint });
  if (member(header, key) !== format) {
    throw failure('newer-format', `${name} was written by a later topoplan.`, {
      hint: 'Upgrade it.',
    });
  }
  if (header.sha256 !== sha256(body))
    throw failure(code, `${name} is damaged or has been edited.`, { hint });
  const sealer = sealerFor(typeof header.salt === 'string' ? header.salt : undefined);
  return decodeProperty(parseJson(body), sealer);
}

function parsed(text: string): Expression {
  try {
    return parseJson(text);
  } catch {
    return null;
  }
}
