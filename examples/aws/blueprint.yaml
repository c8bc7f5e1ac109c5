tosca_definitions_version: cloudify_dsl_1_5

description: >
  A network with a subnet in each of two zones, and a security group for web servers. AWS charges
  for none of these. Credentials come from the environment, as for the AWS CLI.

imports:
  - cloudify/types/types.yaml
  - provider:hashicorp/aws?version=~>6.46:
      region: { get_input: region }

inputs:
  region: { type: string, default: eu-west-1 }
  name: { type: string, default: topoplan-example }

node_templates:
  zones:
    type: data.aws_availability_zones
    properties: { state: available }

  network:
    type: aws_vpc
    properties:
      cidr_block: 10.20.0.0/16
      tags: { Name: { get_input: name } }

  first:
    type: aws_subnet
    properties:
      vpc_id: { get_attribute: [network, id] }
      cidr_block: 10.20.1.0/24
      availability_zone: { get_attribute: [zones, names, 0] }

  second:
    type: aws_subnet
    properties:
      vpc_id: { get_attribute: [network, id] }
      cidr_block: 10.20.2.0/24
      availability_zone: { get_attribute: [zones, names, 1] }

  web:
    type: aws_security_group
    properties:
      name: { get_input: name }
      vpc_id: { get_attribute: [network, id] }

  # Make both ports 22, and the baseline policy denies the plan.
  https:
    type: aws_vpc_security_group_ingress_rule
    properties:
      security_group_id: { get_attribute: [web, id] }
      cidr_ipv4: 0.0.0.0/0
      ip_protocol: tcp
      from_port: 443
      to_port: 443

outputs:
  subnets:
    value: [{ get_attribute: [first, id] }, { get_attribute: [second, id] }]
