import { Call, type Expression, type ExpressionMap } from '../../../model/expression.js';
import type { Handle } from '../../cloud/cloud-node.js';

/** State stores attributes, so these are made of the functions that it can store. */
const call = (name: string, ...args: Expression[]): Expression => new Call(name, args);

/** `value` where a text lacks the mark, and otherwise null. */
function unlessMarked(text: Expression, mark: string, value: Expression): Expression {
  const position = call('string_find', call('coalesce', text, mark), mark);
  return call('lookup', { '-1': value }, call('concat', position));
}

/** How many of a port's addresses are looked through. */
const positions = [0, 1, 2, 3];

/** A port's first address of each version, or an empty text as in the plugin. */
export function portAddresses(port: Handle): ExpressionMap {
  const addresses = positions.map((index) => port('all_fixed_ips', index));
  const firstWithout = (mark: string): Expression =>
    call('coalesce', ...addresses.map((it) => unlessMarked(it, mark, it)), '');
  return { ipv4_address: firstWithout(':'), ipv6_address: firstWithout('.') };
}

/** A server's first fixed addresses. The provider writes one of IPv6 in brackets. */
export function serverAddresses(server: Handle): Record<'v4' | 'v6' | 'either', Expression> {
  const v4 = server('access_ip_v4');
  const bracketed = call('coalesce', server('access_ip_v6'), '');
  const v6 = call('string_replace', call('string_replace', bracketed, '[', ''), ']', '');
  return { v4, v6, either: call('coalesce', unlessMarked(v4, '.', v6), v4) };
}
