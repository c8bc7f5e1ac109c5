import { expect, it } from 'vitest';
import { addressIn } from './fabric-env.js';

it.each([
  ['web', { host: 'web' }],
  ['me@example.com@web.local:2222', { user: 'me@example.com', host: 'web.local', port: 2222 }],
  ['2001:db8::22', { host: '2001:db8::22' }],
  ['me@[::1]:22', { user: 'me', host: '::1', port: 22 }],
  ['', undefined],
  ['web:0', undefined],
  ['web:65536', undefined],
  ['web:ssh', undefined],
  ['ssh -W %h:%p jump', undefined],
])('reads the host string %j', (text, address) => {
  expect(addressIn(text)).toEqual(address);
});
