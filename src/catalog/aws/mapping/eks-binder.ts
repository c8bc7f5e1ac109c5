import { renewalBinder } from '../../cloud/kubeconfig.js';

export const kubeconfigBinder = renewalBinder(
  'aws',
  'cloudify_aws.eks.resources.cluster.refresh_kubeconfig',
);
