import type { CloudFamily, CloudType, RefusedType } from '../../cloud/cloud-type.js';
import { mappingOf } from '../../cloud/family-mapping.js';
import { declaredProperties } from '../../cloud/family-types.js';
import { words } from '../../declare/properties.js';
import { declarationsFor } from '../types.js';
import { clientFields, settingsOf } from './client.js';
import { dns } from './dns.js';
import { withOlderFixedIps } from './fixed-ips.js';
import { flavors } from './flavors.js';
import { floatingIps } from './floating-ips.js';
import { identity } from './identity.js';
import { images } from './images.js';
import { keyPairs } from './key-pairs.js';
import { configOf } from './layers.js';
import { networks } from './networks.js';
import { settleShared } from './node.js';
import { ports } from './ports.js';
import { rbacPolicies } from './rbac-policies.js';
import { novaNetwork, refused } from './refused.js';
import { routers, routes } from './routers.js';
import { securityGroups } from './security-groups.js';
import { servers } from './servers.js';
import { olderPrefix, spelled } from './spellings.js';
import { volumes } from './volumes.js';

const types = {
  ...spelled<CloudType | RefusedType>(
    {
      ...networks,
      ...routers,
      ...ports,
      ...floatingIps,
      ...securityGroups,
      ...rbacPolicies,
      ...servers,
      ...keyPairs,
      ...images,
      ...flavors,
      ...volumes,
      ...identity,
      ...dns,
      ...refused,
    },
    (type, name) => ('reason' in type ? type : { ...type, notes: `It maps as \`${name}\` does.` }),
  ),
  [`${olderPrefix}Routes`]: routes,
  'cloudify.openstack.nova_net.nodes.FloatingIP': novaNetwork,
  'cloudify.openstack.nova_net.nodes.SecurityGroup': novaNetwork,
};

const declared = declaredProperties(declarationsFor(undefined));

/** A Windows server gives new defaults to these, which are about logging in to any host. */
const ofAnyHost = ['os_family', 'agent_config'];

const modules = /^(openstack|nova|neutron|cinder|glance|keystone)_plugin\./;

/** No resource stands in for these, so to run one is an error and not a success that does nothing. */
const errands =
  /\.(reboot|(freeze_)?(suspend|resume)|snapshot_\w+|list_\w+|find_and_delete|\w+_quota|update_project)$|(?<!floating_ip)\.update$/;

export const openstackFamily: CloudFamily = {
  plugin: 'openstack',
  service: 'OpenStack',
  client: clientFields,
  provider: { source: 'terraform-provider-openstack/openstack', version: '~> 1.31' },
  types: new Map(Object.entries(types)),
  properties: new Set(declared.filter((name) => !ofAnyHost.includes(name))),
  credentials: new Set(
    words(
      'password token application_credential_secret private_key',
      'admin_pass admin_password adminPass',
    ),
  ),
  covers: (task) => modules.test(task) && !errands.test(task),
  configOf,
  settle(node) {
    settleShared(node);
    return settingsOf(node);
  },
};

export const openstackSupport = [withOlderFixedIps(mappingOf(openstackFamily))];
