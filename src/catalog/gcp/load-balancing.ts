import type { PropertyDeclarations } from '../../model/library.js';
import {
  anyList,
  anyMap,
  anyText,
  each,
  emptyString,
  ownProperties,
} from '../declare/properties.js';
import { named, resource, type NodeTypes } from './resource.js';

const backend: PropertyDeclarations = {
  ...named,
  health_check: emptyString,
  protocol: ['any', 'HTTP'],
};
const forwarding: PropertyDeclarations = {
  ...named,
  ...each(emptyString, 'target_proxy ip_address'),
};

export const loadBalancing: NodeTypes = {
  HealthCheck: resource({
    module: 'compute.health_check',
    fields: { ...named, health_check_type: ['string', 'http'], port: ['any', 80] },
    irregular: (tasks) => tasks('delete', ownProperties('health_check_type')),
  }),
  BackendService: resource({ module: 'compute.backend_service', fields: backend }),
  RegionBackendService: resource({
    module: 'compute.region_backend_service',
    fields: { ...backend, region: emptyString },
  }),
  UrlMap: resource({
    module: 'compute.url_map',
    fields: { ...named, default_service: emptyString },
  }),
  TargetProxy: resource({
    module: 'compute.target_proxy',
    fields: {
      ...named,
      ...each(emptyString, 'url_map ssl_certificate'),
      target_proxy_type: ['string', 'http'],
      service: anyText,
    },
  }),
  SslCertificate: resource({
    module: 'compute.ssl_certificate',
    fields: { ...named, ...each(anyMap, 'private_key certificate') },
  }),
  ForwardingRule: resource({
    module: 'compute.forwarding_rule',
    fields: {
      ...forwarding,
      ...each(emptyString, 'region port_range'),
      ...each(anyText, 'network subnet backend_service'),
      scheme: ['string', 'EXTERNAL'],
      ports: anyList,
    },
    isValidated: true,
  }),
  GlobalForwardingRule: resource({
    module: 'compute.global_forwarding_rule',
    fields: { ...forwarding, port_range: ['string', '80'] },
    isValidated: true,
  }),
};
