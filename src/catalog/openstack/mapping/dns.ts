import { pythonText } from '../../../model/python-text.js';
import { snakeCased } from '../../cloud/field-table.js';
import type { OpenstackTypes } from './node.js';
import { regular } from './regular.js';

const entry = snakeCased('name description ttl type');

export const dns: OpenstackTypes = {
  Zone: regular({
    resource: 'openstack_dns_zone_v2',
    word: 'zone',
    name: 'name',
    fields: { ...entry, ...snakeCased('email masters attributes') },
  }),

  RecordSet: regular({
    resource: 'openstack_dns_recordset_v2',
    notes: "Its `id` has the zone's and a slash before its own.",
    word: 'recordset',
    name: 'name',
    fields: { ...entry, ...snakeCased('zone_id records') },
    importId: ({ property }) =>
      property('id') === null
        ? null
        : [property('zone_id'), property('id')].map(pythonText).join('/'),
    attributes: (main) => ({ zone_id: main('zone_id') }),
  }),
};
