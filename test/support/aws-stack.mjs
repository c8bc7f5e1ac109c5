// Five AWS resources, as a blueprint's nodes and in HCL.
import { motoImage } from './moto.mjs';

export const yaml = `
node_templates:
  main: { type: aws_vpc, properties: { cidr_block: 10.0.0.0/16, tags: { Name: first } } }
  inner:
    type: aws_subnet
    properties: { vpc_id: { get_attribute: [main, id] }, cidr_block: 10.0.1.0/24, availability_zone: us-east-1a }
  web:
    type: aws_security_group
    properties:
      name: web
      vpc_id: { get_attribute: [main, id] }
      ingress:
        - { from_port: 443, to_port: 443, protocol: tcp, cidr_blocks: [10.0.0.0/8] }
        - { from_port: 80, to_port: 80, protocol: tcp, cidr_blocks: [10.0.0.0/8] }
  server:
    type: aws_instance
    properties:
      ami: ${motoImage}
      instance_type: t3.micro
      subnet_id: { get_attribute: [inner, id] }
      vpc_security_group_ids: [{ get_attribute: [web, id] }]
      root_block_device: { volume_size: 20 }
  logs: { type: aws_s3_bucket, properties: { bucket: first-logs } }
outputs:
  vpc: { value: { get_attribute: [main, id] } }
  groups: { value: { get_attribute: [server, vpc_security_group_ids] } }
  rules: { value: { get_attribute: [web, ingress] } }
`;

export const hcl = `
resource "aws_vpc" "main" {
  cidr_block = "10.0.0.0/16"
  tags       = { Name = "first" }
}
resource "aws_subnet" "inner" {
  vpc_id            = aws_vpc.main.id
  cidr_block        = "10.0.1.0/24"
  availability_zone = "us-east-1a"
}
resource "aws_security_group" "web" {
  name   = "web"
  vpc_id = aws_vpc.main.id
  ${[443, 80].map((port) => `ingress {\nfrom_port = ${port}\nto_port = ${port}\nprotocol = "tcp"\ncidr_blocks = ["10.0.0.0/8"]\n}`).join('\n')}
}
resource "aws_instance" "server" {
  ami                    = "${motoImage}"
  instance_type          = "t3.micro"
  subnet_id              = aws_subnet.inner.id
  vpc_security_group_ids = [aws_security_group.web.id]
  root_block_device { volume_size = 20 }
}
resource "aws_s3_bucket" "logs" { bucket = "first-logs" }
output "vpc" { value = aws_vpc.main.id }
output "groups" { value = aws_instance.server.vpc_security_group_ids }
output "rules" { value = aws_security_group.web.ingress }
`;
