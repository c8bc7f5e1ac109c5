tosca_definitions_version: cloudify_dsl_1_5
description: >
  A generated key, a Terraform module that authorizes it on a host, and a Component that writes a page
  there over SSH. In a cloud, the module would create the machine. Here the host is any SSH server that
  reads the file which the input authorized_keys names, such as the one on this machine.

imports:
  - cloudify/types/types.yaml
  - plugin:cloudify-terraform-plugin
  - plugin:cloudify-utilities-plugin

inputs:
  authorized_keys:
    type: string
    description: The absolute path of a new file that the server reads keys from. It is overwritten.
  user: { type: string }
  port: { type: integer, default: 22 }

node_templates:
  key:
    type: cloudify.nodes.keys.RSAKey
    properties:
      resource_config: { key_name: host_key, openssh_format: true }

  machine:
    type: cloudify.nodes.terraform.Module
    properties:
      resource_config:
        source: { location: machine }
        variables:
          public_key: { get_attribute: [key, public_key_export] }
          authorized_keys: { get_input: authorized_keys }
    relationships:
      - { type: cloudify.relationships.depends_on, target: key }

  site:
    type: cloudify.nodes.Component
    properties:
      resource_config:
        blueprint: { id: site, external_resource: true }
        deployment:
          inputs:
            address: { get_attribute: [machine, outputs, address, value] }
            name: { get_attribute: [machine, outputs, name, value] }
            port: { get_input: port }
            user: { get_input: user }
            key: { get_secret: host_key_private }
    relationships:
      - { type: cloudify.relationships.depends_on, target: machine }

outputs:
  page:
    value: { get_attribute: [site, capabilities, page] }
