import { failure } from '../../../model/diagnostic.js';
import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { isList, type Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { converted } from '../../cloud/conversions.js';
import { snakeCased, translate, unsupported, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { peek } from '../../written/preview.js';
import { earlyText } from '../../written/written.js';
import { aws, implied, type AwsTypes } from './node.js';
import { regular } from './regular.js';
import { tagsRule } from './tags.js';

const session = snakeCased(
  'SessionCookieName Scope SessionTimeout AuthenticationRequestExtraParams OnUnauthenticatedRequest',
);

const actionFields: FieldTable = {
  ...snakeCased('Type Order TargetGroupArn'),
  RedirectConfig: {
    to: 'redirect',
    fields: snakeCased('Protocol Port Host Path Query StatusCode'),
  },
  FixedResponseConfig: {
    to: 'fixed_response',
    fields: snakeCased('MessageBody StatusCode ContentType'),
  },
  ForwardConfig: {
    to: 'forward',
    fields: {
      TargetGroups: { to: 'target_group', fields: { TargetGroupArn: 'arn', Weight: 'weight' } },
      TargetGroupStickinessConfig: {
        to: 'stickiness',
        fields: { Enabled: 'enabled', DurationSeconds: 'duration' },
      },
    },
  },
  AuthenticateCognitoConfig: {
    to: 'authenticate_cognito',
    fields: { ...session, ...snakeCased('UserPoolArn UserPoolClientId UserPoolDomain') },
  },
  AuthenticateOidcConfig: {
    to: 'authenticate_oidc',
    fields: {
      ...session,
      ...snakeCased('Issuer AuthorizationEndpoint TokenEndpoint UserInfoEndpoint'),
      ...snakeCased('ClientId ClientSecret'),
    },
  },
};

/** An action may name a related TargetGroup node in place of its ARN. */
function actionsOf(node: CloudNode, key: string): Expression {
  const groups = node.related(aws('elb.TargetGroup'));
  const actions = node.config.items(key).map((item) => {
    const name = peek(item.peek('TargetGroupArn'));
    const named = groups.findLast((it) => it.instance.address.node === name);
    return {
      ...translate(item, actionFields),
      ...(named && { target_group_arn: named.attribute('aws_resource_arn') }),
    };
  });
  return actions.length > 0 ? actions : node.config.take(key);
}

const values = snakeCased('Values');
const patterns = snakeCased('Values RegexValues');
const conditionFields: FieldTable = {
  HostHeaderConfig: { to: 'host_header', fields: patterns },
  PathPatternConfig: { to: 'path_pattern', fields: patterns },
  HttpHeaderConfig: { to: 'http_header', fields: { ...patterns, ...snakeCased('HttpHeaderName') } },
  HttpRequestMethodConfig: { to: 'http_request_method', fields: values },
  SourceIpConfig: { to: 'source_ip', fields: values },
  QueryStringConfig: {
    fields: { Values: { to: 'query_string', fields: snakeCased('Key Value') } },
  },
};

/** Hosts and paths may be listed directly, and then `Field` says which they are. */
function conditionOf(item: Fields): ExpressionMap {
  const field = item.written('Field');
  const condition = translate(item, conditionFields);
  if (!item.has('Values')) return condition;
  const listed = item.written('Values');
  const kind = earlyText(field) ?? 'host-header';
  if (kind !== 'host-header' && kind !== 'path-pattern') {
    throw unsupported(listed, 'AWS takes it for host-header and path-pattern only.');
  }
  return { [kind.replace('-', '_')]: { values: listed.value }, ...condition };
}

function onlyItem(list: Value): Value {
  if (isList(list) && list.length === 1) return list[0] ?? null;
  throw failure('invalid-property', 'AWS takes a list of exactly one item here.');
}

const listenerFields: FieldTable = {
  ...snakeCased('LoadBalancerArn Protocol Port SslPolicy'),
  AlpnPolicy: converted('alpn_policy', onlyItem),
  MutualAuthentication: {
    to: 'mutual_authentication',
    fields: snakeCased('Mode TrustStoreArn IgnoreClientCertificateExpiry'),
  },
  Tags: tagsRule,
};

function certificateOf({ config }: CloudNode): Expression {
  const [first, second] = config.items('Certificates');
  if (second) throw unsupported(config.written('Certificates'), 'AWS takes exactly one.');
  return first?.take('CertificateArn') ?? null;
}

export const listeners: AwsTypes = {
  'elb.Listener': regular({
    resource: 'aws_lb_listener',
    tested: 'applied',
    fields: listenerFields,
    lookUp: 'arn',
    tables: [
      {
        type: 'aws_lb_listener',
        fields: { DefaultActions: { to: 'default_action', fields: actionFields } },
      },
    ],
    inputs(node, written) {
      node.properties.ignore('cloudify_tagging');
      return {
        load_balancer_arn: implied(node, 'elb.LoadBalancer', 'aws_resource_arn'),
        ...written,
        certificate_arn: certificateOf(node),
        default_action: actionsOf(node, 'DefaultActions'),
      };
    },
  }),

  'elb.Rule': regular({
    resource: 'aws_lb_listener_rule',
    tested: 'applied',
    fields: { ...snakeCased('ListenerArn Priority'), Tags: tagsRule },
    id: 'arn',
    lookUp: 'arn',
    tables: [
      {
        type: 'aws_lb_listener_rule',
        fields: {
          Actions: { to: 'action', fields: actionFields },
          Conditions: { to: 'condition', fields: conditionFields },
        },
      },
    ],
    inputs(node, written) {
      node.properties.ignore('cloudify_tagging');
      const conditions = node.config.items('Conditions').map(conditionOf);
      return {
        listener_arn: implied(node, 'elb.Listener', 'aws_resource_arn'),
        ...written,
        action: actionsOf(node, 'Actions'),
        condition: conditions.length > 0 ? conditions : node.config.take('Conditions'),
      };
    },
  }),
};
