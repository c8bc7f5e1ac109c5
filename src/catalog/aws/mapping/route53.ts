import { Call, type Expression, type ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { isList, isMap, member, type Value } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import {
  computed,
  snakeCased,
  translate,
  unsupported,
  type FieldTable,
} from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { peek } from '../../written/preview.js';
import { mistyped } from '../../written/written.js';
import { byInputs } from './import-ids.js';
import { givenId, implied, isExternal, type AwsTypes } from './node.js';

const zonePrefix = '/hostedzone/';

/** The API, and so the plugin, puts a prefix on a zone's id. The provider does not. */
function bareId(id: Value): Value {
  return id === null ? null : pythonText(id).replace(zonePrefix, '');
}

const zoneFields: FieldTable = {
  ...snakeCased('Name DelegationSetId'),
  CallerReference: { ignored: 'The provider makes its own.' },
  HostedZoneConfig: { fields: { Comment: 'comment' } },
};

function makeZone(node: CloudNode): Handle {
  const written = translate(node.config, zoneFields);
  const network = node.config.nested('VPC');
  const named = network.take('VPCId');
  const vpc = implied(node, 'ec2.Vpc') ?? named;
  const region = network.take('VPCRegion');
  const isPrivate = node.config.nested('HostedZoneConfig').written('PrivateZone');
  if (vpc === null && peek(isPrivate.value) === true) {
    throw unsupported(isPrivate, 'A private zone needs a VPC. Give it a relationship to a Vpc.');
  }
  const inputs = {
    comment: '',
    ...written,
    name: givenId(node) ?? member(written, 'name') ?? null,
    vpc: vpc === null ? null : [{ vpc_id: vpc, vpc_region: region }],
    force_destroy: node.inputsOf('delete')[0]?.take('force_delete') ?? null,
  };
  return node.resource('aws_route53_zone', inputs, {
    importId: ({ property }) => bareId(property('aws_resource_id')),
  });
}

function findZone(node: CloudNode): Handle {
  const id = givenId(node);
  if (id === null) throw node.mistake('With use_external_resource, a node needs a resource_id.');
  node.inputsOf('delete')[0]?.ignore('force_delete');
  return node.lookUp('aws_route53_zone', { zone_id: computed(bareId, id) });
}

const recordFields: FieldTable = {
  ...snakeCased('Name Type TTL SetIdentifier HealthCheckId'),
  MultiValueAnswer: 'multivalue_answer_routing_policy',
  Weight: 'weighted_routing_policy.weight',
  Region: 'latency_routing_policy.region',
  Failover: 'failover_routing_policy.type',
  GeoLocation: {
    to: 'geolocation_routing_policy',
    fields: { ContinentCode: 'continent', CountryCode: 'country', SubdivisionCode: 'subdivision' },
  },
  AliasTarget: {
    to: 'alias',
    fields: {
      DNSName: 'name',
      HostedZoneId: { to: 'zone_id', convert: (id) => computed(bareId, id) },
      EvaluateTargetHealth: 'evaluate_target_health',
    },
  },
};

/** The provider puts the outer quotation marks around a text record itself. */
function valuesOf(set: Fields): Expression {
  const written = set.written('ResourceRecords');
  const convert = (type: Value, records: Value): Value =>
    (isList(records) ? records : [records]).map((record) => {
      const value = isMap(record) ? member(record, 'Value') : undefined;
      if (value === undefined) throw mistyped(written, 'a list of maps that have a Value');
      const isText = type === 'TXT' || type === 'SPF';
      return isText ? pythonText(value).replace(/^"(.*)"$/s, '$1') : value;
    });
  return written.value === null ? null : computed(convert, set.take('Type'), written.value);
}

function recordOf(change: Fields): ExpressionMap {
  translate(change, { Action: { only: ['CREATE', 'UPSERT'] } });
  const set = change.nested('ResourceRecordSet');
  return {
    ...translate(set, recordFields),
    records: valuesOf(set),
    allow_overwrite: peek(change.peek('Action')) === 'UPSERT',
  };
}

/** A request is a batch of changes, or one change. One that `prepare` is given wins over the latter. */
function changesOf(node: CloudNode): Fields[] {
  const { config } = node;
  if (config.has('ChangeBatch')) {
    const batch = config.nested('ChangeBatch');
    batch.ignore('Comment');
    return batch.items('Changes');
  }
  const [prepared] = node.inputsOf('prepare');
  if (!prepared?.has('resource_config')) return [config];
  config.ignore('Action', 'ResourceRecordSet');
  return [prepared.nested('resource_config')];
}

function buildRecords(node: CloudNode): void {
  const given = givenId(node);
  const named = node.config.take('HostedZoneId');
  const zone = implied(node, 'route53.HostedZone') ?? named;
  node.give({ aws_resource_id: zone ?? given });
  if (isExternal(node)) return;
  const records = changesOf(node).map((it) => ({
    ...recordOf(it),
    zone_id: computed(bareId, zone),
  }));
  node.resources('aws_route53_record', records, {
    importId: byInputs('_', 'zone_id', 'name', 'type', 'set_identifier'),
    ignoreChanges: ['allow_overwrite'],
  });
}

export const route53: AwsTypes = {
  'route53.HostedZone': {
    resource: 'aws_route53_zone',
    tested: 'applied',
    notes: "A VPCRegion that is left out is the node's own region.",
    tables: [{ type: 'aws_route53_zone', fields: zoneFields }],
    build(node) {
      node.linksRunning('prepare_assoc', 'detach_from');
      const zone = isExternal(node) ? findZone(node) : makeZone(node);
      const id = new Call('concat', [zonePrefix, zone('zone_id')]);
      node.give({ aws_resource_id: id, aws_resource_arn: id });
    },
  },

  'route53.RecordSet': {
    resource: 'aws_route53_record',
    tested: 'applied',
    notes: 'The Action is CREATE or UPSERT. All the records of a ChangeBatch are deleted with it.',
    tables: [{ type: 'aws_route53_record', fields: recordFields }],
    build(node) {
      node.linksRunning('prepare_assoc', 'detach_from');
      buildRecords(node);
    },
  },
};
