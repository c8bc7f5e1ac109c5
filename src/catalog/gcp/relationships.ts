import type { RelationshipDeclaration } from '../../model/library.js';
import { connectedTo, containedIn, dependsOn, validation } from '../declare/names.js';
import { onSource, onTarget, type Operations } from '../declare/operations.js';
import { attribute } from '../declare/properties.js';
import { derived } from '../declare/spellings.js';
import { gcpTasks } from './resource.js';

const instance = gcpTasks('compute.instance');

const source = { instance_name: attribute('SOURCE', 'name'), zone: attribute('SOURCE', 'zone') };
const target = { instance_name: attribute('TARGET', 'name'), zone: attribute('TARGET', 'zone') };

function backend(module: string): RelationshipDeclaration {
  return onSource(
    gcpTasks(`compute.${module}`)('establish=add_backend unlink=remove_backend', {
      backend_service_name: attribute('SOURCE', 'name'),
      group_self_url: attribute('TARGET', 'selfLink'),
    }),
  );
}

function validatedContainment(operations: Operations): RelationshipDeclaration {
  return { from: containedIn, sourceInterfaces: { [validation]: operations } };
}

/** By the names after their prefix. */
export const relationships: { readonly [name: string]: RelationshipDeclaration } = {
  ...derived(
    connectedTo,
    'dns_record_connected_to_instance dns_record_connected_to_ip subscription_connected_to_topic',
    'forwarding_rule_connected_to_target_proxy vpn_network_peering_connected_to_network',
  ),
  contained_in_network: { from: containedIn },
  contained_in_compute: onSource(instance('preconfigure=contained_in'), containedIn),
  instance_contained_in_network: validatedContainment(
    instance('create=validate_contained_in_network'),
  ),
  dns_record_contained_in_zone: validatedContainment(
    gcpTasks('dns.record')('create=validate_contained_in'),
  ),
  instance_connected_to_security_group: onSource(
    instance('establish=add_instance_tag unlink=remove_instance_tag', {
      ...source,
      tag: ['any', [{ get_attribute: ['TARGET', 'name'] }]],
    }),
  ),
  instance_connected_to_ip: onSource(
    instance('establish=add_external_ip unlink=remove_external_ip', source),
  ),
  instance_connected_to_keypair: onTarget(
    instance('preconfigure=add_ssh_key', { instance_name: source.instance_name }),
  ),
  instance_connected_to_disk: onSource({
    ...instance('establish=attach_disk', { ...target, disk: attribute('SOURCE', 'gcp_disk') }),
    ...instance('unlink=detach_disk', { ...target, disk_name: attribute('SOURCE', 'name') }),
  }),
  instance_connected_to_instance_group: onSource(
    gcpTasks('compute.instance_group')(
      'establish=add_to_instance_group unlink=remove_from_instance_group',
      {
        instance_group_name: attribute('TARGET', 'name'),
        instance_url: attribute('SOURCE', 'selfLink'),
      },
    ),
  ),
  instance_remove_access_config: onSource(
    instance('establish=instance_remove_access_config', {
      ...target,
      rule_name: ['any', { get_property: ['SOURCE', 'name'] }],
      interface: ['any', { get_property: ['SOURCE', 'interface'] }],
    }),
    dependsOn,
  ),
  uses_as_backend: backend('backend_service'),
  uses_as_region_backend: backend('region_backend_service'),
};
