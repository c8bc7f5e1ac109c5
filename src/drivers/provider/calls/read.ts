import { failure, TopoplanError } from '../../../model/diagnostic.js';
import type { ResourceObject } from '../../../model/driver.js';
import { isKnown } from '../../../model/secret.js';
import { isMap, type ValueMap } from '../../../model/value.js';
import type { Message } from '../../../plugin/protobuf.js';
import { capabilities } from '../protocol/client.js';
import {
  ask,
  providerBug,
  readValue,
  refuseDeferral,
  type Exchange,
} from '../protocol/exchange.js';
import {
  answerOf,
  noNotes,
  notesOf,
  objectOf,
  readIdentity,
  writeIdentity,
  writeState,
} from '../resource-object.js';
import type { ResourceType } from '../resource-type.js';
import { withEmptyBlocks } from '../schema.js';
import { writeInputs } from './configuration.js';

export async function read(
  exchange: Exchange,
  type: ResourceType,
  prior: ResourceObject,
): Promise<ResourceObject | null> {
  const notes = notesOf(prior);
  const { message } = await ask(exchange, 'read', {
    1: type.name,
    2: writeState(type, prior),
    3: notes.privateData,
    4: type.meta,
    5: capabilities,
    6: writeIdentity(type, notes),
  });
  refuseDeferral(exchange, message, 4);
  const state = readKnownState(exchange, type, message.message(1));
  if (!state) return null;
  const answer = answerOf(type, withEmptyBlocks(type.schema.fields, state), {
    privateData: message.bytes(3),
    identity: readIdentity(type, message.message(5)) ?? notes.identity,
  });
  return objectOf(type, answer, { inputs: prior.inputs, source: prior });
}

export async function lookUp(
  exchange: Exchange,
  type: ResourceType,
  inputs: ValueMap,
): Promise<ResourceObject> {
  const { message } = await ask(exchange, 'readData', {
    1: type.name,
    2: writeInputs(type.schema, inputs),
    3: type.meta,
    4: capabilities,
  });
  refuseDeferral(exchange, message, 3);
  const state = readKnownState(exchange, type, message.message(1));
  if (!state) throw new TopoplanError([providerBug(exchange.client, 'returned no data')]);
  return objectOf(type, answerOf(type, state, noNotes), { inputs });
}

export async function importResource(
  exchange: Exchange,
  type: ResourceType,
  id: string,
): Promise<ResourceObject> {
  const { message } = await ask(exchange, 'import', { 1: type.name, 2: id, 3: capabilities });
  refuseDeferral(exchange, message, 3);
  const [found, ...others] = message.messages(1).filter((it) => it.text(1) === type.name);
  if (others.length > 0) {
    throw failure('ambiguous-import', `More than one ${type.name} has the id "${id}".`);
  }

  // An import gives only enough to read the resource with, and does not show that it exists.
  const stub = found && readKnownState(exchange, type, found.message(2));
  const answer =
    stub &&
    answerOf(type, stub, {
      privateData: found.bytes(3),
      identity: readIdentity(type, found.message(4)),
    });
  const object = answer && (await read(exchange, type, objectOf(type, answer, { inputs: {} })));
  if (!object) throw failure('not-found', `No ${type.name} has the id "${id}".`);
  return object;
}

/** A tagged state, or null where the provider says that there is none. Silence says nothing. */
export function readKnownState(
  exchange: Exchange,
  { schema }: ResourceType,
  message: Message,
): ValueMap | null {
  const state = readValue(exchange, schema.type, message);
  const isSilent = message.bytes(1).length === 0 && message.bytes(2).length === 0;
  if (isSilent || !isKnown(state)) {
    const conduct = isSilent ? 'answered without a state' : 'returned a value that is unknown';
    throw new TopoplanError([providerBug(exchange.client, conduct)]);
  }
  return isMap(state) ? state : null;
}
