import { defineAnalyzer } from '../kit/index.js';
import { publicBucket } from './buckets.js';
import { clusterAdmin } from './cluster-admin.js';
import { hostNamespace, hostPath, privilegedContainer, unpinnedImage } from './containers.js';
import { literalCredential, literalProviderCredential } from './credentials.js';
import { dataLoss } from './data-loss.js';
import { unencryptedDatabase, unencryptedVolume } from './encryption.js';
import { openTrustPolicy, publicResourcePolicy, wildcardIam } from './iam.js';
import { publicIngress } from './ingress.js';
import { imdsv1 } from './instance-metadata.js';
import { publicDatabase, publicSnapshot } from './public-data.js';

/** The built-in rules. Waivers name them, so a name is for good. */
export const baseline = defineAnalyzer({
  name: 'baseline',
  rules: {
    'public-ingress': publicIngress,
    'public-bucket': publicBucket,
    'public-database': publicDatabase,
    'public-snapshot': publicSnapshot,
    'public-resource-policy': publicResourcePolicy,
    'unencrypted-volume': unencryptedVolume,
    'unencrypted-database': unencryptedDatabase,
    'wildcard-iam': wildcardIam,
    'open-trust-policy': openTrustPolicy,
    imdsv1,
    'privileged-container': privilegedContainer,
    'host-path': hostPath,
    'host-namespace': hostNamespace,
    'cluster-admin': clusterAdmin,
    'unpinned-image': unpinnedImage,
    'data-loss': dataLoss,
    'literal-credential': literalCredential,
    'literal-provider-credential': literalProviderCredential,
  },
});
