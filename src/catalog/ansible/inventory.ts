import { namesInventoryFile } from '../../model/ansible.js';
import { failure } from '../../model/diagnostic.js';
import { isExpressionMap, type Expression, type ExpressionMap } from '../../model/expression.js';
import type { FileTree } from '../../model/files.js';
import { isMarked } from '../../model/secret.js';
import { thisMachine } from '../../model/task.js';
import { member } from '../../model/value.js';
import type { Site } from '../binder.js';
import type { MappingContext } from '../mapping.js';
import { normalPath } from '../mapping/paths.js';
import { scheduleOf } from '../sequences.js';
import { isHost } from '../ssh/credentials.js';
import { isEmpty, opened, partAt, peek, preview } from '../written/preview.js';
import type { Written } from '../written/written.js';
import { argumentOf, attributeRead, taskOf } from './arguments.js';
import { inventoryFiles } from './files.js';
import { hostOf, linkedHosts, requireHost, type Host } from './hosts.js';

export interface Inventory {
  readonly inputs: ExpressionMap;
  readonly files?: FileTree;
  /** Those that the runner will find recorded, with the credentials of the day they were added. */
  readonly recorded: readonly Host[];
  readonly runsOn: string;
}

/** Undefined if nothing but a script could give the operation its hosts. */
export async function inventoryOf(
  site: Site,
  context: MappingContext,
): Promise<Inventory | undefined> {
  const own = argumentOf(site, 'sources');
  if (!isEmpty(own.value)) return givenInventory(own, context);
  const linked = linkedHosts(site.instance, context);
  if (site.relationship) {
    const host = requireHost(site, context);
    const recorded = peek(argumentOf(site, 'remerge_sources').value) === true ? linked : [];
    requireRoute(site, [host]);
    return { inputs: { host: host.entry }, recorded, runsOn: describeHosts([host, ...recorded]) };
  }
  const isCompute = isHost(site.instance);
  if (!isCompute) {
    if (linked.length > 0) return { inputs: {}, recorded: linked, runsOn: describeHosts(linked) };
    const earlier = earlierSources(site);
    if (earlier) return givenInventory(earlier, context);
  }
  const host = hostOf(site, context);
  if (!host) return undefined;
  return {
    inputs: { [isCompute ? 'host' : 'container']: host.entry },
    recorded: [host],
    runsOn: describeHosts([host]),
  };
}

/** Without its jump host, a private address would lead to another machine or to none. */
export function requireRoute(site: Site, hosts: readonly Host[]): void {
  const hidden = hosts.filter(({ needsProxy }) => needsProxy);
  if (hidden.length === 0) return;
  const given = [
    argumentOf(site, 'ssh_common_args').value,
    partAt(argumentOf(site, 'options_config').value, 'ssh_common_args'),
  ];
  if (given.some((it) => !isEmpty(it))) return;
  throw failure('unsupported-operation', "Ansible through an agent's gateway is not supported.", {
    hint: `To reach ${describeHosts(hidden)}, give the operation ssh_common_args with a ProxyCommand or ProxyJump. If there is no gateway, write agent_config and its fabric_env as maps.`,
  });
}

/** The plugin leaves each run's inventory to the operations after it. */
function earlierSources(site: Site): Written | undefined {
  const { install } = scheduleOf(site.instance);
  const position = install.findIndex(({ fullName }) => fullName === site.name);
  return (position < 0 ? install : install.slice(0, position))
    .filter(({ operation }) => taskOf(operation) === 'run')
    .map(({ operation }) => argumentOf({ ...site, operation }, 'sources'))
    .findLast(({ value }) => !isEmpty(value));
}

async function givenInventory(sources: Written, context: MappingContext): Promise<Inventory> {
  const { value } = sources;
  const read = attributeRead(value);
  const recorded =
    read?.name === 'sources' ? linkedHosts(context.instanceAt(read.of), context) : [];
  const text = preview(value);
  if (typeof text !== 'string' || text.includes('\n')) {
    const runsOn = recorded.length > 0 ? describeHosts(recorded) : describeMap(value);
    return { inputs: { sources: value }, recorded, runsOn };
  }

  // An absolute path is read when the operation runs, since an earlier one may write it.
  const path = normalPath(text);
  const files = path.startsWith('/') ? undefined : await inventoryFiles(path, context);
  if (!files && !path.startsWith('/') && namesInventoryFile(text)) {
    throw failure('missing-inventory', `The inventory ${path} does not exist.`, sources.locate());
  }
  const inputs = { sources: value, ...(files && { inventory_file: path }) };
  const runsOn = namesInventoryFile(text) || files ? `the hosts in ${path}` : unnamedHosts;
  return { inputs, files, recorded, runsOn };
}

export const unnamedHosts = 'the hosts in its inventory';

export function describeHosts(hosts: readonly Host[]): string {
  return describeNames(hosts.map(({ node }) => node));
}

function describeNames(all: readonly string[]): string {
  const names = [...new Set(all)];
  const shown = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
  return `${names.length === 1 ? 'host' : 'hosts'} ${shown.join(', ')}`;
}

function describeMap(sources: Expression): string {
  const value = preview(sources);
  const isHidden = !isExpressionMap(value) && isMarked(value);
  const hosts = isHidden ? [] : hostsOfGroups(sources);
  if (hosts.length === 0) return unnamedHosts;
  const isLocal = hosts.every(([, it]) => peek(partAt(it, 'ansible_connection')) === 'local');
  return isLocal ? thisMachine : describeNames(hosts.map(([name]) => name));
}

function hostsOfGroups(groups: Expression): [string, Expression][] {
  const membersOf = (value: Expression = null): ExpressionMap => {
    const map = opened(value);
    return isExpressionMap(map) ? map : {};
  };
  return Object.values(membersOf(groups)).flatMap((group) => [
    ...Object.entries(membersOf(member(membersOf(group), 'hosts'))),
    ...hostsOfGroups(member(membersOf(group), 'children') ?? null),
  ]);
}
