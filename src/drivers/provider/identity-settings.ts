import { conceal, reveal } from '../../model/secret.js';
import {
  childrenOf,
  isList,
  isMap,
  mapOf,
  Secret,
  type Value,
  type ValueMap,
} from '../../model/value.js';

/** Settings that say where resources live. Schemas do not mark them, so they are known by name. */
const placeNames = new Set([
  // Regions and sites.
  'region',
  'zone',
  'location',
  'datacenter',
  // Accounts, and the scopes within them.
  'account',
  'account_id',
  'account_name',
  'profile',
  'role_arn',
  'project',
  'project_id',
  'project_name',
  'project_domain_id',
  'project_domain_name',
  'subscription_id',
  'tenant_id',
  'tenant_name',
  'tenancy_ocid',
  'domain',
  'domain_id',
  'domain_name',
  'organization',
  'organization_id',
  'organization_name',
  'org_id',
  'org_name',
  'owner',
  'namespace',
  // Clouds and servers.
  'cloud',
  'environment',
  'metadata_host',
  'universe_domain',
  'host',
  'hostname',
  'port',
  'address',
  'server',
  'server_url',
  'vsphere_server',
  'url',
  'uri',
  'api_url',
  'base_url',
  'auth_url',
  'endpoint',
  'api_endpoint',
  'endpoints',
  'endpoint_overrides',
  'config_context',
  'config_context_cluster',
]);

/** Blocks that may also hold credentials or tuning, and count only while they hold neither. */
const mixedBlocks = new Set(['assume_role', 'kubernetes']);

const urlWithCredentials = /:\/\/[^/]*@/;

/** Of converted settings, the top-level ones that say where resources live, each of them whole. */
export function identitySettings(settings: ValueMap): ValueMap {
  const entries = Object.entries(settings).map(([name, value]) => [name, compact(value)] as const);
  return mapOf(entries.filter(([name, value]) => isPlace(name, reveal(value).value)));
}

function isPlace(name: string, value: Value): boolean {
  if (isUnset(value) || holdsCredentials(value)) return false;
  if (!mixedBlocks.has(name)) return placeNames.has(name) || name.endsWith('_custom_endpoint');
  const items = isList(value) ? value : [value];
  return items.every(
    (item) => !isMap(item) || Object.keys(item).every((key) => placeNames.has(key)),
  );
}

function holdsCredentials(value: Value): boolean {
  if (typeof value === 'string') return urlWithCredentials.test(value);
  return childrenOf(value).some(holdsCredentials);
}

function isUnset(value: Value): boolean {
  if (value instanceof Secret) return isUnset(reveal(value).value);
  return isList(value) || isMap(value)
    ? childrenOf(value).every(isUnset)
    : value === null || value === '';
}

/** Drops unset members, so that a provider's new release, with more of them, compares equal. */
function compact(value: Value): Value {
  if (value instanceof Secret) return conceal(compact(reveal(value).value));
  if (isList(value)) return value.map(compact);
  if (!isMap(value)) return value;
  const members = Object.entries(value).filter(([, child]) => !isUnset(child));
  return mapOf(members.map(([name, child]) => [name, compact(child)]));
}
