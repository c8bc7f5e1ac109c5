import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { isList, isMap, member, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { converted } from '../../cloud/conversions.js';
import { computed, snakeCased, translate, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { byInputs } from '../../cloud/import-ids.js';
import { isExternal } from '../../cloud/ownership.js';
import { peek, preview } from '../../written/preview.js';
import { mistyped } from '../../written/written.js';
import { bareId } from './hosted-zone.js';
import { givenId, implied, type AwsTypes } from './node.js';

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
      HostedZoneId: converted('zone_id', bareId),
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

const identity = ['name', 'type', 'set_identifier'];

/** A record in a batch goes by what names it in its zone, where that may be shown and is known. */
function partOf(record: ExpressionMap, index: number): string {
  const names = identity
    .map((name) => preview(member(record, name) ?? null))
    .filter((it) => it !== null);
  return names.every((it) => typeof it === 'string') ? names.join('/') : String(index);
}

function buildRecords(node: CloudNode): void {
  const given = givenId(node);
  const named = node.config.take('HostedZoneId');
  const zone = implied(node, 'route53.HostedZone') ?? named;
  node.give({ aws_resource_id: zone ?? given });
  if (isExternal(node)) return;
  for (const [index, change] of changesOf(node).entries()) {
    const record = { ...recordOf(change), zone_id: computed(bareId, zone) };
    node.resource('aws_route53_record', record, {
      part: node.config.has('ChangeBatch') ? partOf(record, index) : '',
      importId: byInputs('_', 'zone_id', ...identity),
      ignoreChanges: ['allow_overwrite'],
    });
  }
}

export const recordSet: AwsTypes = {
  'route53.RecordSet': {
    resource: 'aws_route53_record',
    tested: 'applied',
    notes: 'The Action is CREATE or UPSERT. All the records of a ChangeBatch are deleted with it.',
    tables: [{ type: 'aws_route53_record', fields: recordFields }],
    idleTasks: 'prepare_assoc detach_from',
    build: buildRecords,
  },
};
