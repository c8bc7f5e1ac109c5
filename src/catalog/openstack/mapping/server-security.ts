import { isExpressionMap, type Expression } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { Neighbour } from '../../cloud/neighbour.js';
import { isExternalTarget } from '../../cloud/ownership.js';
import { sourcesOf } from '../../cloud/sources.js';
import { opened } from '../../written/preview.js';
import { earlyItems } from '../../written/written.js';
import { idOf, isIdOf, nameOf } from './finding.js';
import { related } from './node.js';
import { groupLinks, joinGroups } from './port-groups.js';
import { groupFinder } from './security-groups.js';
import type { Nic } from './server-networks.js';

/** One of a server's security groups: a related node, or a name or id from its settings. */
interface Group {
  readonly target?: Neighbour;
  readonly given?: Expression;
}

function groupsOf(node: CloudNode): Group[] {
  const { config } = node;
  const items = earlyItems(config.written('security_groups')).map(({ value }) => value);
  const written = items.some((it) => isExpressionMap(opened(it)))
    ? config.items('security_groups').map((it) => it.take('name') ?? it.take('id'))
    : items;
  const targets = related(node, 'SecurityGroup');
  return [
    ...written.filter((it) => !targets.some((to) => isIdOf(it, to))).map((given) => ({ given })),
    ...targets.map((target) => ({ target })),
  ];
}

/** Undefined where the blueprint does not tell them all. */
function ownGroups({ target }: Nic): Neighbour[] | undefined {
  if (!target || isExternalTarget(target)) return undefined;
  const isListed = ['security_groups', 'security_group_ids'].some((it) => target.config.has(it));
  return isListed ? undefined : related(target, 'SecurityGroup');
}

const isAmong = ({ instance }: Neighbour, groups: readonly (Neighbour | undefined)[]): boolean =>
  groups.some((it) => it?.instance === instance);

/** The provider reads back the groups of all ports, and would take away those that it was not given. */
function requireNoOthers(node: CloudNode, ports: readonly Nic[], groups: readonly Group[]): void {
  const targets = groups.map(({ target }) => target);
  const isJoinedLater = sourcesOf(node.instance, node.context.instances).some(({ relationships }) =>
    relationships.some(
      ({ hierarchy, target }) =>
        hierarchy.includes('cloudify.relationships.openstack.port_connected_to_server') &&
        node.context.instanceAt(target) === node.instance,
    ),
  );
  const isAlike = ports.every((port) => ownGroups(port)?.every((it) => isAmong(it, targets)));
  if (isAlike && !isJoinedLater) return;
  throw node.mistake(
    'A server with security groups on a network cannot also have ports with other groups.',
    'Connect it to each network through a Port.',
    'unsupported-field',
  );
}

/**
 * The plugin puts a server's groups on all its interfaces. Nova does so only for the ports that it
 * makes, by the names that this gives. Each other port gets them by a resource of its own.
 */
export function secure(node: CloudNode, nics: readonly Nic[]): Expression {
  groupLinks(node);
  const groups = groupsOf(node);
  if (groups.length === 0) return null;
  const ports = nics.filter(({ port }) => port !== null);
  if (ports.length > 0) {
    const ids = groups.map(
      ({ target, given = null }, index) =>
        target?.attribute('id') ?? idOf(node, groupFinder, given, `id/${index}`),
    );
    for (const [index, nic] of ports.entries()) {
      const own = ownGroups(nic) ?? [];
      const lacking = ids.filter((id) => !own.some((group) => isIdOf(id, group)));
      joinGroups(node, nic.port, lacking, nic.target?.key ?? `${index}`);
    }
    if (ports.length === nics.length) return null;
  }
  requireNoOthers(node, ports, groups);
  return groups.map(
    ({ target, given = null }, index) =>
      target?.attribute('name') ?? nameOf(node, groupFinder, given, `name/${index}`),
  );
}
