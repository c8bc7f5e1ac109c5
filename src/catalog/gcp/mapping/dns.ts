import { Call, type ExpressionMap } from '../../../model/expression.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased } from '../../cloud/field-table.js';
import { byInputs } from '../../cloud/import-ids.js';
import { texts } from './conversions.js';
import { gcpRelationship } from './names.js';
import { byName, nameOrNodeId, type GcpTypes } from './node.js';
import { regular } from './regular.js';

function recordOf(node: CloudNode, inputs: ExpressionMap): ExpressionMap {
  const linked = (name: string) => node.relatedBy(gcpRelationship(`dns_record_${name}`));
  const [zone] = linked('contained_in_zone');
  if (!zone) throw node.mistake('A record needs a dns_record_contained_in_zone relationship.');
  const addresses = [
    ...linked('connected_to_instance').map((it) =>
      it.attribute('networkInterfaces', 0, 'accessConfigs', 0, 'natIP'),
    ),
    ...linked('connected_to_ip').map((it) => it.attribute('address')),
  ].map((it) => new Call('required', [it, 'The target of a record has no public address.']));
  return {
    ...inputs,
    managed_zone: zone.attribute('name'),
    name: new Call('concat', [nameOrNodeId(node), '.', zone.attribute('dnsName')]),
    rrdatas: texts([node.config.take('resources'), addresses]),
  };
}

export const dns: GcpTypes = {
  DNSZone: regular({
    resource: 'google_dns_managed_zone',
    description: 'Cloudify generated DNS Zone',
    fields: { dns_name: 'dns_name' },
    settings: {
      ...snakeCased('visibility labels'),
      dnssecConfig: { to: 'dnssec_config', fields: snakeCased('state nonExistence') },
      privateVisibilityConfig: {
        to: 'private_visibility_config',
        fields: { networks: { to: 'networks', fields: snakeCased('networkUrl') } },
      },
    },
    overwritten: 'name description dnsName',
    importId: byName,
    foundBy: () => ({}),
    inputs: (node, inputs) => ({ ...inputs, name: nameOrNodeId(node) }),
    attributes: (main) => ({ dnsName: main('dns_name'), nameServers: main('name_servers') }),
  }),

  DNSRecord: regular({
    resource: 'google_dns_record_set',
    fields: snakeCased('type ttl'),
    inputs: recordOf,
    importId: byInputs('/', 'managed_zone', 'name', 'type'),
    attributes: (_, node) => ({ name: nameOrNodeId(node), created: true }),
    notes:
      'The AAAA, MX, NS and TXT types are the same. It takes the place of a record set of the same name and type, where the plugin fails.',
  }),
};
