import {
  amountOf,
  entriesOf,
  flagOf,
  itemsOf,
  problemsIn,
  textOf,
  withoutNulls,
} from '../../../model/calls/fields.js';
import {
  callFields,
  requestFields,
  retryFields,
  templateFields,
  typedCredentials,
} from '../../../model/calls/rest-fields.js';
import { valueAt } from '../../../model/path.js';
import { reveal } from '../../../model/secret.js';
import { isMap, mapOf, type Value, type ValueMap } from '../../../model/value.js';
import { attempting, Fault, refuse, type Attempt } from '../calls/attempt.js';
import { contextFor, fileOf } from '../calls/surroundings.js';
import { membersAt, membersOf, plainAt } from '../fields.js';
import type { Runner } from '../runner.js';
import { read } from './reading.js';
import { send } from './sending.js';
import { callsOf, type Template } from './template.js';
import { lookUp, saved, type Saving } from './translation.js';

/** Templates of HTTP requests. The binder has checked what a plan can know. */
export const restRunner: Runner = {
  check: () => [],
  run: (job) =>
    attempting(job, async (attempt) => {
      const { inputs, settings } = job;
      const entries = itemsOf(inputs['templates']).map(membersOf);
      const { retry_count = null, retry_sleep = null } = settings;
      const request = { ...membersAt(inputs, 'request'), ...membersAt(settings, 'request') };
      refuse([
        ...problemsIn({ retry_count, retry_sleep }, retryFields, 'a REST task'),
        ...problemsIn(request, requestFields, 'a REST request'),
        ...entries.flatMap((entry) => problemsIn(entry, templateFields, 'a REST task')),
      ]);
      for (const entry of entries) await run(entry, attempt);
    }),
};

async function run(entry: ValueMap, attempt: Attempt): Promise<void> {
  const options = reveal(entry).value;
  const file = textOf(options['template_file']);
  const text = fileOf(attempt.job, file).toString();
  const template = { file, text, prerender: flagOf(options['prerender']) === true };
  const variables = variablesOf(entry, template, attempt);
  attempt.learn(variables);
  const pending = await callsOf(template, variables, attempt);
  if (pending.length === 0) return store({}, options, attempt);

  const calls: Value[] = [];
  let results: ValueMap = {};
  const outcome = (): ValueMap =>
    flagOf(options['remove_calls']) ? results : { result_properties: results, calls };
  try {
    for (const render of pending) {
      const call = await render({ ...variables, ...results });
      attempt.learn(call);
      calls.push(call);
      results = membersOf((await perform(call, attempt)).reduce<Value>(saved, results));
      attempt.learn(results);
    }
  } catch (thrown) {
    // What the earlier calls have made must still be found by the operation that removes it.
    if (Object.keys(results).length > 0) store(outcome(), options, attempt, beside);
    throw thrown;
  }
  store(outcome(), options, attempt);
}

function variablesOf(entry: ValueMap, { file, text }: Template, { job }: Attempt): ValueMap {
  const own = job.ctx.ownProperties;
  const attributes = entriesOf(plainAt(entry, 'params_attributes')).map(
    ([name, steps]) => [name, lookUp((path) => valueAt(own, path), steps)] as const,
  );
  const typed = (holder: ValueMap): ValueMap => membersAt(membersAt(holder, 'typed'), file);
  return {
    ...membersAt(job.inputs, 'node_params'),
    ...contextFor(text, job),
    ...(job.inputs['task'] !== 'bunch_execute' && { ...job.ctx.targetProperties, ...own }),
    ...membersAt(entry, 'params'),
    ...mapOf(attributes),
    [typedCredentials]: { ...typed(job.inputs), ...typed(job.settings) },
  };
}

async function perform(given: Value, attempt: Attempt): Promise<Saving[]> {
  const { job, inputs, settings } = attempt;
  if (!isMap(given) || !given['method'] || typeof given['path'] !== 'string') {
    throw new Fault('has a call without a "path" or a "method"');
  }
  refuse(problemsIn(given, callFields, 'a REST call'));
  const [open, hidden] = [membersAt(inputs, 'request'), membersAt(settings, 'request')];
  const call = withoutNulls({
    params: inputs['node_params'] ?? null,
    ...withoutNulls(open),
    ...withoutNulls(hidden),
    headers: { ...membersAt(open, 'headers'), ...membersAt(hidden, 'headers') },
    ...given,
  });
  const retries = {
    tries: amountOf(settings['retry_count'] ?? 1),
    pause: amountOf(settings['retry_sleep'] ?? 15),
  };
  return attempt.repeat(
    retries,
    (fault) => fault.isRecoverable,
    async () => {
      attempt.start();
      const answer = await send(call, (path) => fileOf(job, path), attempt);
      attempt.log(`${answer.subject}: ${answer.status}`);
      return read(answer, call, attempt);
    },
  );
}

function store(
  outcome: ValueMap,
  options: ValueMap,
  attempt: Attempt,
  combine = (_earlier: Value | undefined, later: Value): Value => later,
): void {
  const key = textOf(options['save_to']);
  const earlier = attempt.job.ctx.ownProperties;
  for (const [name, value] of key === '' ? Object.entries(outcome) : [[key, outcome] as const]) {
    const combined = combine(valueAt(earlier, [name]), attempt.guarded(value, name));
    attempt.job.ctx.ownWrites.set(name, combined);
  }
}

/** Adds to what is there and changes none of it, so that another attempt reads what this one did. */
function beside(earlier: Value | undefined, later: Value): Value {
  if (earlier === undefined) return later;
  if (!isMap(earlier) || !isMap(later)) return earlier;
  const added = Object.entries(later).map(
    ([key, value]) => [key, beside(valueAt(earlier, [key]), value)] as const,
  );
  return { ...earlier, ...mapOf(added) };
}
