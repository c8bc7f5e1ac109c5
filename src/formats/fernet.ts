import { createDecipheriv, createHmac, pbkdf2Sync, timingSafeEqual } from 'node:crypto';

/**
 * Opens what `cfy secrets export --passphrase` sealed, or gives undefined. Those are Fernet tokens
 * (a version, a time, an IV, AES-CBC text and an HMAC) under keys of twice Fernet's length.
 */
export function fernetOpener(passphrase: string): (token: string) => string | undefined {
  const keys = pbkdf2Sync(passphrase, 'salt_', 100_000, 64, 'sha256');
  return (token) => {
    const bytes = Buffer.from(token, 'base64url');
    const [signed, signature] = [bytes.subarray(0, -32), bytes.subarray(-32)];
    const expected = createHmac('sha256', keys.subarray(0, 32)).update(signed).digest();
    if (signed[0] !== 0x80 || !timingSafeEqual(signature, expected)) return undefined;
    const decipher = createDecipheriv('aes-256-cbc', keys.subarray(32), signed.subarray(9, 25));
    return Buffer.concat([decipher.update(signed.subarray(25)), decipher.final()]).toString();
  };
}
