tosca_definitions_version: cloudify_dsl_1_5

description: A page, and a web server that serves it on a free loopback port. It needs only Node.

imports:
  - cloudify/types/types.yaml

inputs:
  greeting:
    type: string
    default: Hello from topoplan

node_types:
  example.Site:
    derived_from: cloudify.nodes.Root
    properties:
      greeting: { type: string }
    interfaces:
      cloudify.interfaces.lifecycle:
        create: scripts/create-site.sh
        # With an update operation, a new greeting is written in place and the server stays up.
        update: scripts/write-page.sh
        configure: scripts/write-page.sh
        delete: scripts/delete-site.sh

node_templates:
  site:
    type: example.Site
    properties:
      greeting: { get_input: greeting }

  server:
    type: cloudify.nodes.WebServer
    properties:
      port: 0
    relationships:
      - type: cloudify.relationships.depends_on
        target: site
        source_interfaces:
          cloudify.interfaces.relationship_lifecycle:
            preconfigure: scripts/find-site.sh
    interfaces:
      cloudify.interfaces.lifecycle:
        start: scripts/start-server.sh
        stop: scripts/stop-server.sh

outputs:
  url:
    value: { concat: ['http://127.0.0.1:', { get_attribute: [server, port] }, '/'] }
