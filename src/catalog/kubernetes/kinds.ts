const kindsByVersion = {
  v1: `ConfigMap Namespace Node PersistentVolume PersistentVolumeClaim Pod ReplicationController
       Secret Service ServiceAccount`,
  'admissionregistration.k8s.io/v1': 'MutatingWebhookConfiguration ValidatingWebhookConfiguration',
  'apiextensions.k8s.io/v1': 'CustomResourceDefinition',
  'apps/v1': 'DaemonSet Deployment ReplicaSet StatefulSet',
  'autoscaling/v1': 'HorizontalPodAutoscaler',
  'batch/v1': 'CronJob Job',
  'networking.k8s.io/v1': 'Ingress NetworkPolicy',
  'policy/v1': 'PodDisruptionBudget',
  'policy/v1beta1': 'PodSecurityPolicy',
  'rbac.authorization.k8s.io/v1': 'ClusterRole ClusterRoleBinding Role RoleBinding',
  'storage.k8s.io/v1': 'StorageClass',
};

/** The `apiVersion` of each kind that a definition may name without one. */
export const usualVersions: ReadonlyMap<string, string> = new Map(
  Object.entries(kindsByVersion).flatMap(([version, kinds]) =>
    kinds.split(/\s+/).map((kind) => [kind, version] as const),
  ),
);
