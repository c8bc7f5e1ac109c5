import type { Expression } from '../model/expression.js';
import { formatJson, parseJson } from '../model/json.js';
import { conceal, reveal } from '../model/secret.js';
import type { Value } from '../model/value.js';
import { decodeProperty, encodeProperty, type Sealer } from './property-values.js';
import { readDocument, writeDocument, type DocumentKind } from './sealed-document.js';

const kind: DocumentKind = {
  key: 'topoplan_unrecorded',
  format: 1,
  noun: 'a file of unrecorded results',
  code: 'invalid-rescue-file',
  hint: 'Give the topoplan-unrecorded-*.json file that the failed run named.',
};

/** Inside the one secret that the body is, secrets are only marked. */
const marker: Sealer = { seal: (text) => text, open: (text) => text };

export function writeRescueFile(
  content: Expression,
  cipher: Sealer & { readonly salt?: string },
): string {
  return writeDocument(kind, conceal(formatJson(encodeProperty(content, marker))), cipher);
}

export function readRescueFile(
  text: string,
  file: string,
  sealerFor: (salt: string | undefined) => Sealer,
): Expression {
  const body = readDocument(kind, text, file, sealerFor) as Value;
  return decodeProperty(parseJson(reveal(body).value as string), marker);
}
