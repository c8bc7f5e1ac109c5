import { dirname } from 'node:path';
import { tofu } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';

export const code = `
variable "path" { type = string }
variable "mode" { type = string }
variable "names" { default = ["a", "b"] }
variable "length" { default = 2 }
resource "random_id" "main" { byte_length = var.length }
resource "random_password" "admin" { length = 20 }
resource "local_file" "note" {
  filename        = var.path
  content         = random_id.main.hex
  file_permission = var.mode
}
module "part" {
  source   = "../part"
  for_each = toset(var.names)
  name     = each.key
}
output "hex" { value = random_id.main.hex }
output "password" {
  value     = random_password.admin.result
  sensitive = true
}
`;

export const part = 'variable "name" {}\nresource "terraform_data" "it" { input = var.name }\n';

/** A project whose node `net` is a module with these lines in its `resource_config`. */
export function withModule(config: string, files: Record<string, string>, more = ''): Project {
  const text = blueprint(
    [],
    `  - plugin:cloudify-terraform-plugin
node_templates:
  terraform: { type: cloudify.nodes.terraform }
  net:
    type: cloudify.nodes.terraform.Module
    relationships: [{ type: cloudify.terraform.relationships.run_on_host, target: terraform }]
    properties:
      resource_config:
        ${config.trim().replaceAll('\n', '\n        ')}
${more}`,
  );
  const ours = new Project({ ...files, 'blueprint.yaml': text });
  ours.write('blueprint.yaml', text.replaceAll('HERE', ours.folder));
  ours.write('tmp/.keep', '');
  ours.environment['PATH'] = `${dirname(tofu)}:${ours.environment['PATH']}`;
  ours.environment['TMPDIR'] = ours.path('tmp');
  return ours;
}
