// What the stand-in does. A thing's `fault` makes it misbehave in one named way.
import { identityReply, release, schemaReply } from './schema.mjs';
import { isUnknown, readMessage, readValue, unknown, writeValue } from './wire.mjs';

let region = null;
let stop = () => {};
const stopped = new Promise((resolve) => (stop = resolve));

const failed = (summary) => [{ 1: 1, 2: summary }];
const pathTo = (name) => ({ 1: [{ 1: name }] });
const identityOf = (id) => ({ 1: writeValue({ [release === 0 ? 'id' : 'key']: id }) });
const trail = (bytes, step) => Buffer.from(`${bytes ?? ''}${step};`);

/** Changes the `id` of each rule, step and route. */
function withRuleIds(thing, change) {
  const one = (rule) => ({ ...rule, id: change(rule) });
  const routes = thing.routes && Object.entries(thing.routes).map(([key, it]) => [key, one(it)]);
  return {
    ...thing,
    rules: thing.rules?.map(one) ?? null,
    steps: thing.steps?.map(one) ?? null,
    routes: routes && Object.fromEntries(routes),
  };
}

function plan(request) {
  const [prior, proposed] = [readValue(request[2]), readValue(request[3])];
  if (proposed === null) {
    const refusal = prior.fault === 'undeletable' ? failed('It may not be deleted') : [];
    return { 1: writeValue(null), 3: trail(request[5], 'plan-delete'), 4: refusal };
  }
  if (proposed.fault === 'defer') return { 1: writeValue(proposed), 6: { 1: 3 } };
  const planned = {
    ...withRuleIds(proposed, ({ id }) => id ?? unknown),
    password_wo: null,
    ...(prior === null && { id: unknown, echo: unknown, region }),
    ...(proposed.fault === 'invalid-plan' && { size: 99 }),
  };
  return {
    1: writeValue(planned),
    2: [pathTo('id'), pathTo(release === 0 ? 'title' : 'name')],
    3: trail(request[5], 'plan'),
    5: process.env.STANDIN_LEGACY !== undefined,
  };
}

async function apply(request) {
  const [prior, planned] = [readValue(request[2]), readValue(request[3])];
  const { fault } = planned ?? prior;
  if (fault === 'crash') {
    process.stderr.write(`panic: cannot use ${planned.login?.token}\n\ngoroutine 1 [running]:\n`);
    process.exit(2);
  }
  if (fault === 'reject') return { 1: writeValue(null), 3: failed('It was rejected') };
  if (planned === null || fault === 'vanish') return { 1: writeValue(null) };
  if (fault === 'wait') await stopped;

  const echo = [Buffer.from('["set","string"]'), ['b', 'a']];
  const thing = {
    ...withRuleIds(planned, ({ id, port }) => (isUnknown(id) ? `rule-${port}` : id)),
    ...(prior === null && { id: 'thing-1', echo }),
    ...(fault === 'inconsistent' && { size: 99 }),
    ...(fault === 'unknown' && { echo: unknown }),
    ...(fault === 'garble' && { size: true }),
  };
  return {
    1: writeValue(thing),
    2: trail(request[5], 'apply'),
    3: fault === 'partial' || fault === 'wait' ? failed('It was cut short') : [],
    4: process.env.STANDIN_LEGACY !== undefined,
    5: identityOf(thing.id),
  };
}

function upgrade(request) {
  const thing = JSON.parse(readMessage(request[3])[1]);
  if ((request[2] ?? 0) < release) {
    thing.name = thing.title;
    delete thing.title;
    delete thing.obsolete;
  }
  // Answering in JSON leaves the numbers and the dynamic values as they were sent.
  const json = (request[2] ?? 0) < release ? JSON.stringify(thing) : readMessage(request[3])[1];
  return { 1: { 2: json } };
}

function validate(request) {
  const { fault, login, password_wo: password } = readValue(request[2]);
  if (fault === 'crash-validate') process.exit(2);
  if (fault === 'noise') process.stderr.write(`${'noise '.repeat(200_000)}\n`);
  if (fault === 'warn') return { 1: [{ 1: 2, 2: 'Old', 3: 'Use another.', 4: pathTo('fault') }] };
  if (fault === 'quote') return { 1: failed(`Bad token "${login.token}" or "${password}"`) };
  const mayHide = password === null || readMessage(request[3])[2];
  return { 1: mayHide ? [] : failed('The host cannot take write-only values') };
}

export const calls = {
  GetProviderSchema: () => schemaReply,
  GetResourceIdentitySchemas: () => identityReply,
  ValidateProviderConfig: () => ({}),
  ConfigureProvider(request) {
    const settings = readValue(request[2]);
    region = settings.region;
    return { 1: region === 'nowhere' ? failed(`No access with ${settings.token}`) : [] };
  },
  ValidateResourceConfig: validate,
  UpgradeResourceState: upgrade,
  UpgradeResourceIdentity: (request) => ({
    1: identityOf(JSON.parse(readMessage(request[3])[1]).id),
  }),
  ReadResource: (request) =>
    readValue(request[2]).fault === 'silent'
      ? {}
      : { 1: request[2], 3: trail(request[3], 'read'), 5: request[6] },
  PlanResourceChange: plan,
  ApplyResourceChange: apply,
  StopProvider() {
    stop();
    return {};
  },
};
