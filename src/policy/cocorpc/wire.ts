// The messages of docs/analyzer.proto, for both ends.
import { encodeMessage, Message, type Fields } from '../../plugin/protobuf.js';
import { decodeStruct, encodeStruct } from '../../plugin/struct.js';
import type { JsonObject } from '../kit/types.js';

export type Method = 'Analyze' | 'AnalyzeResource';

export const servicePath = '/cocorpc.ResourceAnalyzer/';

export interface Failure {
  readonly property: string;
  readonly reason: string;
}

export function encodeDeployment(url: string): Uint8Array {
  return encodeMessage({ 1: url });
}

export function decodeDeployment(bytes: Uint8Array): string {
  return new Message(bytes).text(1);
}

export function encodeResource(type: string, properties: JsonObject): Uint8Array {
  return encodeMessage({ 1: type, 2: encodeStruct(properties) });
}

export function decodeResource(bytes: Uint8Array): { type: string; properties: JsonObject } {
  const request = new Message(bytes);
  return { type: request.text(1), properties: decodeStruct(request.bytes(2)) };
}

export function encodeFailures(method: Method, failures: readonly Failure[]): Uint8Array {
  return encodeMessage({
    1: failures.map(({ property, reason }): Fields =>
      method === 'Analyze' ? { 1: reason } : { 1: property, 2: reason },
    ),
  });
}

/** Throws at bytes that a lenient reader would take for a reply without failures. */
export function decodeFailures(method: Method, bytes: Uint8Array): Failure[] {
  const reply = new Message(bytes);
  if (reply.has(0) || reply.hasNumber(1)) throw new RangeError('A field has the wrong type.');
  return reply
    .messages(1)
    .map((failure) =>
      method === 'Analyze'
        ? { property: '', reason: failure.text(1) }
        : { property: failure.text(1), reason: failure.text(2) },
    );
}
