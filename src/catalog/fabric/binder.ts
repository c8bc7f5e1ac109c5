import { failure } from '../../model/diagnostic.js';
import { fold } from '../../model/evaluation.js';
import { Call, termsOf, type Expression, type ExpressionMap } from '../../model/expression.js';
import { addressIn, hasCredentials } from '../../model/fabric-env.js';
import type { Task } from '../../model/task.js';
import { isList, member, unknown } from '../../model/value.js';
import type { Binder, Site } from '../binder.js';
import type { MappingContext } from '../mapping.js';
import { asProgram } from '../script/process.js';
import { latePathRefusal } from '../script/source.js';
import { scriptTaskOf } from '../script/task.js';
import { agentOf } from '../ssh/agent.js';
import { nameOfHost } from '../ssh/host.js';
import { firstOf, isUnset, knownOf, visibleMembers } from '../ssh/members.js';
import { sendOverSsh, type Destination } from '../ssh/remote-task.js';
import { hiddenStreamsOf } from './output.js';

const [runScript, runCommands] = ['run_script', 'run_commands'].map(
  (it) => `fabric_plugin.tasks.${it}`,
);

const hints: Destination['hints'] = {
  address: 'Give fabric_env.host.',
  user: 'Give fabric_env.user.',
  'key or password':
    'Give key, key_filename or password in fabric_env, or "no_agent: false" to use an SSH agent.',
};

/** `run_task` and `run_module_task` are Python written against Fabric itself, so they stay gaps. */
export const fabricBinder: Binder = {
  plugin: 'fabric',
  covers: (task) => task === runScript || task === runCommands,

  async bind(site, context) {
    const { implementation, inputs } = site.operation;
    const {
      fabric_env: env = null,
      hide_output: hidden = null,
      non_recoverable_error_exit_codes: fatalCodes = null,
      ...own
    } = inputs;
    const isScript = implementation.kind === 'plugin' && implementation.task === runScript;
    const task = isScript ? await scriptIn(own, context) : commandsIn(own);
    const codes = knownOf(fatalCodes);
    if (codes !== null && codes !== unknown && !isList(codes)) {
      throw failure('invalid-operation-input', 'non_recoverable_error_exit_codes must be a list.');
    }
    return sendOverSsh(task, {
      ...loginOf(env, site, context),
      runner: isScript ? 'fabric-script' : 'fabric-commands',
      settings: { hidden: hiddenStreamsOf(knownOf(hidden)), fatal_codes: fatalCodes },
      hints,
    });
  },
};

function scriptIn(
  { script_path: written, ...inputs }: ExpressionMap,
  context: MappingContext,
): Promise<Task> {
  const path = fold(written ?? null);
  if (typeof path === 'string' && path !== '')
    return scriptTaskOf({ path }, asProgram(path, inputs), context);
  if (isUnset(path)) throw failure('invalid-operation-input', 'run_script needs a script_path.');
  throw latePathRefusal();
}

function commandsIn(inputs: ExpressionMap): Task {
  const stray = Object.keys(inputs).find((name) => name !== 'commands' && name !== 'use_sudo');
  if (stray !== undefined) {
    throw failure('unsupported', `The input ${stray} of run_commands is not supported.`, {
      hint: 'Variables for the commands go in fabric_env.shell_env.',
    });
  }
  if (isUnset(member(inputs, 'commands'))) {
    throw failure('invalid-operation-input', 'run_commands needs a list of commands.');
  }
  return { runner: '', name: '(commands)', runsOn: '', text: '', inputs };
}

/** With no address, a node's operation is for its host, whose agent's login fills the gaps. */
function loginOf(
  env: Expression,
  { owner, relationship }: Site,
  context: MappingContext,
): Pick<Destination, 'env' | 'runsOn' | 'sensitive'> {
  const options = visibleMembers(env);
  const address = options ? firstOf(options['host'], options['host_string']) : env;
  // An address that is given and empty is a mistake, and no request for another.
  const isGiven = !options || 'host' in options || 'host_string' in options;
  if (isGiven || relationship || owner.host === undefined) {
    return { env, runsOn: describe(address, context), sensitive: [] };
  }
  const host = context.instanceAt(owner.host);
  const agent = agentOf(host);
  const { key: _, password: __, ...place } = agent.env;
  const inherited = hasCredentials(knownOf(options)) ? place : agent.env;
  return {
    env: { ...inherited, ...options },
    runsOn: nameOfHost(host),
    sensitive: agent.sensitive,
  };
}

function describe(address: Expression, context: MappingContext): string {
  const folded = fold(address);
  const literal = typeof folded === 'string' ? addressIn(folded)?.host : undefined;
  if (literal !== undefined) return `host ${literal}`;
  const [source] = termsOf(address).flatMap((term) =>
    term instanceof Call && term.name === 'attribute' ? term.args.slice(0, 1) : [],
  );
  return typeof source === 'string'
    ? `the host that ${context.instanceAt(source).id} names`
    : 'a host';
}
