import { concealExpression, type Expression, type ExpressionMap } from '../../model/expression.js';
import { isKeyText } from '../../model/fabric-env.js';
import { formatInstance } from '../../model/address.js';
import type { Instance } from '../../model/topology.js';
import { mapMembers, mapOf, type Value } from '../../model/value.js';
import { isUnset, knownOf, visibleMembers } from './members.js';

const secretNames = new Set(['key', 'pkey', 'password', 'passphrase', 'sudo_password']);

/** The options and properties that hold further ones. */
const groupNames = new Set([
  'agent_config',
  'cloudify_agent',
  'extra',
  'fabric_env',
  'connect_kwargs',
  'gateway',
  'sudo',
]);

/**
 * Conceals the keys and passwords among Fabric's or an agent's options, and adds them to
 * `sensitive`. Where the options cannot be seen one by one, they are concealed together.
 */
export function concealCredentials(
  options: ExpressionMap,
  sensitive: Expression[] = [],
): ExpressionMap {
  return mapMembers(options, (option, name) => {
    const members = groupNames.has(name) && option !== null && visibleMembers(option);
    if (members) return concealCredentials(members, sensitive);
    if (isUnset(option) || !isSecret(name, knownOf(option))) return option;
    sensitive.push(option);
    return concealExpression(option);
  });
}

/** A key may be given by its path, under either name, and a jump host by its address. */
function isSecret(name: string, known: Value): boolean {
  const isKey = name === 'key' || name === 'key_filename';
  if (isKey && typeof known === 'string') return isKeyText(known);
  return secretNames.has(name) || (groupNames.has(name) && name !== 'gateway');
}

function isHost({ address, host }: Instance): boolean {
  return host !== undefined && host === formatInstance(address);
}

/** A host's properties reach state, plans and `ctx` by many ways, so they are concealed at the source. */
export function withCredentialsConcealed(instance: Instance): Instance {
  if (!isHost(instance)) return instance;
  const { key: _, ...others } = instance.properties;
  return { ...instance, properties: { ...instance.properties, ...concealCredentials(others) } };
}

/** What plans compare of an instance's properties: a host stays the same when its key is rotated. */
export function withoutCredentials(instance: Instance, properties: ExpressionMap): ExpressionMap {
  return isHost(instance) ? mapMembers(properties, strip) : properties;
}

function strip(option: Expression, name: string): Expression {
  const members = groupNames.has(name) && option !== null && visibleMembers(option);
  if (!members) return option;
  const kept = Object.entries(members).filter(
    ([it]) => !secretNames.has(it) && it !== 'key_filename',
  );
  return mapMembers(mapOf(kept), strip);
}
