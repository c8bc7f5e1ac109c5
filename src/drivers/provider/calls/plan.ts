import { TopoplanError } from '../../../model/diagnostic.js';
import type { Planned, PlanRequest, ResourceObject } from '../../../model/driver.js';
import { valueAt, type Path } from '../../../model/path.js';
import { reveal } from '../../../model/secret.js';
import { isMap, type Value } from '../../../model/value.js';
import type { Message } from '../../../plugin/protobuf.js';
import { distinctPaths } from '../change/compatibility.js';
import { ignoreIn } from '../change/ignored-paths.js';
import { invalidPaths } from '../change/plan-validity.js';
import { propose } from '../change/proposal.js';
import { forcingPaths } from '../change/replacement.js';
import { capabilities } from '../protocol/client.js';
import { writeDynamicValue } from '../protocol/dynamic-value.js';
import {
  ask,
  providerBug,
  readPath,
  readValue,
  refuseDeferral,
  type Exchange,
} from '../protocol/exchange.js';
import {
  answerOf,
  notesOf,
  objectOf,
  readIdentity,
  taggedState,
  writeIdentity,
  type Answer,
  type Notes,
} from '../resource-object.js';
import type { ResourceType } from '../resource-type.js';
import { upToSecret } from '../values/sensitivity.js';
import { configurationOf, type Configuration } from './configuration.js';

export async function plan(
  exchange: Exchange,
  type: ResourceType,
  request: PlanRequest,
): Promise<Planned> {
  const { prior, inputs } = request;
  const config = configurationOf(type.schema, request);
  const reply = await askForPlan(exchange, type, prior, config.tagged);
  const planned = readValue(exchange, type.schema.type, reply.message(1));
  if (!isMap(planned)) {
    throw new TopoplanError([providerBug(exchange.client, 'planned no object at all')]);
  }

  const provenance = { inputs, config: config.value };
  const answer = answerOf(type, planned, plannedNotes(type, reply));
  // The first provider SDK cannot keep the protocol's rules, and says so with this flag.
  const isLegacy = reply.flag(5);
  const object = objectOf(type, isLegacy ? ignoreAgain(answer, prior, config) : answer, provenance);
  if (!isLegacy) {
    const paths = invalidPaths(type.schema.fields, {
      prior: prior && reveal(prior.value).value,
      config: reveal(config.value).value,
      planned: answer.value,
    });
    refuse(exchange, 'planned a value that the properties do not allow', object, paths);
  }
  if (!prior) return { object, replacePaths: [] };

  const listed = reply.messages(2).map(readPath);
  const nowhere = listed.filter((path) =>
    [prior, object].every(({ value }) => valueAt(value, path) === undefined),
  );
  refuse(exchange, 'wants a replacement for an attribute that does not exist', object, nowhere);
  return {
    object,
    replacePaths: forcingPaths(type.schema.fields, listed, prior.value, object.value),
  };
}

/** Lets a provider that asks for it refuse a delete, and gives the notes to send with that. */
export async function planDelete(
  exchange: Exchange,
  type: ResourceType,
  prior: ResourceObject,
): Promise<Omit<Notes, 'slots'>> {
  if (!type.plansDestroy) return notesOf(prior);
  const reply = await askForPlan(exchange, type, prior, null);
  if (readValue(exchange, type.schema.type, reply.message(1)) !== null) {
    throw new TopoplanError([providerBug(exchange.client, 'planned to keep a deleted object')]);
  }
  const { privateData, identity } = plannedNotes(type, reply);
  return { privateData, identity: identity ?? notesOf(prior).identity };
}

async function askForPlan(
  exchange: Exchange,
  type: ResourceType,
  prior: ResourceObject | null,
  config: Value,
): Promise<Message> {
  const { schema } = type;
  const notes = notesOf(prior);
  const state = taggedState(type, prior);
  const { message } = await ask(exchange, 'plan', {
    1: type.name,
    2: writeDynamicValue(schema.type, state),
    3: writeDynamicValue(schema.type, propose(schema.fields, state, config)),
    4: writeDynamicValue(schema.type, config),
    5: notes.privateData,
    6: type.meta,
    7: capabilities,
    8: writeIdentity(type, notes),
  });
  refuseDeferral(exchange, message, 6);
  return message;
}

function plannedNotes(type: ResourceType, reply: Message): Omit<Notes, 'slots'> {
  return { privateData: reply.bytes(3), identity: readIdentity(type, reply.message(7)) };
}

/** A legacy provider may plan a change even to a value that it was given back unchanged. */
function ignoreAgain(answer: Answer, prior: ResourceObject | null, config: Configuration): Answer {
  if (!prior) return answer;
  return { ...answer, value: reveal(ignoreIn(answer.value, prior.value, config.ignored)).value };
}

function refuse(
  { client, inputs }: Exchange,
  conduct: string,
  { value }: ResourceObject,
  paths: readonly Path[],
): void {
  if (paths.length === 0) return;
  const shown = distinctPaths(paths.map((path) => upToSecret(inputs, upToSecret(value, path))));
  throw new TopoplanError(shown.map((path) => providerBug(client, conduct, path)));
}
