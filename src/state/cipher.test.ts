import { expect, it } from 'vitest';
import { Cipher } from './cipher.js';

const source = (passphrase: string) => ({ description: 'It', get: () => passphrase });

it("opens the ciphertext in Pulumi's own round-trip test", () => {
  const salt = 'v1:ThS5UPxP9qc=:v1:UZYAXF+ylaJ0rGhv:9OTvBnOEDFgxs7btjzSu+LZ470vLpg==';
  const cipher = new Cipher(source('TestConfigRoundtripComments'), salt);
  expect(cipher.open('v1:T1ftqhY0hqr+EJK6:+jvd5PMecFx80tcavzuZY4tLatgIfoe/xR72GA==')).toBe(
    'secret-value',
  );
  expect(() => cipher.open('v1:T1ftqhY0hqr+EJK6:+jvd5PMecFx80tcavzuZY4tLatgIfoe/xR72Gw==')).toThrow(
    'damaged',
  );
});

it('opens what it sealed with its salt and passphrase, and with no other', () => {
  const cipher = new Cipher(source('right'));
  expect(cipher.salt).toBeUndefined();
  const sealed = cipher.seal('naïve');
  expect(cipher.seal('naïve')).not.toBe(sealed);
  expect(new Cipher(source('right'), cipher.salt).open(sealed)).toBe('naïve');
  expect(() => new Cipher(source('wrong'), cipher.salt).open(sealed)).toThrow('does not open');
});
