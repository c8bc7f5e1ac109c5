import { canonicalText, sameExpression } from '../../../model/equality.js';
import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { isKnown } from '../../../model/secret.js';
import { member, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { lowerCased } from '../../cloud/conversions.js';
import {
  computed,
  joined,
  snakeCased,
  translate,
  type FieldTable,
} from '../../cloud/field-table.js';
import { isExternal } from '../../cloud/ownership.js';
import { peek } from '../../written/preview.js';
import { scheme } from './balancer-attributes.js';
import { carrierOf, foldedInto } from './folding.js';
import { placementOf } from './load-balancer.js';
import { namedById } from './naming.js';
import type { AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

export const classicBalancerType = 'elb.Classic.LoadBalancer';
const resource = 'aws_elb';

const fields: FieldTable = {
  LoadBalancerName: 'name',
  ...snakeCased('AvailabilityZones Subnets SecurityGroups'),
  Scheme: scheme,
  Tags: tagsRule,
};

const listenerFields: FieldTable = {
  Protocol: { to: 'lb_protocol', convert: lowerCased },
  InstanceProtocol: { to: 'instance_protocol', convert: lowerCased },
  LoadBalancerPort: 'lb_port',
  ...snakeCased('InstancePort SSLCertificateId'),
};

const healthFields: FieldTable = {
  HealthCheck: {
    to: 'health_check',
    fields: snakeCased('Target Interval Timeout UnhealthyThreshold HealthyThreshold'),
  },
};

const attributeFields: FieldTable = {
  LoadBalancerAttributes: {
    fields: {
      CrossZoneLoadBalancing: { fields: { Enabled: 'cross_zone_load_balancing' } },
      ConnectionSettings: { fields: { IdleTimeout: 'idle_timeout' } },
      ConnectionDraining: {
        fields: { Enabled: 'connection_draining', Timeout: 'connection_draining_timeout' },
      },
      AccessLog: {
        to: 'access_logs',
        fields: {
          Enabled: 'enabled',
          S3BucketName: 'bucket',
          S3BucketPrefix: 'bucket_prefix',
          EmitInterval: 'interval',
        },
      },
    },
  },
};

function listenersOf({ config }: CloudNode): ExpressionMap[] {
  return config.items('Listeners').map((item) => {
    const listener = translate(item, listenerFields);
    const front = member(listener, 'lb_protocol') ?? null;
    return { instance_protocol: computed(plainProtocol, front), ...listener };
  });
}

/** AWS speaks to the instances without encryption, unless it is told otherwise. */
function plainProtocol(front: Value): Value {
  return front === 'tcp' || front === 'ssl' ? 'tcp' : 'http';
}

/** AWS accepts a listener again that it has already, and blueprints rely on that. */
function distinct(listeners: readonly ExpressionMap[]): Expression[] {
  const byMeaning = new Map<string, ExpressionMap[]>();
  for (const listener of listeners) {
    const meaning = peek(listener);
    const alike = byMeaning.get(canonicalText(meaning)) ?? [];
    const isRepeated = alike.some((it) => isKnown(meaning) || sameExpression(it, listener));
    if (!isRepeated) byMeaning.set(canonicalText(meaning), [...alike, listener]);
  }
  return [...byMeaning.values()].flat();
}

/** What the balancer's `start` task sets. A Listener or HealthCheck node may be bound to it too. */
function startSettings(node: CloudNode): ExpressionMap {
  return node
    .inputsOf('start')
    .map((inputs) => translate(inputs.nested('resource_config'), attributeFields))
    .reduce(joined, {});
}

function balancerInputs(node: CloudNode, written: ExpressionMap): ExpressionMap {
  node.properties.ignore('cloudify_tagging');
  const listeners = foldedInto(node, classicBalancerType, 'elb.Classic.Listener');
  const checks = foldedInto(node, classicBalancerType, 'elb.Classic.HealthCheck');
  const [check, another] = checks;
  if (another) {
    throw another.mistake('A load balancer has one health check, and this is its second.');
  }
  const listener = distinct([node, ...listeners].flatMap(listenersOf));
  return {
    cross_zone_load_balancing: false,
    ...namedById(node, written),
    ...placementOf(node, written),
    listener: listener.length > 0 ? listener : node.config.take('Listeners'),
    ...(check && translate(check.config, healthFields)),
    ...[node, ...listeners, ...checks].map(startSettings).reduce(joined),
  };
}

/** A node that is a block of its balancer's resource. `read` checks its fields. */
function block(table: FieldTable, notes: string, read: (node: CloudNode) => unknown): CloudType {
  return {
    resource,
    tested: 'applied',
    notes: `It becomes part of the balancer that it depends on, which must not be external. ${notes}`,
    tables: [{ type: resource, fields: table }],
    build(node) {
      node.properties.ignore('cloudify_tagging');
      if (isExternal(node)) return;
      const balancer = carrierOf(node, classicBalancerType, 'LoadBalancerName');
      read(node);
      if (node.runs('create')) startSettings(node);
      node.give({ LoadBalancerName: balancer.attribute('aws_resource_id') });
    },
  };
}

export const classicBalancer: AwsTypes = {
  [classicBalancerType]: regular({
    resource,
    tested: 'applied',
    notes:
      'Its Listener and HealthCheck nodes are made with it, and change with it. An instance joins it by `elb.instance.connected_to`, as an `aws_elb_attachment`, which `adopt` must `--skip`.',
    fields,
    name: 'name',
    lookUp(node, name) {
      node.inputsOf('start');
      return node.lookUp(resource, { name });
    },
    tables: [{ type: resource, fields: attributeFields }],
    inputs: balancerInputs,
    attributes: (main) => ({
      LoadBalancerName: main('name'),
      DNSName: main('dns_name'),
      create_response: { DNSName: main('dns_name') },
    }),
  }),

  'elb.Classic.Listener': block(
    { Listeners: { to: 'listener', fields: listenerFields } },
    'A listener that the balancer lists too counts once.',
    listenersOf,
  ),

  'elb.Classic.HealthCheck': block(
    healthFields,
    'The check stays when the node is taken out, as in the plugin.',
    (node) => translate(node.config, healthFields),
  ),
};
