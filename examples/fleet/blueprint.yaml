tosca_definitions_version: cloudify_dsl_1_5

description: >
  A web server and its page, on each cluster that placement.yaml picks from fleet.yaml.
  "topoplan place" shows which, and needs no cluster.

imports:
  - cloudify/types/types.yaml
  - plugin:cloudify-kubernetes-plugin

inputs:
  image: { type: string, default: 'nginx:1.27' }
  replicas: { type: integer, default: 1 }

node_templates:
  space:
    type: cloudify.nodes.kubernetes.resources.Namespace
    properties:
      definition:
        metadata: { name: topoplan-example }

  page:
    type: cloudify.nodes.kubernetes.resources.ConfigMap
    properties:
      definition:
        metadata: { name: page, namespace: topoplan-example }
        data:
          index.html:
            concat: ['Hello from ', { get_attribute: [SELF, fleet_cluster, name] }]

  web:
    type: cloudify.nodes.kubernetes.resources.Deployment
    relationships:
      - { type: cloudify.relationships.depends_on, target: page }
    properties:
      definition:
        metadata: { name: web, namespace: topoplan-example }
        spec:
          replicas: { get_input: replicas }
          selector: { matchLabels: { app: web } }
          template:
            metadata: { labels: { app: web } }
            spec:
              containers:
                - name: web
                  image: { get_input: image }
                  volumeMounts: [{ name: page, mountPath: /usr/share/nginx/html }]
              volumes: [{ name: page, configMap: { name: page } }]

groups:
  shop:
    members: [space, page, web]
