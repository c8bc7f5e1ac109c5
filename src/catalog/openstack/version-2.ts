import type {
  DataTypeDeclaration,
  Declarations,
  PropertyDeclarations,
} from '../../model/library.js';
import { central, connectedTo } from '../declare/names.js';
import { onSource, onTarget, tasksOf } from '../declare/operations.js';
import { anyMap, each, emptyString, off, on } from '../declare/properties.js';
import { derived, under } from '../declare/spellings.js';
import { polling, version2Nodes } from './version-2-nodes.js';

const dataPrefix = 'cloudify.openstack.types.';

const server = tasksOf('openstack.nova_plugin.server');
const port = tasksOf('openstack.neutron_plugin.port');
const router = tasksOf('openstack.neutron_plugin.router');
const floatingIp = tasksOf('openstack.neutron_plugin.floatingip');

const account: PropertyDeclarations = { openstack_config: anyMap };
const joinGroup = 'establish=connect_security_group unlink=disconnect_security_group';

/** The plugin before 3.0. Its types have other properties than their successors of the same name. */
export const openstackVersion2: Declarations = {
  plugins: { openstack: central },
  dataTypes: under<DataTypeDeclaration>(dataPrefix, {
    configuration: {
      properties: {
        ...each(
          'string?',
          'username password auth_url region ca_cert nova_url neutron_url',
          'tenant_name tenant_id project_name project_id user_domain_name project_domain_name',
        ),
        insecure: off,
        custom_configuration: `${dataPrefix}custom_configuration?`,
        logging: `${dataPrefix}logging?`,
      },
    },
    custom_configuration: {
      properties: each(
        'any?',
        'nova_client neutron_client keystone_client cinder_client glance_client',
      ),
    },
    logging: {
      properties: { use_cfy_logger: on, groups: `${dataPrefix}logging.groups?`, loggers: 'any?' },
    },
    'logging.groups': { properties: each('string?', 'nova neutron cinder keystone glance') },
  }),
  nodeTypes: version2Nodes,
  relationships: under('cloudify.openstack.', {
    ...derived(
      connectedTo,
      'server_connected_to_keypair server_connected_to_server_group port_connected_to_subnet',
      'rbac_policy_applied_to route_connected_to_router',
    ),
    server_connected_to_port: onSource(port('establish=attach unlink=detach', account)),
    server_connected_to_security_group: onSource(server(joinGroup, account)),
    server_connected_to_floating_ip: onSource({
      ...server('establish=connect_floatingip', { ...account, fixed_ip: emptyString }),
      ...server('unlink=disconnect_floatingip', account),
    }),
    port_connected_to_security_group: onSource(port(joinGroup, account)),
    port_connected_to_floating_ip: onSource(
      floatingIp('establish=connect_port unlink=disconnect_port', account),
    ),
    subnet_connected_to_router: onTarget(
      router('postconfigure=connect_subnet unlink=disconnect_subnet', account),
    ),
    volume_attached_to_server: onTarget(
      server('establish=attach_volume unlink=detach_volume', { ...account, ...polling(10, 2) }),
    ),
  }),
};
