import { parseJson } from '../../model/json.js';
import type { Path } from '../../model/path.js';
import { conceal } from '../../model/secret.js';
import {
  isMap,
  mapChildren,
  member,
  redactedText,
  unknown,
  type Value,
  type ValueMap,
} from '../../model/value.js';
import {
  decodeProperty,
  plainSealer,
  secretSignature,
  specialKey,
  tagKey,
  unknownSentinel,
  type Sealer,
} from '../property-values.js';
import { at, textAt } from './editing.js';
import type { Source } from './source.js';

export type SealerFor = (salt: string) => Sealer | undefined;

/** The tags in our own state that stand for a plain value, with no secret inside. */
const scalarTags = new Set(['text', 'literal', 'sensitive-null']);

function isSecret(json: Value): json is ValueMap {
  return isMap(json) && member(json, specialKey) === secretSignature;
}

function plainSecret(plaintext: string): ValueMap {
  return { [specialKey]: secretSignature, plaintext };
}

/** Reads the property values of one deployment. Assets and references stay the maps that they are. */
export class PulumiValues {
  readonly #source: Source;
  readonly #findSealer: () => Sealer | undefined;
  #sealer: { readonly found: Sealer | undefined } | undefined;
  /** How many secrets could not be opened. */
  sealed = 0;

  constructor(source: Source, findSealer: () => Sealer | undefined) {
    this.#source = source;
    this.#findSealer = findSealer;
  }

  decode(json: Value, path: Path): Value {
    if (json === unknownSentinel) return unknown;
    if (typeof json !== 'object') return json;
    if (isSecret(json)) return conceal(this.#content(json, path));
    if (scalarTags.has(textAt(json, tagKey))) return decodeProperty(json, plainSealer) as Value;
    return mapChildren(json, (child, step) => this.decode(child, [...path, step]));
  }

  /** As `stack export --show-secrets` writes it, as far as the secrets can be opened. */
  opened(json: Value): Value {
    if (!isSecret(json)) return mapChildren(json, (child) => this.opened(child));
    const plaintext = this.#plaintext(json);
    return plaintext === undefined ? json : plainSecret(plaintext);
  }

  #content(secret: ValueMap, path: Path): Value {
    const forms = ['plaintext', 'ciphertext'].filter((form) => textAt(secret, form) !== '');
    if (forms.length !== 1) {
      throw this.#source.malformed(path, 'must have either a plaintext or a ciphertext');
    }
    const plaintext = this.#plaintext(secret);
    if (plaintext === undefined) {
      this.sealed++;
      return unknown;
    }
    return this.#inner(this.#parsed(plaintext, path), path);
  }

  /** A secret inside a secret is not encrypted again, though its member is named `ciphertext`. */
  #inner(json: Value, path: Path): Value {
    if (!isSecret(json)) {
      const isScalar = typeof json !== 'object' || scalarTags.has(textAt(json, tagKey));
      return isScalar ? this.decode(json, path) : mapChildren(json, (it) => this.#inner(it, path));
    }
    const text = textAt(json, 'plaintext') || textAt(json, 'ciphertext');
    return this.#inner(this.#parsed(text, path), path);
  }

  #plaintext(secret: ValueMap): string | undefined {
    if (at(secret, 'ciphertext') === null) return textAt(secret, 'plaintext');
    this.#sealer ??= { found: this.#findSealer() };
    return this.#sealer.found?.open(textAt(secret, 'ciphertext'));
  }

  #parsed(plaintext: string, path: Path): Value {
    try {
      return parseJson(plaintext);
    } catch {
      throw this.#source.malformed(path, 'is a secret whose text is not JSON');
    }
  }
}

/** Replaces every secret, sealed ones too, and each text that `isCopy` picks. */
export function hidden(json: Value, isCopy: (text: string) => boolean): Value {
  if (isSecret(json)) return plainSecret(JSON.stringify(redactedText));
  if (typeof json === 'string') return isCopy(json) ? redactedText : json;
  return mapChildren(json, (child) => hidden(child, isCopy));
}
