import type { Declarations, RelationshipDeclaration } from '../../model/library.js';
import type { Value } from '../../model/value.js';
import { connectedTo } from '../declare/names.js';
import { onSource, onTarget } from '../declare/operations.js';
import { attribute, each, emptyString } from '../declare/properties.js';
import { derived, under } from '../declare/spellings.js';
import { resourceTasks } from './resource.js';

const server = resourceTasks('compute.server');
const port = resourceTasks('network.port');
const floatingIp = resourceTasks('network.floating_ip');
const share = resourceTasks('share.file_share');

const sourceId = attribute('SOURCE', 'id');
const targetId = attribute('TARGET', 'id');
const address = { floating_ip: attribute('TARGET', 'floating_ip_address') };

function routerInterface(input: string): RelationshipDeclaration {
  return onTarget(
    resourceTasks('network.router')(
      'postconfigure=add_interface_to_router unlink=remove_interface_from_router',
      { [input]: sourceId },
    ),
  );
}

function shareAccess(access: Value): RelationshipDeclaration {
  return onSource({
    ...share('establish=allow', {
      access: ['any', access],
      access_type: ['any', 'ip'],
      access_level: ['any', 'rw'],
    }),
    ...share('unlink=deny', { access: ['any', access] }),
  });
}

export const relationships: Declarations['relationships'] = under(
  'cloudify.relationships.openstack.',
  {
    ...derived(
      connectedTo,
      'server_connected_to_keypair server_connected_to_server_group route_connected_to_router',
      'port_connected_to_security_group port_connected_to_subnet share_connected_to_network_share',
      'network_share_connected_to_network network_share_connected_to_subnet',
    ),
    server_connected_to_port: onSource(
      port('establish=attach unlink=detach', { port_id: targetId }),
    ),
    server_connected_to_floating_ip: onSource({
      ...server('establish=connect_floating_ip', { ...address, fixed_ip: emptyString }),
      ...server('unlink=disconnect_floating_ip', address),
    }),
    server_connected_to_security_group: onSource(
      server('establish=connect_security_group unlink=disconnect_security_group', {
        security_group_id: targetId,
      }),
    ),
    volume_attached_to_server: onTarget(server('establish=attach_volume unlink=detach_volume')),
    subnet_connected_to_router: routerInterface('subnet_id'),
    port_connected_to_router: routerInterface('port_id'),
    port_connected_to_floating_ip: onTarget({
      ...floatingIp('postconfigure=update', {
        args: ['any', { port_id: { get_attribute: ['SOURCE', 'id'] } }],
      }),
      ...floatingIp('unlink=update', { args: ['any', { port_id: '' }] }),
    }),
    port_connected_to_server: {
      ...onSource({
        ...port('establish=attach_to_server', { device_id: targetId }),
        ...port('unlink=detach', { port_id: sourceId }),
      }),
      ...onTarget(
        port('postconfigure=create_server_interface unlink=delete_server_interface', {
          port_id: sourceId,
        }),
      ),
    },
    rbac_policy_applied_to: onTarget(
      resourceTasks('network.rbac_policy')('unlink=unlink_target_object', {
        resource_network_id: targetId,
        ...each(['any', false], 'disable_dhcp clean_ports'),
      }),
    ),
    share_connected_to_server: shareAccess({ get_attribute: ['TARGET', 'ip'] }),
    share_connected_to_subnet: shareAccess({ get_property: ['TARGET', 'resource_config', 'cidr'] }),
  },
);
