import {
  error,
  failure,
  hasErrors,
  messageOf,
  TopoplanError,
  warning,
  type Diagnostic,
} from '../../../model/diagnostic.js';
import type { Warn } from '../../../model/driver.js';
import { childAt, formatPath, type Path } from '../../../model/path.js';
import { Redactor } from '../../../model/redaction.js';
import type { ValueType } from '../../../model/shape.js';
import { isList, isMap, type Value, type ValueMap } from '../../../model/value.js';
import type { Fields, Message } from '../../../plugin/protobuf.js';
import { upToSecret } from '../values/sensitivity.js';
import type { Method, ProviderClient, Reply } from './client.js';
import { readDynamicValue } from './dynamic-value.js';

/** The calls about one resource, or about the settings, and how to report what they say. */
export interface Exchange {
  readonly client: ProviderClient;
  readonly warn: Warn;
  /** What the paths of diagnostics lead into. */
  readonly inputs: ValueMap;
  /** Other values that the provider has been given, whose secrets it might quote. */
  readonly given: readonly Value[];
}

/** Makes a call that changes nothing. Warnings are passed on, and errors are thrown. */
export async function ask(exchange: Exchange, method: Method, request: Fields): Promise<Reply> {
  const reply = await exchange.client.call(method, request).catch((cause: unknown) => {
    throw callFailure(exchange, method, cause);
  });
  const diagnostics = diagnosticsIn(exchange, reply);
  if (hasErrors(diagnostics)) throw new TopoplanError(diagnostics);
  for (const diagnostic of diagnostics) exchange.warn(diagnostic);
  return reply;
}

export function callFailure(exchange: Exchange, method: Method, cause: unknown): TopoplanError {
  const { client } = exchange;
  const reason = redact(exchange, messageOf(cause));
  return failure(
    'provider-failed',
    `${client.title} failed in ${client.nameOf(method)}: ${reason}`,
  );
}

/** Providers quote what they reject, and only the driver knows all that the schema calls secret. */
function redact({ inputs, given }: Exchange, text: string): string {
  const redactor = new Redactor();
  redactor.learn([inputs, ...given]);
  return redactor.redact(text);
}

const warningSeverity = 2;

export function diagnosticsIn(exchange: Exchange, reply: Reply): Diagnostic[] {
  return reply.diagnostics.map((diagnostic) => {
    const parts = [diagnostic.text(2), diagnostic.text(3)].map((part) => part.trim());
    const text = redact(exchange, parts.filter((part) => part !== '').join(': '));
    const path = writtenPath(exchange.inputs, readPath(diagnostic.message(4)));
    const details = path.length > 0 ? { path } : {};
    return diagnostic.integer(1) === warningSeverity
      ? warning('provider-warning', text, details)
      : error('provider-error', text, details);
  });
}

export function readPath(path: Message): Path {
  return path.messages(1).map((step) => {
    if (step.has(3)) return step.integer(3);
    return step.has(1) ? step.text(1) : step.text(2);
  });
}

/** A provider's path, without the index of a block that was written as one map. */
function writtenPath(inputs: ValueMap, path: Path): Path {
  let current: Value | undefined = inputs;
  const written = path.filter((step) => {
    if (step === 0 && isMap(current)) return false;
    current = isList(current) || isMap(current) ? childAt<Value>(current, step) : undefined;
    return true;
  });
  return upToSecret(inputs, written);
}

/** Reads a `DynamicValue` of a reply, in tagged form. */
export function readValue({ client }: Exchange, type: ValueType, message: Message): Value {
  try {
    return readDynamicValue(type, message);
  } catch (cause) {
    const reason = `sent a value that does not fit its schema: ${messageOf(cause)}`;
    throw new TopoplanError([providerBug(client, reason)], { cause });
  }
}

/** `conduct` completes a sentence about the provider. */
export function providerBug(client: ProviderClient, conduct: string, path?: Path): Diagnostic {
  const place = path?.length ? ` at "${formatPath(path)}"` : '';
  return error('provider-bug', `${client.title} ${conduct}${place}.`, {
    hint: 'This is a bug in the provider. Another version of it may not have it.',
    ...(path && { path }),
  });
}

const deferralReasons = new Map([
  [1, 'its properties are not known yet'],
  [2, "the provider's settings are not known yet"],
  [3, 'something that it needs does not exist yet'],
]);

/** A deferred reply is incomplete, and to act on it would be to act on a guess. */
export function refuseDeferral({ client }: Exchange, reply: Message, field: number): void {
  if (!reply.has(field)) return;
  const reason = deferralReasons.get(reply.message(field).integer(1)) ?? 'it gave no reason';
  throw failure('provider-deferred', `${client.title} put this resource off: ${reason}.`, {
    hint: 'Apply what it depends on first, with --target, and then plan again.',
  });
}
