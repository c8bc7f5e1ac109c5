import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readForeign } from '../../src/formats/foreign.js';
import type { ForeignDocument } from '../../src/model/document.js';
import { valueAt } from '../../src/model/path.js';
import { ExactNumber, Secret, Unknown } from '../../src/model/value.js';
import { documentText } from '../../src/report/document-text.js';
import { OpenTofu } from '../support/opentofu.js';
import { describeWith } from '../support/programs.js';

const secrets = ['variable-secret', 'argument-secret', 'constant-secret', 'output-secret'];

const lasting = `
variable "token" {
  sensitive = true
  default   = "variable-secret"
}
resource "terraform_data" "base" {
  count = 2
  input = 9007199254740993
}
resource "terraform_data" "copy" { input = { token = var.token, plain = "text" } }
resource "terraform_data" "paired" {
  count = 2
  input = terraform_data.base[count.index].id
}
module "app" {
  source   = "./app"
  for_each = { "a.b" = 0 }
  given    = terraform_data.base[1].id
  key      = "argument-secret"
}
resource "terraform_data" "last" { input = module.app["a.b"].made }
resource "random_password" "password" { length = 20 }
resource "local_sensitive_file" "file" {
  filename = "secret.txt"
  content  = "constant-secret"
}
output "hidden" {
  value     = "output-secret"
  sensitive = true
}
`;

const module = `
variable "given" {}
variable "key" { sensitive = true }
resource "terraform_data" "inner" {
  input            = var.given
  triggers_replace = var.key
}
output "made" { value = terraform_data.inner.id }
`;

const first = `
resource "terraform_data" "old" {}
resource "terraform_data" "kept" {}
resource "terraform_data" "dropped" {}
resource "terraform_data" "swapped" { triggers_replace = 1 }
resource "local_file" "drifting" {
  filename = "drifting.txt"
  content  = "text"
}
`;

const second = `
resource "terraform_data" "new" {}
moved {
  from = terraform_data.old
  to   = terraform_data.new
}
removed { from = terraform_data.kept }
resource "terraform_data" "adopted" {}
import {
  to = terraform_data.adopted
  id = "found"
}
resource "terraform_data" "swapped" {
  triggers_replace = 2
  lifecycle { create_before_destroy = true }
}
data "local_file" "late" { filename = terraform_data.swapped.id }
ephemeral "random_password" "passing" { length = 8 }
`;

function shown(document: ForeignDocument): string {
  return documentText(document, { color: false, showSensitive: false });
}

function leaks(document: ForeignDocument, texts: readonly string[]): string[] {
  const output = document.json(false) + shown(document);
  return texts.filter((text) => output.includes(JSON.stringify(text).slice(1, -1)));
}

describeWith(['tofu', 'random', 'local'], 'what OpenTofu writes', () => {
  it('is read at each stage of a deployment, or refused with the way out', async () => {
    const tofu = new OpenTofu(['random', 'local'], lasting);
    const { project } = tofu;
    const read = async (...words: string[]) => readForeign(await tofu.run(...words), 'file');
    project.write('app/main.tf', module);
    project.write('stage.tf', first);
    await tofu.plan();

    const creation = await read('show', '-json', 'plan');
    const resource = (address: string) => creation.survey.resources.get(address);
    expect(creation.resources).toHaveLength(14);
    expect(leaks(creation, secrets)).toEqual([]);
    expect(secrets.filter((text) => creation.json(true).includes(text))).toEqual(secrets);
    expect(resource('terraform_data.base[0]')?.after).toMatchObject({
      id: expect.any(Unknown),
      input: new ExactNumber('9007199254740993'),
    });
    expect(resource('local_sensitive_file.file')?.isLiteral(['content'])).toBe(true);
    expect(resource('terraform_data.copy')?.isLiteral(['input', 'token'])).toBe(false);
    const inner = 'module.app["a.b"].terraform_data.inner';
    const sources = ['terraform_data.paired[1]', inner, 'terraform_data.last'].map((address) =>
      resource(address)?.sourcesOf(['input']),
    );
    expect(sources).toEqual([['terraform_data.base[1]'], ['terraform_data.base[1]'], [inner]]);

    const binary = readFileSync(project.path('plan')).toString();
    expect(() => readForeign(binary, 'plan')).toThrow('binary Terraform or OpenTofu plan');
    await expect(read('plan', '-json')).rejects.toThrow('is the log');
    await expect(read('providers', 'schema', '-json')).rejects.toThrow('has no resources');

    await tofu.run('apply', 'plan');
    const addresses = (await tofu.run('state', 'list')).trim().split('\n').toSorted();
    const password = /"result": ?("(?:[^"\\]|\\.)*")/.exec(project.read('terraform.tfstate'))?.[1];
    const stored = [...secrets, JSON.parse(password ?? '') as string];
    for (const state of [await read('show', '-json'), await read('state', 'pull')]) {
      expect([...state.survey.resources.keys()].toSorted()).toEqual(addresses);
      expect(leaks(state, stored)).toEqual([]);
      const { after = null } = state.survey.resources.get('random_password.password') ?? {};
      expect(valueAt(after, ['bcrypt_hash'])).toBeInstanceOf(Secret);
    }

    project.remove('drifting.txt');
    project.write('stage.tf', second);
    await tofu.plan();
    const change = await read('show', '-json', 'plan');
    expect(leaks(change, stored)).toEqual([]);
    expect(shown(change).replaceAll(/[\da-f]{8}-[\da-f-]{27}/g, 'ID')).toMatchInlineSnapshot(`
      "Changed since the last apply:
        local_file.drifting is gone

      Moved:
        terraform_data.old -> terraform_data.new

      <= read data.local_file.late (during apply, when its inputs are known)
          known after apply: content, content_base64, content_base64sha256, content_base64sha512,
            content_md5, content_sha1, content_sha256, content_sha512, filename, id

      <- import terraform_data.adopted
          id: "found"

      - delete terraform_data.dropped (no longer in the configuration)
          id: "ID"

      = leave terraform_data.kept (no longer in the configuration; left in place)
          id: "ID"

      +/- replace terraform_data.swapped (it cannot be changed in place; the new one is created first)
          ~ triggers_replace: 1 -> 2  # forces replacement
          known after apply: id

      Plan: 0 to create, 0 to update, 1 to replace, 1 to delete, 1 to import, 1 to leave in place.
      "
    `);
  });

  it('is refused when it is encrypted', async () => {
    const tofu = new OpenTofu(
      [],
      `terraform {
        encryption {
          key_provider "pbkdf2" "key" { passphrase = "long enough to be accepted" }
          method "aes_gcm" "method" { keys = key_provider.pbkdf2.key }
          state { method = method.aes_gcm.method }
        }
      }
      resource "terraform_data" "one" {}`,
    );
    await tofu.run('apply', '-auto-approve');
    const text = tofu.project.read('terraform.tfstate');
    expect(() => readForeign(text, 'state')).toThrow('state is encrypted by OpenTofu.');
    expect(readForeign(await tofu.run('show', '-json'), 'state').resources).toHaveLength(1);
  });
});
