import { expect, it } from 'vitest';
import type { StoredResource } from '../../../model/state.js';
import type { ValueMap } from '../../../model/value.js';
import { machinesAt, wasReplaced } from './machines.js';

function record(type: string, born: number, value: ValueMap): StoredResource {
  const parts = { address: { mode: 'managed', type }, born, object: { value }, late: {} };
  return parts as unknown as StoredResource;
}

const host = '[192.0.2.7]:2222 via jump';
const server = (born: number, ip = '192.0.2.7') => record('aws_instance', born, { private_ip: ip });
const name = (born: number) => record('aws_route53_record', born, { records: ['192.0.2.7'] });

it.each([
  ['the server is replaced at the same address', true, [server(2), name(1)]],
  ['nothing changes', false, [server(1), name(1)]],
  ['only something that mentions the address is replaced', false, [server(1), name(2)]],
  ['the new server has another address', false, [server(2, '192.0.2.8'), name(1)]],
  ['the server is only deleted', false, [name(1)]],
  ['something else comes to have the address too', false, [server(1), server(2)]],
])('where %s, a new host key is expected: %s', (_case, expected, records) => {
  expect(wasReplaced(machinesAt(host, [server(1), name(1)]), host, records)).toBe(expected);
});
