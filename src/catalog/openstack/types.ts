import type { DataTypeDeclaration, Declarations } from '../../model/library.js';
import { combine } from '../declare/combination.js';
import { anyList, anyMap, each, off, on } from '../declare/properties.js';
import { predates } from '../declare/release.js';
import { under } from '../declare/spellings.js';
import { compute } from './compute.js';
import { identity } from './identity.js';
import { network } from './network.js';
import { relationships } from './relationships.js';
import { dataPrefix } from './resource.js';
import { storage } from './storage.js';
import { openstackVersion2 } from './version-2.js';

const dataTypes = under<DataTypeDeclaration>(dataPrefix, {
  ClientConfig: {
    properties: {
      ...each(
        'string?',
        'auth_url username password region_name ca_cert project_name tenant_name',
        'user_domain_id user_domain_name project_domain_id project_domain_name',
      ),
      insecure: off,
      logging: `${dataPrefix}Logging?`,
      kwargs: anyMap,
    },
  },
  Logging: {
    properties: { use_cfy_logger: on, groups: `${dataPrefix}logging.Groups?`, loggers: 'any?' },
  },
  'logging.Groups': { properties: { openstack: 'string?' } },
  Routes: { properties: { ...each('string?', 'id name'), host_routes: anyList } },
});

const everyRelease = combine(openstackVersion2, network, compute, storage, identity, {
  dataTypes,
  relationships,
});

export function declarationsFor(version: string | undefined): Declarations {
  return predates(version, '3.0') ? openstackVersion2 : everyRelease;
}
