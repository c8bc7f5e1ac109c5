import type { Binder } from '../../binder.js';

const refreshKubeconfig = 'cloudify_aws.eks.resources.cluster.refresh_kubeconfig';

/** A cluster's token is fresh on each run, so the task that renews it has nothing to do. */
export const kubeconfigBinder: Binder = {
  plugin: 'aws',
  covers: (task) => task === refreshKubeconfig,
  bind: async () => null,
};
