import { failure } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import { isList, isMap, type Value } from '../model/value.js';
import type { Sealer } from './property-values.js';
import { readDocument, writeDocument, type DocumentKind } from './sealed-document.js';

const kind: DocumentKind = {
  key: 'topoplan_secrets',
  format: 1,
  noun: 'a list of secrets',
  code: 'damaged-secrets',
  hint: 'Nothing has been overwritten. Restore "@secrets" in the store from a backup.',
};

const shown = "The store's list of secrets";

export type SharedSecret = {
  readonly name: string;
  /** Each value is sealed by itself, so that all else can be read and changed without a key. */
  readonly ciphertext: string;
  /** By this the node that wrote it knows it. Absent for one that a person set. */
  readonly id?: string;
  /** ISO 8601, as is `updated`. */
  readonly created: string;
  readonly updated: string;
};

export interface SharedSecrets {
  /** That of the store's key. It stays when there are no secrets here. */
  readonly salt: string | undefined;
  readonly secrets: ReadonlyMap<string, SharedSecret>;
}

function refuse(): never {
  throw failure(kind.code, `${shown} is damaged.`, { hint: kind.hint });
}

const keyless: Sealer = { seal: refuse, open: refuse };

export function writeSharedSecrets({ salt, secrets }: SharedSecrets): string {
  const sorted = [...secrets.values()].toSorted((a, b) => compareText(a.name, b.name));
  return writeDocument(kind, { secrets: sorted }, { ...keyless, salt });
}

export function readSharedSecrets(text: string | undefined): SharedSecrets {
  if (text === undefined) return { salt: undefined, secrets: new Map() };
  let salt: string | undefined;
  const content = readDocument(kind, text, shown, (found) => {
    salt = found;
    return keyless;
  }) as Value;
  const secrets = isMap(content) ? content['secrets'] : undefined;
  if (!isList(secrets) || !secrets.every(isSharedSecret)) refuse();
  return { salt, secrets: new Map(secrets.map((secret) => [secret.name, secret])) };
}

function isSharedSecret(value: Value): value is SharedSecret {
  const fields = ['name', 'ciphertext', 'created', 'updated'];
  return isMap(value) && fields.every((field) => typeof value[field] === 'string');
}

/** Takes every name that Cloudify does. */
export function isSecretName(name: string): boolean {
  return /^\w[\w.~-]{0,255}$/.test(name);
}

export const secretNameRule =
  'A name has up to 256 letters, digits and "_.-~", and starts with a letter, a digit or "_".';
