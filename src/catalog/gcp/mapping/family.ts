import type { CloudFamily } from '../../cloud/cloud-type.js';
import { mappingOf } from '../../cloud/family-mapping.js';
import { declaredProperties } from '../../cloud/family-types.js';
import { words } from '../../declare/properties.js';
import { gcp as declarations } from '../types.js';
import { addresses } from './addresses.js';
import { administration } from './administration.js';
import { backends } from './backends.js';
import { clientFields, settingsOf } from './client.js';
import { clusters } from './clusters.js';
import { disks } from './disks.js';
import { dns } from './dns.js';
import { firewalls } from './firewalls.js';
import { frontEnds } from './front-ends.js';
import { healthChecks } from './health-checks.js';
import { instance } from './instance.js';
import { keyPair } from './key-pair.js';
import { logging } from './logging.js';
import { messaging } from './messaging.js';
import { monitoring } from './monitoring.js';
import { gcp } from './names.js';
import { networks } from './networks.js';
import { settleShared } from './node.js';
import { refused } from './refused.js';
import { plugin, requestOf } from './request.js';

const types = [
  [networks, addresses, firewalls, dns],
  [instance, disks, keyPair, clusters],
  [healthChecks, backends, frontEnds],
  [messaging, logging, monitoring, administration, refused],
].flat();

/** These run only on demand. They stay with their nodes, so that `run` refuses them by name. */
const dayTwoTask = /\.resize$|\.snapshot\./;

export const gcpFamily: CloudFamily = {
  plugin,
  service: 'Google Cloud',
  client: clientFields,
  provider: { source: 'hashicorp/google', version: '~> 7.33' },
  types: new Map(
    types.flatMap((it) => Object.entries(it)).map(([name, type]) => [gcp(name), type]),
  ),
  properties: new Set(declaredProperties(declarations)),
  // `data` is the text of a certificate's private key.
  credentials: new Set(words('auth private_key private_key_id client_secret refresh_token data')),
  covers: (task) => task.startsWith('cloudify_gcp.') && !dayTwoTask.test(task),
  configOf: (node, _, notice) => requestOf(node, notice),

  settle(node) {
    settleShared(node);
    return settingsOf(node);
  },
};

export const gcpSupport = [mappingOf(gcpFamily)];
