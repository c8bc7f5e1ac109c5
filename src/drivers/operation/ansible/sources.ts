import { pythonText } from '../../../model/python-text.js';
import { reveal } from '../../../model/secret.js';
import {
  isList,
  isMap,
  mapMembers,
  mapOf,
  member,
  type Value,
  type ValueMap,
} from '../../../model/value.js';
import { isBlank, membersAt, membersOf, plainAt, textAt, textsAt } from '../fields.js';
import { overlaid } from './values.js';

/** The plugin's spelling, which playbooks' `hosts` lines rely on. */
function hostnameOf(host: ValueMap): string {
  return textAt(host, 'hostname').replaceAll('_', '-').toLowerCase();
}

/** The groups of an inventory, which are at its top unless it has `all`. */
function parted(sources: Value): { all: ValueMap; groups: ValueMap } {
  const { all = null, ...others } = membersOf(sources);
  return { all: membersOf(all), groups: overlaid(membersAt(all, 'children'), others) };
}

function withGroups(
  sources: Value,
  host: ValueMap,
  change: (hosts: ValueMap, index: number) => ValueMap,
): ValueMap {
  const { all, groups } = parted(sources);
  const changed = textsAt(host, 'groups').map((name, index): [string, Value] => {
    const group = membersAt(groups, name);
    return [name, { ...group, hosts: change(membersAt(group, 'hosts'), index) }];
  });
  return { all: { hosts: {}, ...all, children: { ...groups, ...mapOf(changed) } } };
}

/** `host` is a task's input of that name. Its first group holds its variables. */
export function withHost(sources: Value, host: ValueMap): ValueMap {
  const given = membersAt(host, 'config');
  // As a variable, a false `ansible_become` would overrule a play's own `become`.
  const isSet = (name: string): boolean =>
    !isBlank(member(given, name) ?? null) &&
    (name !== 'ansible_become' || plainAt(given, name) !== false);
  const config = mapOf(Object.entries(given).filter(([name]) => isSet(name)));
  return withGroups(sources, host, (hosts, index) => ({
    ...hosts,
    [hostnameOf(host)]: index === 0 ? config : {},
  }));
}

export function withoutHost(sources: Value, host: ValueMap): ValueMap {
  const name = hostnameOf(host);
  return withGroups(sources, host, (hosts) =>
    mapOf(Object.entries(hosts).filter(([it]) => it !== name)),
  );
}

/** Gives recorded hosts today's credentials. `current` is the setting `hosts`. */
export function withCredentials(sources: Value, current: Value): Value {
  if (!isList(current) || !isMap(reveal(sources).value)) return sources;
  const byName = new Map(
    current.map(membersOf).map((it) => [hostnameOf(it), membersAt(it, 'config')]),
  );
  const renewed = (config: Value, name: string): Value => {
    const fresh = Object.entries(byName.get(name) ?? {}).filter(([, it]) => !isBlank(it));
    return fresh.length === 0 || isBlank(config)
      ? config
      : { ...membersOf(config), ...mapOf(fresh) };
  };
  const inGroups = (groups: Value): Value =>
    mapMembers(membersOf(groups), (group) =>
      mapMembers(membersOf(group), (part, key) => {
        if (!isMap(reveal(part).value)) return part;
        if (key === 'hosts') return mapMembers(membersOf(part), renewed);
        return key === 'children' ? inGroups(part) : part;
      }),
    );
  return byName.size === 0 ? sources : inGroups(sources);
}

/** Whether a node was to give the host's address, and has none. */
export function lacksAddress(host: ValueMap): boolean {
  const address = member(membersAt(host, 'config'), 'ansible_host');
  return address !== undefined && ['', 'None'].includes(pythonText(reveal(address).value));
}
