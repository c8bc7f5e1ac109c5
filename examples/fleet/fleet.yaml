# Each name is a context in your kubeconfig. Put your own here, or add `context:` to each.
clusters:
  - { provider: acme, name: edge-1, labels: [edge] }
  - { provider: acme, name: core-1, labels: [core], inputs: { replicas: 3 } }
  - { provider: acme, name: core-2, labels: [core], inputs: { replicas: 3 } }
