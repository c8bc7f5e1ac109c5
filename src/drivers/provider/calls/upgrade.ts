import { failure, TopoplanError } from '../../../model/diagnostic.js';
import type { ResourceObject } from '../../../model/driver.js';
import { formatJson } from '../../../model/json.js';
import { reveal } from '../../../model/secret.js';
import type { ValueType } from '../../../model/shape.js';
import { isMap, type Value } from '../../../model/value.js';
import { conform } from '../protocol/dynamic-value.js';
import { ask, providerBug, type Exchange } from '../protocol/exchange.js';
import {
  answerOf,
  notesOf,
  objectOf,
  readIdentity,
  taggedState,
  type Identity,
} from '../resource-object.js';
import type { ResourceType } from '../resource-type.js';
import { withEmptyBlocks } from '../schema.js';
import { tagSlots } from '../values/dynamic.js';
import { readKnownState } from './read.js';

/** What the release that made an object would upgrade it to, unless it has been edited since. */
export function asItIs(type: ResourceType, stored: ResourceObject): ResourceObject | undefined {
  const { schema } = type;
  const { privateData, identity } = notesOf(stored);
  const isCurrent =
    stored.schemaVersion === schema.version &&
    (!identity || identity.version === type.identity?.version);
  const state = isCurrent ? conformed(schema.type, taggedState(type, stored)) : undefined;
  if (!isMap(state)) return undefined;
  const answer = answerOf(type, withEmptyBlocks(schema.fields, state), { privateData, identity });
  return objectOf(type, answer, { inputs: stored.inputs, source: stored });
}

function conformed(type: ValueType, tagged: Value): Value | undefined {
  try {
    return conform(type, tagged);
  } catch {
    return undefined;
  }
}

/** Another release is asked even when the schema's version is the same: it may have repairs to make. */
export async function upgrade(
  exchange: Exchange,
  type: ResourceType,
  stored: ResourceObject,
): Promise<ResourceObject> {
  const { schemaVersion } = stored;
  refuseNewer(exchange, 'schema', schemaVersion, type.schema.version);
  const { privateData, identity, slots } = notesOf(stored);

  // Providers drop attributes without a new version, and then reject state that has them. From an
  // older version everything is sent, since the upgrade may need it.
  const state =
    schemaVersion === type.schema.version
      ? taggedState(type, stored)
      : tagSlots(reveal(stored.value).value, slots);
  const { message } = await ask(exchange, 'upgradeState', {
    1: type.name,
    2: schemaVersion,
    3: { 1: formatJson(state) },
  });
  const upgraded = readKnownState(exchange, type, message.message(1));
  if (!upgraded) {
    throw new TopoplanError([providerBug(exchange.client, 'upgraded the state to nothing')]);
  }
  const notes = { privateData, identity: await upgradeIdentity(exchange, type, identity) };
  return objectOf(type, answerOf(type, upgraded, notes), { inputs: stored.inputs, source: stored });
}

async function upgradeIdentity(
  exchange: Exchange,
  type: ResourceType,
  stored: Identity | undefined,
): Promise<Identity | undefined> {
  if (!stored || !type.identity) return undefined;
  refuseNewer(exchange, 'identity', stored.version, type.identity.version);
  if (stored.version === type.identity.version) return stored;
  const { message } = await ask(exchange, 'upgradeIdentity', {
    1: type.name,
    2: stored.version,
    3: { 1: formatJson(stored.value) },
  });
  return readIdentity(type, message.message(1));
}

function refuseNewer({ client }: Exchange, what: string, stored: number, known: number): void {
  if (stored <= known) return;
  throw failure(
    'provider-too-old',
    `${client.title} knows this resource's ${what} up to version ${known}, and state has version ${stored}.`,
    { hint: 'A newer release of the provider wrote this state. Use that one, or a later one.' },
  );
}
