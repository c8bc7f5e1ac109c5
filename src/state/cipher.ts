import { createCipheriv, createDecipheriv, pbkdf2Sync, randomBytes } from 'node:crypto';
import { failure } from '../model/diagnostic.js';

/** Where the passphrase comes from. It is asked for only when a secret is read or written. */
export interface PassphraseSource {
  /** Says where, for a message. */
  readonly description: string;
  /** `mayCreate` is false when secrets exist already, as a new passphrase could not open them. */
  get(mayCreate: boolean): string;
  /** The salt of the store's secrets. A first secret takes it, and so must fit their passphrase. */
  storeSalt?: () => string | undefined;
}

const rounds = 1_000_000;
const tagLength = 16;
const checkWord = 'pulumi';

/** By salt. A source lives as long as its command. */
const derivedKeys = new WeakMap<PassphraseSource, Map<string, Buffer>>();

/** Encrypts as Pulumi's passphrase provider does. The key is derived once, on first need. */
export class Cipher {
  readonly #source: PassphraseSource;
  #salt: string | undefined;
  #key: Buffer | undefined;

  /** `salt` is `v1:SALT:CHECK`, as an earlier cipher's `salt` gave it. */
  constructor(source: PassphraseSource, salt?: string) {
    this.#source = source;
    this.#salt = salt;
  }

  /** Undefined until there is a secret. It must be stored with what has been sealed. */
  get salt(): string | undefined {
    return this.#salt;
  }

  seal(plaintext: string): string {
    return encrypt(this.unlock(), plaintext);
  }

  open(ciphertext: string): string {
    const plaintext = this.#salt === undefined ? undefined : decrypt(this.unlock(), ciphertext);
    if (plaintext === undefined) throw failure('malformed', 'A secret in it is damaged.');
    return plaintext;
  }

  /** Derives the key now, so that a missing or wrong passphrase shows before anything is done. */
  unlock(): Buffer {
    if (this.#key) return this.#key;
    const known = this.#salt ?? this.#source.storeSalt?.();
    const [, salt = randomBytes(8).toString('base64'), ...check] = known?.split(':') ?? [];
    const key = deriveKey(this.#source, salt, known === undefined);
    if (known !== undefined && decrypt(key, check.join(':')) !== checkWord) {
      throw failure('wrong-passphrase', `${this.#source.description} does not open the secrets.`, {
        hint: 'Set TOPOPLAN_PASSPHRASE to the passphrase, or the generated key, that sealed them. A store has one for all its secrets. For an export or a file of unrecorded results that has another, set TOPOPLAN_IMPORT_PASSPHRASE too.',
      });
    }
    this.#salt = known ?? `v1:${salt}:${encrypt(key, checkWord)}`;
    this.#key = key;
    return key;
  }
}

function deriveKey(source: PassphraseSource, salt: string, isNew: boolean): Buffer {
  const keys = derivedKeys.get(source) ?? new Map<string, Buffer>();
  const key =
    keys.get(salt) ??
    pbkdf2Sync(source.get(isNew), Buffer.from(salt, 'base64'), rounds, 32, 'sha256');
  derivedKeys.set(source, keys.set(salt, key));
  return key;
}

function encrypt(key: Buffer, plaintext: string): string {
  const nonce = randomBytes(12);
  const cipher = createCipheriv('aes-256-gcm', key, nonce);
  const sealed = Buffer.concat([cipher.update(plaintext), cipher.final(), cipher.getAuthTag()]);
  return `v1:${nonce.toString('base64')}:${sealed.toString('base64')}`;
}

function decrypt(key: Buffer, ciphertext: string): string | undefined {
  const [, nonce = '', encoded = ''] = ciphertext.split(':');
  const sealed = Buffer.from(encoded, 'base64');
  try {
    const decipher = createDecipheriv('aes-256-gcm', key, Buffer.from(nonce, 'base64'), {
      authTagLength: tagLength,
    });
    decipher.setAuthTag(sealed.subarray(-tagLength));
    return Buffer.concat([
      decipher.update(sealed.subarray(0, -tagLength)),
      decipher.final(),
    ]).toString();
  } catch {
    return undefined;
  }
}
