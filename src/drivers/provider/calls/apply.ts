import {
  diagnosticsOf,
  failure,
  hasErrors,
  TopoplanError,
  type Diagnostic,
} from '../../../model/diagnostic.js';
import type { Applied, ApplyRequest, ResourceObject } from '../../../model/driver.js';
import { isKnown, withoutUnknowns } from '../../../model/secret.js';
import { isMap } from '../../../model/value.js';
import { CallError } from '../../../plugin/grpc.js';
import type { Fields } from '../../../plugin/protobuf.js';
import { departures } from '../change/compatibility.js';
import type { Reply } from '../protocol/client.js';
import { writeDynamicValue } from '../protocol/dynamic-value.js';
import {
  callFailure,
  diagnosticsIn,
  providerBug,
  readValue,
  type Exchange,
} from '../protocol/exchange.js';
import {
  answerOf,
  notesOf,
  objectOf,
  readIdentity,
  writeIdentity,
  writeState,
  type Provenance,
} from '../resource-object.js';
import type { ResourceType } from '../resource-type.js';
import { configurationOf } from './configuration.js';
import { planDelete } from './plan.js';

/** Throws only when the provider may have acted and did not say how that ended. */
export async function apply(
  exchange: Exchange,
  type: ResourceType,
  request: ApplyRequest,
  signal: AbortSignal,
): Promise<Applied> {
  const { client } = exchange;
  let prepared: Prepared;
  try {
    prepared = await prepare(exchange, type, request);
    if (signal.aborted) throw failure('interrupted', 'The step was stopped before it began.');
  } catch (thrown) {
    return notApplied(request, thrown);
  }

  const stop = (): void => client.stop();
  signal.addEventListener('abort', stop);
  let reply: Reply;
  try {
    reply = await client.call('apply', prepared.message);
  } catch (thrown) {
    const failed = callFailure(exchange, 'apply', thrown);
    if (thrown instanceof CallError && thrown.fault.kind === 'unsent') {
      return notApplied(request, failed);
    }
    throw failed;
  } finally {
    signal.removeEventListener('abort', stop);
  }
  return outcomeOf(exchange, type, request, reply, prepared.provenance);
}

export function notApplied({ prior }: ApplyRequest, thrown: unknown): Applied {
  return { object: prior, diagnostics: diagnosticsOf(thrown) };
}

interface Prepared {
  readonly message: Fields;
  readonly provenance: Provenance;
}

async function prepare(
  exchange: Exchange,
  type: ResourceType,
  { prior, planned }: ApplyRequest,
): Promise<Prepared> {
  const config = planned && configurationOf(type.schema, planned);
  if (config && !isKnown(config.value)) {
    throw failure('unknown-value', 'A property is still unknown when it is to be applied.');
  }
  const notes =
    prior && !planned ? await planDelete(exchange, type, prior) : notesOf(planned?.object ?? null);
  return {
    message: {
      1: type.name,
      2: writeState(type, prior),
      3: writeState(type, planned?.object ?? null),
      4: writeDynamicValue(type.schema.type, config?.tagged ?? null),
      5: notes.privateData,
      6: type.meta,
      7: writeIdentity(type, notes),
    },
    provenance: config
      ? { inputs: planned.inputs, config: config.value }
      : { inputs: prior?.inputs ?? {}, ...(prior && { source: prior }) },
  };
}

function outcomeOf(
  exchange: Exchange,
  type: ResourceType,
  { prior, planned }: ApplyRequest,
  reply: Reply,
  provenance: Provenance,
): Applied {
  const { message } = reply;
  const diagnostics = diagnosticsIn(exchange, reply);
  const blame = (conduct: string): number =>
    diagnostics.push(providerBug(exchange.client, conduct));
  const state = readValue(exchange, type.schema.type, message.message(1));

  if (!isMap(state)) {
    if (hasErrors(diagnostics)) return { object: prior, diagnostics };
    if (!planned && state === null) return { object: null, diagnostics };
    // It claims success, so there may well be something that it has not told of.
    throw new TopoplanError([...diagnostics, providerBug(exchange.client, 'returned no object')]);
  }

  const answer = answerOf(type, withoutUnknowns(state), {
    privateData: message.bytes(2),
    identity: readIdentity(type, message.message(5)) ?? notesOf(prior).identity,
  });
  const object = objectOf(type, answer, provenance);
  if (!hasErrors(diagnostics)) {
    if (!planned) blame('returned an object from a delete');
    else if (!isKnown(state)) blame('left a value unknown after applying');
    else if (!message.flag(4)) {
      diagnostics.push(...inconsistencies(exchange, type, planned.object, object));
    }
  }
  return { object, diagnostics, ...(!prior && hasErrors(diagnostics) && { tainted: true }) };
}

function inconsistencies(
  { client }: Exchange,
  { schema }: ResourceType,
  planned: ResourceObject,
  applied: ResourceObject,
): Diagnostic[] {
  return departures(schema, planned.value, applied.value).map((path) =>
    providerBug(client, 'applied something other than it planned', path),
  );
}
