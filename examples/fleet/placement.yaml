# Every edge cluster, and one of the core ones.
metadata: { name: shop-placement }
spec:
  app-name: shop
  allOf:
    - { provider-name: acme, cluster-label-name: edge }
    - anyOf:
        - { provider-name: acme, cluster-label-name: core }
