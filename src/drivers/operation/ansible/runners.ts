import { dirname, join } from 'node:path';
import { failure } from '../../../model/diagnostic.js';
import { member, type Value, type ValueMap } from '../../../model/value.js';
import { withPrivateFolder } from '../../../plugin/private-folder.js';
import { underTimeout } from '../deadline.js';
import { isSuccess, success, type Ending } from '../ending.js';
import { isBlank, membersAt, plainAt, textAt, textsAt } from '../fields.js';
import type { Job, Runner } from '../runner.js';
import { fetchRequirements } from './galaxy.js';
import { findAnsible, foreseeAnsible } from './installation.js';
import { checkRun, optionWords } from './options.js';
import { factsPlaybook, setProperty } from './runtime-properties.js';
import { withSession, type Session } from './session.js';
import { lacksAddress, withCredentials, withHost, withoutHost } from './sources.js';
import { tagsListed } from './transcript.js';
import { overlaid } from './values.js';
import { splitWords } from './words.js';

type Work = (job: Job, inputs: ValueMap) => Promise<Ending>;

export const playbookRunner = withAnsible((job, inputs) =>
  withSession(job, inputs, sourcesFor(job, inputs), async (session) => {
    job.onStart();
    const ending = await playEachTag(job, inputs, session);
    const storesFacts =
      job.step.operation.endsWith('.establish') && plainAt(inputs, 'store_facts') !== false;
    return isSuccess(ending) && storesFacts ? storeFacts(job, inputs, session) : ending;
  }),
);

export const factsRunner = withAnsible((job, inputs) =>
  withSession(job, inputs, sourcesFor(job, inputs), (session) => {
    job.onStart();
    return storeFacts(job, inputs, session);
  }),
);

export const installRunner = withAnsible(async (job, inputs) => {
  const ansible = await findAnsible(inputs, job.shell);
  job.onStart();
  await withPrivateFolder('ansible', (folder) =>
    fetchRequirements(job, inputs, ansible, {
      ...job.shell.environment,
      ANSIBLE_LOCAL_TEMP: folder,
    }),
  );
  setProperty(job, 'playbook_venv', dirname(dirname(ansible)));
  return job.signal.aborted ? { kind: 'cancelled' } : success;
});

export const addHostRunner = changingSources((sources, host) => withHost(sources, addressed(host)));
export const removeHostRunner = changingSources(withoutHost);

/** The operation's time limit holds for all its runs and waits together. */
function withAnsible(work: Work): Runner {
  return {
    check: checkRun,
    foresee: foreseeAnsible,
    run: (job) =>
      underTimeout(job.step.timeout, job.signal, (signal) =>
        work({ ...job, signal }, inputsOf(job)),
      ),
  };
}

function changingSources(change: (sources: Value, host: ValueMap) => Value): Runner {
  return {
    check: () => [],
    run: async (job) => {
      const changed = change(recordedSources(job), membersAt(inputsOf(job), 'host'));
      job.onStart();
      setProperty(job, 'sources', changed);
      return success;
    },
  };
}

function inputsOf({ inputs, settings }: Job): ValueMap {
  return overlaid(inputs, membersAt(settings, 'credentials'));
}

function recordedSources({ ctx }: Job): Value {
  return member(ctx.ownProperties, 'sources') ?? null;
}

function addressed(host: ValueMap): ValueMap {
  if (!lacksAddress(host)) return host;
  throw failure(
    'missing-host',
    `The host ${textAt(host, 'hostname')} has no address for Ansible.`,
    {
      hint: 'Give its node an "ip" property, or set that runtime property.',
    },
  );
}

/** The inventory of a run, which it also leaves in the runtime property `sources`. */
function sourcesFor(job: Job, inputs: ValueMap): Value {
  const renewed = (sources: Value): Value =>
    withCredentials(sources, member(job.settings, 'hosts') ?? null);
  const [given, recorded] = [
    renewed(member(inputs, 'sources') ?? null),
    renewed(recordedSources(job)),
  ];
  const host = membersAt(inputs, isBlank(recorded) && 'container' in inputs ? 'container' : 'host');
  const kept = (sources: Value): Value => {
    setProperty(job, 'sources', sources);
    return sources;
  };
  if (!isBlank(given)) return kept(given);
  if (!isBlank(host)) {
    const merged = kept(withHost(job.step.relationship ? recorded : null, addressed(host)));
    return plainAt(inputs, 'remerge_sources') === true ? merged : withHost(null, host);
  }
  if (!isBlank(recorded)) return recorded;
  throw failure('missing-inventory', `Operation ${job.step.key} gives Ansible no hosts.`, {
    hint: 'Set "sources", or relate the node to a Compute node by connected_to_host.',
  });
}

/** The plugin runs the playbook once for each tag, in their order. */
async function playEachTag(job: Job, inputs: ValueMap, session: Session): Promise<Ending> {
  const words = [
    ...optionWords(inputs, job.shell.workingDirectory, true),
    session.playbook,
    ...(splitWords(textAt(inputs, 'additional_args')) ?? []),
  ];
  let tags = textsAt(inputs, 'tags');
  if (tags.length === 0 && plainAt(inputs, 'auto_tags') === true) {
    const lines: string[] = [];
    const listing = await session.ask([...words, '--list-tasks'], (line) => lines.push(line));
    if (!isSuccess(listing)) return listing;
    tags = tagsListed(lines);
  }
  for (const choice of tags.length === 0 ? [[]] : tags.map((tag) => [`--tags=${tag}`])) {
    const { ending, transcript } = await session.play([...words, ...choice]);
    setProperty(job, 'result', transcript.result);
    if (!isSuccess(ending)) return ending;
  }
  return success;
}

async function storeFacts(job: Job, inputs: ValueMap, session: Session): Promise<Ending> {
  const playbook = session.stage.write(
    join(dirname(session.playbook), 'topoplan-facts.yml'),
    factsPlaybook,
  );
  const additional = splitWords(textAt(inputs, 'additional_args')) ?? [];
  const words = [
    ...optionWords(inputs, job.shell.workingDirectory, false),
    playbook,
    ...withoutStart(additional),
  ];
  return (await session.play(words)).ending;
}

/** The connection's options are needed for facts too, but no task has the name to start at. */
function withoutStart(words: readonly string[]): string[] {
  const flag = '--start-at-task';
  return words.filter((word, index) => !word.startsWith(flag) && words[index - 1] !== flag);
}
