import { expect, it } from 'vitest';
import { comparable, OpenTofu } from '../support/opentofu.js';
import { describeWith } from '../support/programs.js';
import { actionsIn, blueprint, Project, type PlanJson } from '../support/project.js';

const providers = ['random', 'null', 'local', 'tls'] as const;

const yaml = `
inputs:
  word: { type: string, default: one }
  token: { type: string, hidden: true, default: hush-hush }
node_templates:
  suffix: { type: random_id, properties: { byte_length: 4, keepers: { word: { get_input: word } } } }
  big: { type: random_integer, properties: { min: 9007199254740993, max: 9007199254740993 } }
  order: { type: random_shuffle, properties: { input: [a, b, c], seed: fixed } }
  trigger:
    type: null_resource
    lifecycle: { create_before_destroy: true }
    properties: { triggers: { hex: { get_attribute: [suffix, hex] }, token: { get_input: token } } }
  note:
    type: local_file
    properties: { filename: note.txt, content: { concat: [word, " ", { get_input: word }] }, file_permission: 0640 }
  echo: { type: data.local_file, properties: { filename: { get_attribute: [note, filename] } } }
  copy:
    type: local_file
    instances: { deploy: 2 }
    properties: { filename: { concat: [copy, { get_attribute: [SELF, node_instance_index] }] }, content: same }
  spare: { type: null_resource }
  key: { type: tls_private_key, properties: { algorithm: ED25519 } }
  certificate:
    type: tls_self_signed_cert
    properties:
      private_key_pem: { get_attribute: [key, private_key_pem] }
      validity_period_hours: 1000
      early_renewal_hours: 1
      allowed_uses: [server_auth]
      subject: { common_name: example.test, country: NO }
outputs:
  hex: { value: { get_attribute: [suffix, hex] } }
  uses: { value: { get_attribute: [certificate, allowed_uses] } }
  private: { value: { get_attribute: [key, private_key_pem] } }
  mixed: { value: { word: { get_input: word }, list: [1, { get_attribute: [suffix, dec] }] } }
  plain: { value: [1.5, true, { get_input: word }] }
`;

const hcl = `
variable "word" { default = "one" }
variable "token" {
  default   = "hush-hush"
  sensitive = true
}
resource "random_id" "suffix" {
  byte_length = 4
  keepers     = { word = var.word }
}
resource "random_integer" "big" {
  min = 9007199254740993
  max = 9007199254740993
}
resource "random_shuffle" "order" {
  input = ["a", "b", "c"]
  seed  = "fixed"
}
resource "null_resource" "trigger" {
  triggers = { hex = random_id.suffix.hex, token = var.token }
  lifecycle { create_before_destroy = true }
}
resource "local_file" "note" {
  filename        = "note.txt"
  content         = "word \${var.word}"
  file_permission = "0640"
}
data "local_file" "echo" { filename = local_file.note.filename }
resource "local_file" "copy" {
  count    = 2
  filename = "copy\${count.index + 1}"
  content  = "same"
}
resource "null_resource" "spare" {}
resource "tls_private_key" "key" { algorithm = "ED25519" }
resource "tls_self_signed_cert" "certificate" {
  private_key_pem       = tls_private_key.key.private_key_pem
  validity_period_hours = 1000
  early_renewal_hours   = 1
  allowed_uses          = ["server_auth"]
  subject {
    common_name = "example.test"
    country     = "NO"
  }
}
output "hex" { value = random_id.suffix.hex }
output "uses" { value = tls_self_signed_cert.certificate.allowed_uses }
output "private" {
  value     = tls_private_key.key.private_key_pem
  sensitive = true
}
output "mixed" { value = { word = var.word, list = [1, random_id.suffix.dec] } }
output "plain" { value = [1.5, true, var.word] }
`;

/** Each tool generates its own keys and ids, so these are compared by the attribute they came from. */
function byOrigin(plan: PlanJson): (text: string) => string {
  const generated = /^(id|hex|dec|b64_.*|.*_key_.*|cert_pem|validity_.*_time)$/;
  const names = plan.resource_changes
    .filter(({ address }) => /^(random_id|null_resource|tls_)/.test(address))
    .flatMap(({ address, change }) =>
      Object.entries(change.before ?? {})
        .filter(([name, value]) => generated.test(name) && typeof value === 'string')
        .map(([name, value]) => [
          JSON.stringify(value),
          `"${address}.${name.startsWith('b64') || name === 'id' ? 'id' : name}"`,
        ]),
    );
  return (text) =>
    names.reduce((result, [value = '', name = '']) => result.replaceAll(value, name), text);
}

describeWith([...providers, 'tofu'], 'plan JSON beside OpenTofu', () => {
  it('agrees at creation and after an edit', async () => {
    const ours = new Project({ 'blueprint.yaml': blueprint(providers, yaml) });
    const theirs = new OpenTofu(providers, hcl);
    const plans = (): Promise<PlanJson[]> =>
      Promise.all([ours.plan('--show-sensitive'), theirs.plan()]);

    const [created, expected] = (await plans()) as [PlanJson, PlanJson];
    expect(comparable(created)).toEqual(comparable(expected));
    expect(created.variables).toEqual(expected.variables);
    expect(created.planned_values.root_module).toEqual(expected.planned_values.root_module);
    expect(await ours.must('plan', '--json')).toContain('"min":9007199254740993');
    const references = ({ configuration }: PlanJson): unknown =>
      configuration.root_module.resources.find(
        ({ address }) => address === 'tls_self_signed_cert.certificate',
      )?.expressions;
    expect(references(created)).toEqual(references(expected));

    await Promise.all([ours.apply(), theirs.run('apply', 'plan')]);
    ours.edit('blueprint.yaml', 'default: one', 'default: two');
    ours.edit('blueprint.yaml', 'early_renewal_hours: 1', 'early_renewal_hours: 2');
    ours.edit('blueprint.yaml', '  spare: { type: null_resource }\n', '');
    theirs.project.edit('main.tf', '"one"', '"two"');
    theirs.project.edit('main.tf', 'early_renewal_hours   = 1', 'early_renewal_hours = 2');
    theirs.project.edit('main.tf', 'resource "null_resource" "spare" {}', '');

    const [edited, wanted] = (await plans()) as [PlanJson, PlanJson];
    expect(comparable(edited, byOrigin(edited))).toEqual(comparable(wanted, byOrigin(wanted)));
    expect(actionsIn(edited.resource_changes)).toEqual({
      'data.local_file.echo': 'read',
      'local_file.note': 'delete,create',
      'null_resource.spare': 'delete',
      'null_resource.trigger': 'create,delete',
      'random_id.suffix': 'create,delete',
      'tls_self_signed_cert.certificate': 'update',
    });
  });
});
