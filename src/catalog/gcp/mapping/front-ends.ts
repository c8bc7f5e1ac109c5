import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { member } from '../../../model/value.js';
import type { CloudNode, Handle } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { snakeCased, unsupported, type FieldTable } from '../../cloud/field-table.js';
import { fileText } from '../../cloud/file-text.js';
import { earlyText } from '../../written/written.js';
import { texts, upperCased } from './conversions.js';
import { gcpRelationship } from './names.js';
import { ownRegion } from './networks.js';
import { bySelfLink, passOver, type GcpTypes } from './node.js';
import { chosenBy, regular } from './regular.js';

const toUrlMap: FieldTable = { url_map: 'url_map' };
const toService: FieldTable = { service: 'backend_service' };
const certified: FieldTable = {
  ssl_certificate: { to: 'ssl_certificates', convert: (it) => [it] },
};

function proxy(protocol: string, fields: FieldTable, settings: string): CloudType {
  return regular({
    resource: `google_compute_target_${protocol.toLowerCase()}_proxy`,
    collection: `global/target${protocol}Proxies`,
    description: `Cloudify generated Target${protocol}Proxy`,
    fields,
    settings: snakeCased(settings),
    overwritten: 'name description',
    attributes: () => ({ kind: `compute#target${protocol}Proxy` }),
  });
}

async function pemOf(node: CloudNode, key: string): Promise<Expression> {
  const source = node.config.nested(key);
  const type = source.written('type');
  const kind = earlyText(type);
  if (kind === 'file') return fileText(node, source.written('data'));
  if (kind === 'text' || kind === undefined) return source.take('data');
  throw unsupported(type, 'It can only be "file" or "text".');
}

const rule = {
  description: 'Cloudify generated Global Forwarding Rule',
  overwritten: 'name description',
  attributes: (main: Handle) => ({ IPAddress: main('ip_address'), target: main('target') }),
};
const ruleFields: FieldTable = {
  target_proxy: 'target',
  port_range: 'port_range',
  ip_address: 'ip_address',
};
const ruleSettings = snakeCased('IPProtocol ipVersion labels networkTier');

function withTarget(node: CloudNode, inputs: ExpressionMap): ExpressionMap {
  const [related] = node.relatedBy(gcpRelationship('forwarding_rule_connected_to_target_proxy'));
  const target = member(inputs, 'target') ?? related?.attribute('selfLink') ?? null;
  if (target !== null || member(inputs, 'backend_service') !== undefined) {
    return { ...inputs, target };
  }
  throw node.mistake('A forwarding rule needs a target_proxy, or a relationship to one.');
}

export const frontEnds: GcpTypes = {
  UrlMap: regular({
    resource: 'google_compute_url_map',
    collection: 'global/urlMaps',
    description: 'Cloudify generated URL Map',
    fields: { default_service: 'default_service' },
    settings: {
      hostRules: { to: 'host_rule', fields: snakeCased('hosts pathMatcher description') },
      pathMatchers: {
        to: 'path_matcher',
        fields: {
          ...snakeCased('name description defaultService'),
          pathRules: { to: 'path_rule', fields: snakeCased('paths service') },
        },
      },
      tests: { to: 'test', fields: snakeCased('host path service description') },
    },
    overwritten: 'name description defaultService',
  }),

  TargetProxy: chosenBy(
    'target_proxy_type',
    {
      http: proxy('Http', toUrlMap, 'httpKeepAliveTimeoutSec'),
      https: proxy('Https', { ...toUrlMap, ...certified }, 'quicOverride sslPolicy'),
      tcp: proxy('Tcp', toService, 'proxyHeader'),
      ssl: proxy('Ssl', { ...toService, ...certified }, 'proxyHeader sslPolicy'),
    },
    'Or the `https`, `tcp` or `ssl` proxy, by `target_proxy_type`.',
  ),

  SslCertificate: regular({
    resource: 'google_compute_ssl_certificate',
    collection: 'global/sslCertificates',
    description: 'Cloudify generated SSL certificate',
    fields: {},
    foundBy: () => ({}),
    async inputs(node, inputs) {
      passOver(node, node.config, 'additional_settings');
      return {
        ...inputs,
        private_key: await pemOf(node, 'private_key'),
        certificate: await pemOf(node, 'certificate'),
      };
    },
    // The API never gives the key back.
    importId: async (adoptee) => ({
      id: await bySelfLink(adoptee),
      private_key: member(adoptee.inputs, 'private_key') ?? null,
    }),
    notes:
      'A certificate that a proxy uses cannot be replaced. To renew it, add a second node and point the proxy at that.',
  }),

  GlobalForwardingRule: regular({
    ...rule,
    resource: 'google_compute_global_forwarding_rule',
    collection: 'global/forwardingRules',
    fields: ruleFields,
    defaults: { load_balancing_scheme: 'EXTERNAL' },
    settings: { ...ruleSettings, ...snakeCased('loadBalancingScheme network') },
    foundBy: () => ({}),
    inputs: withTarget,
  }),

  ForwardingRule: regular({
    ...rule,
    resource: 'google_compute_forwarding_rule',
    collection: 'regions/forwardingRules',
    fields: {
      ...ruleFields,
      scheme: { to: 'load_balancing_scheme', convert: upperCased },
      ports: { to: 'ports', convert: texts },
      network: 'network',
      subnet: 'subnetwork',
      backend_service: 'backend_service',
    },
    settings: { ...ruleSettings, ...snakeCased('allPorts allowGlobalAccess serviceLabel') },
    foundBy: (node) => ({ region: ownRegion(node) }),
    inputs: (node, inputs) => ({ ...withTarget(node, inputs), region: ownRegion(node) }),
  }),
};
