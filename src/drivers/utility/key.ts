import { createPrivateKey, generateKeyPair, type KeyObject } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { promisify } from 'node:util';
import { unlessAbsent } from '../../model/absence.js';
import { failure } from '../../model/diagnostic.js';
import { sameValue } from '../../model/equality.js';
import { pythonText } from '../../model/python-text.js';
import { conceal } from '../../model/secret.js';
import { unknown, type Value } from '../../model/value.js';
import { integerAt, mapAt, plainAt, requireText, textAt } from './fields.js';
import type { Content, Derivation } from './holder-inputs.js';
import type { Material } from './settlement.js';

const filePrefix = 'file:';

/** An RSA key: the private half in PKCS #1 PEM, and the public half as OpenSSH's one line. */
export function keyContent(resolvePath: (path: string) => string): Content {
  return {
    fields: { public_key: false, private_key: true },
    recipe: ['algorithm', 'bits'],
    validate(inputs) {
      requireText(inputs, 'algorithm', /^RSA$/, 'must be RSA');
      integerAt(inputs, 'bits', 1024, 16384);
      return inputs;
    },
    async generate(inputs) {
      const modulusLength = Number(plainAt(inputs, 'bits'));
      const { privateKey } = await promisify(generateKeyPair)('rsa', { modulusLength });
      const pem = privateKey.export({ type: 'pkcs1', format: 'pem' }).toString();
      return { public_key: publicLine(privateKey), private_key: pem };
    },
    derive: (from) => ({ encrypted_private_key: encrypted(from) }),
    async locate(id) {
      if (!id.startsWith(filePrefix)) return { names: secretNames(id) };
      return { material: await materialInFile(resolvePath(id.slice(filePrefix.length))) };
    },
    complete: (found) => ({
      ...(!found['public_key'] && materialOf(found['private_key'] ?? '')),
      ...found,
    }),
    trace(properties) {
      const name = textAt(properties, 'secret_key_name');
      if (name) return { names: secretNames(name) };
      const pem =
        textAt(properties, 'private_key_export') ??
        textAt(properties, 'gcp_private_key') ??
        textAt(properties, 'private_key') ??
        textAt(mapAt(properties, 'create_response'), 'KeyMaterial');
      return pem ? { material: materialOf(pem) } : undefined;
    },
  };
}

function secretNames(name: string): Material {
  return { private_key: `${name}_private`, public_key: `${name}_public` };
}

async function materialInFile(path: string): Promise<Material> {
  const text = await unlessAbsent(readFile(path, 'utf8'));
  if (text === undefined) throw failure('missing-file', `There is no file ${path}.`);
  return materialOf(text.replace(/^\uFEFF/, '').replaceAll('\r\n', '\n'));
}

function materialOf(pem: string): Material {
  return { public_key: publicLine(parse(pem)), private_key: pem };
}

/** Each encryption has a salt of its own, so the last stands while the key and passphrase do. */
function encrypted({ inputs, material, prior, isPlan }: Derivation): Value {
  const passphrase = plainAt(inputs, 'passphrase');
  if (passphrase === null) return null;
  const pem = material?.['private_key'];
  const isSame =
    prior &&
    pem === textAt(prior.value, 'private_key') &&
    sameValue(passphrase, plainAt(prior.inputs, 'passphrase'));
  if (isSame) return conceal(plainAt(prior.value, 'encrypted_private_key'));
  if (pem === undefined) return conceal(unknown);
  const key = parse(pem);
  if (isPlan) return conceal(unknown);
  const options = { cipher: 'aes-256-cbc', passphrase: pythonText(passphrase) };
  return conceal(key.export({ type: 'pkcs1', format: 'pem', ...options }).toString());
}

function parse(pem: string): KeyObject {
  try {
    const key = createPrivateKey({ key: pem, passphrase: '' });
    if (key.asymmetricKeyType === 'rsa') return key;
  } catch {
    // OpenSSL's reason would tell a user nothing.
  }
  throw failure('invalid-key', 'The private key is no unencrypted RSA key in PEM.', {
    hint: 'To convert a copy of it: ssh-keygen -p -m PEM -N "" -f COPY',
  });
}

/** RFC 4253, section 6.6: the format's name, the exponent and the modulus, each after its length. */
function publicLine(key: KeyObject): string {
  const { e = '', n = '' } = key.export({ format: 'jwk' });
  const parts = [Buffer.from('ssh-rsa'), signed(e), signed(n)].flatMap((bytes) => {
    const length = Buffer.alloc(4);
    length.writeUInt32BE(bytes.length);
    return [length, bytes];
  });
  return `ssh-rsa ${Buffer.concat(parts).toString('base64')}`;
}

/** SSH's integers are in two's complement. */
function signed(base64url: string): Buffer {
  const bytes = Buffer.from(base64url, 'base64url');
  return bytes.readInt8() < 0 ? Buffer.concat([Buffer.of(0), bytes]) : bytes;
}
