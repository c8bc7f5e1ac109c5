import { ansibleRunners, concealUnder } from '../../model/ansible.js';
import { concealedIn } from '../../model/credentials.js';
import { failure } from '../../model/diagnostic.js';
import type { Expression, ExpressionMap } from '../../model/expression.js';
import { thisMachine, type Task } from '../../model/task.js';
import { mapOf } from '../../model/value.js';
import type { Binder, Site } from '../binder.js';
import { words } from '../declare/properties.js';
import { filledMembers, isEmpty, opened, peek } from '../written/preview.js';
import { earlyItems, earlyText, requireKeys } from '../written/written.js';
import type { MappingContext } from '../mapping.js';
import { argumentOf, hasPluginType, shortTask, taskOf } from './arguments.js';
import {
  credentialsApart,
  isReference,
  templatesIn,
  withPasswordsConcealed,
} from './credentials.js';
import { bundleOf, unionOf } from './files.js';
import { requireHost, type Host } from './hosts.js';
import { installationArguments, installationOf } from './installation.js';
import { describeHosts, inventoryOf, requireRoute, unnamedHosts } from './inventory.js';

type Bind = (site: Site, context: MappingContext) => Promise<Task | null> | Task | null;

/** These reach the runner as they are. */
const passed = words(
  'run_data options_config ansible_env_vars additional_args tags auto_tags start_at_task timeout',
  'ssh_common_args ssh_extra_args scp_extra_args sftp_extra_args remerge_sources store_facts',
  'module_path kerberos_config sensitive_keys',
);
/** These change how a run is watched, and not what it does. */
const observational = words('debug_level log_stdout number_of_attempts');
const hostArguments = words('group_name hostname host_config');
const runArguments = [
  ...passed,
  ...observational,
  ...hostArguments,
  ...installationArguments,
  ...words('playbook_path site_yaml_path playbook_source_path additional_playbook_files'),
  ...words('sources ansible_become save_playbook secret_keys'),
];

const nothing: Bind = () => null;

const tasks = new Map<string, Bind>([
  ['run', (site, context) => playbookTask(site, context, ansibleRunners.playbook)],
  ['store_facts', factsTask],
  ['ansible_requires_host', (site, context) => hostTask(site, context, ansibleRunners.addHost)],
  ['ansible_remove_host', (site, context) => hostTask(site, context, ansibleRunners.removeHost)],
  ['install', installTask],
  ['update_venv', installTask],
  // These only make, fill and remove the plugin's own workspace.
  ...words('precreate configure set_playbook_config cleanup uninstall').map(
    (name) => [name, nothing] as const,
  ),
]);

export const ansibleBinder: Binder = {
  plugin: 'ansible',
  covers: (task) => tasks.has(shortTask(task) ?? ''),
  bind: async (site, context) =>
    (await tasks.get(taskOf(site.operation) ?? '')?.(site, context)) ?? null,
};

async function playbookTask(site: Site, context: MappingContext, runner: string): Promise<Task> {
  requireArguments(site, runArguments);
  if (site.operation.executor === 'host_agent') {
    throw failure('unsupported-operation', "Ansible on a host's own agent is not supported.", {
      hint: 'Remove "executor". Ansible then runs here, and reaches the host over SSH.',
    });
  }
  const bundle = await bundleOf(site, context);
  if (!bundle && runner === ansibleRunners.playbook) {
    throw failure('missing-playbook', 'The task ansible.run needs a playbook_path.');
  }
  const inventory = await inventoryOf(site, context);
  requireRoute(site, inventory?.recorded ?? []);
  const trees = [...(inventory?.files ? [inventory.files] : []), ...(bundle?.trees ?? [])];
  const given = {
    ...argumentsOf(site, passed),
    ...installationOf(site, context),
    ...bundle?.inputs,
    ...inventory?.inputs,
  };
  const { inputs, settings, sensitive } = valuesOf(site, given, inventory?.recorded ?? []);
  return {
    runner,
    name: runner === ansibleRunners.facts ? '(gather facts)' : (bundle?.name ?? ''),
    runsOn: inventory?.runsOn ?? unnamedHosts,
    text: '',
    files: unionOf(trees, context),
    inputs,
    settings: { ...settings, ...argumentsOf(site, observational), instance: site.instance.id },
    sensitive,
    standsFor: hasPluginType(site.instance) ? [...runArguments] : [],
  };
}

/** A Playbook node has this operation even where only its relationships have hosts. */
async function factsTask(site: Site, context: MappingContext): Promise<Task | null> {
  if (peek(argumentOf(site, 'store_facts').value) === false) return null;
  const isByRelationship = site.instance.relationships.some(({ sourceOperations }) =>
    [...sourceOperations.values()].some((operation) => taskOf(operation) === 'run'),
  );
  const hasOwn = !isEmpty(argumentOf(site, 'sources').value);
  const isIdle = !hasOwn && (isByRelationship || !(await inventoryOf(site, context)));
  return isIdle && hasPluginType(site.instance)
    ? null
    : playbookTask(site, context, ansibleRunners.facts);
}

function hostTask(site: Site, context: MappingContext, runner: string): Task {
  requireArguments(site, hostArguments);
  const host = requireHost(site, context);
  const isAdded = runner === ansibleRunners.addHost;
  const { config: _, ...names } = host.entry;
  return {
    runner,
    name: isAdded ? `(add ${describeHosts([host])})` : `(remove ${describeHosts([host])})`,
    runsOn: thisMachine,
    text: '',
    ...valuesOf(site, { host: isAdded ? host.entry : names }, []),
  };
}

function installTask(site: Site, context: MappingContext): Task {
  requireArguments(site, installationArguments);
  const inputs = filledMembers(installationOf(site, context));
  return {
    runner: ansibleRunners.install,
    name: '(find Ansible)',
    runsOn: thisMachine,
    text: '',
    inputs,
  };
}

function requireArguments({ operation }: Site, known: readonly string[]): void {
  const locate = (path: readonly (string | number)[] = []) => operation.locate(['inputs', ...path]);
  requireKeys({ value: operation.inputs, path: ['inputs'], locate }, known);
}

function argumentsOf(site: Site, names: readonly string[]): ExpressionMap {
  return filledMembers(mapOf(names.map((name) => [name, argumentOf(site, name).value])));
}

/** Parts a task's values into those that a plan compares, and those that may change freely. */
function valuesOf(
  site: Site,
  given: ExpressionMap,
  recorded: readonly Host[],
): Required<Pick<Task, 'inputs' | 'settings' | 'sensitive'>> {
  // Cloudify's catalog writes secret_keys where it means sensitive_keys.
  const keys = ['sensitive_keys', 'secret_keys']
    .flatMap((name) => earlyItems(argumentOf(site, name)))
    .flatMap((it) => earlyText(it) ?? []);
  const hide = (map: ExpressionMap): ExpressionMap =>
    mapOf(
      Object.entries(map).map(([name, it]): [string, Expression] => [
        name,
        concealUnder(it, keys, opened),
      ]),
    );
  const { text: sources, passwords } = withPasswordsConcealed(given['sources'] ?? null);
  const { rest, credentials } = credentialsApart(hide(filledMembers({ ...given, sources })));
  const hosts = recorded.map(({ entry }) => ({
    hostname: entry.hostname ?? null,
    ...credentialsApart(entry).credentials,
  }));
  const entries = recorded.map(({ entry }) => entry);
  const open = [rest, credentials, entries.map((entry) => credentialsApart(hide(entry)).rest)];
  // The list is stored in clear, so of what is secret it takes only references to variables.
  const references = templatesIn([given, entries]).filter(isReference);
  const templates = [...new Set([...templatesIn(open), ...references])];
  const settings = filledMembers({ credentials, hosts, passwords, templates });
  return { inputs: rest, settings, sensitive: concealedIn([rest, settings]) };
}
