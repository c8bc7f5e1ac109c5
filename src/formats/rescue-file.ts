import type { Expression } from '../model/expression.js';
import { formatJson, parseJson } from '../model/json.js';
import { conceal, reveal } from '../model/secret.js';
import type { Value } from '../model/value.js';
import { decodeProperty, encodeProperty, plainSealer, type Sealer } from './property-values.js';
import { readDocument, writeDocument, type DocumentKind } from './sealed-document.js';

const kind: DocumentKind = {
  key: 'topoplan_unrecorded',
  format: 1,
  noun: 'a file of unrecorded results',
  code: 'invalid-rescue-file',
  hint: 'Give the topoplan-unrecorded-*.json file that the failed run named.',
};

/** The body is one secret, inside which other secrets are only marked. */
export function writeRescueFile(
  content: Expression,
  cipher: Sealer & { readonly salt?: string },
): string {
  return writeDocument(kind, conceal(formatJson(encodeProperty(content, plainSealer))), cipher);
}

export function readRescueFile(
  text: string,
  file: string,
  sealerFor: (salt: string | undefined) => Sealer,
): Expression {
  const body = readDocument(kind, text, file, sealerFor) as Value;
  return decodeProperty(parseJson(reveal(body).value as string), plainSealer);
}
