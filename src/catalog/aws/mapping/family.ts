import type { CloudFamily } from '../../cloud/cloud-type.js';
import { mappingOf } from '../../cloud/family-mapping.js';
import { declaredProperties } from '../../cloud/family-types.js';
import { Fields } from '../../cloud/fields.js';
import { withKwargs } from '../../cloud/kwargs.js';
import { words } from '../../declare/properties.js';
import { propertyOf } from '../../written/written.js';
import { awsVersion3 } from '../version-3.js';
import { applications } from './applications.js';
import { balancing } from './balancing.js';
import { clientFields, settingsOf } from './client-config.js';
import { compute } from './compute.js';
import { leaveTagsToOthers } from './ec2-tags.js';
import { kubeconfigBinder } from './eks-binder.js';
import { identityAndData } from './identity-and-data.js';
import { networking } from './networking.js';
import { aws, settleShared } from './node.js';

const types = { ...networking, ...compute, ...balancing, ...identityAndData, ...applications };

export const awsFamily: CloudFamily = {
  plugin: 'aws',
  service: 'AWS',
  client: clientFields,
  provider: { source: 'hashicorp/aws', version: '~> 6.46' },
  imitation: 'moto',
  types: new Map(Object.entries(types).map(([name, type]) => [aws(name), type])),
  properties: new Set(declaredProperties(awsVersion3)),
  credentials: new Set(
    words(
      'aws_secret_access_key aws_session_token MasterUserPassword Password PreSharedKey',
      'ClientSecret client_secret OAuthToken',
    ),
  ),
  covers: (task) => task.startsWith('cloudify_aws.') && !kubeconfigBinder.covers(task),

  // An operation's own `resource_config` replaces the property, and has no `kwargs`.
  configOf(instance, creation, notice) {
    if (creation.has('resource_config')) {
      return new Fields([creation.written('resource_config')], notice);
    }
    return new Fields(withKwargs([propertyOf(instance, 'resource_config')]), notice);
  },

  settle(node) {
    settleShared(node);
    leaveTagsToOthers(node, awsFamily);
    return settingsOf(node);
  },
};

export const awsMapping = mappingOf(awsFamily);
