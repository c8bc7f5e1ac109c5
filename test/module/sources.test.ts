import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { expect, it, onTestFinished } from 'vitest';
import { startMoto } from '../support/moto.mjs';
import { OpenTofu } from '../support/opentofu.js';
import { describeWith } from '../support/programs.js';
import { part, withModule } from './setting.js';

const made = { 'topoplan_module.net': 'create', 'module.net.terraform_data.it': 'create' };
const named = 'variables: { name: x }';

describeWith(['tofu', 'random'], "a module's source", () => {
  it('may be an archive, here or behind a login', async () => {
    const ours = withModule(`source: { location: code.tgz }\nsource_path: part\n${named}`, {
      'top/part/main.tf': part,
    });
    execFileSync('tar', ['czf', 'code.tgz', 'top'], { cwd: ours.folder });
    expect(await ours.actions()).toEqual(made);

    const server = createServer(({ headers }, response) => {
      const isKnown = headers.authorization === `Basic ${btoa('me:made-up-password')}`;
      response.writeHead(isKnown ? 200 : 401).end(readFileSync(ours.path('code.tgz')));
    }).listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/code.tgz`;
    ours.edit(
      'blueprint.yaml',
      'location: code.tgz',
      `location: "${url}", username: me, password: made-up-password`,
    );
    await ours.apply();
    expect(ours.storedText()).not.toContain('made-up-password');
    server.close();
    await ours.must('destroy', '--yes');
  });

  it('may be a git repository, which must not move under a saved plan', async () => {
    const ours = withModule(`source: "git::repository//part?ref=main"\n${named}`, {
      'repository/part/main.tf': part,
    });
    const git = (...words: string[]): unknown =>
      execFileSync('git', ['-c', 'user.name=test', '-c', 'user.email=test@example.com', ...words], {
        cwd: ours.path('repository'),
      });
    git('init', '--quiet', '--initial-branch=main');
    git('add', '.');
    git('commit', '--quiet', '-m', 'one');
    expect(await ours.actions('--out', 'saved')).toEqual(made);
    ours.write('repository/part/main.tf', `${part}# more\n`);
    git('commit', '--quiet', '-am', 'two');
    expect((await ours.run('apply', 'saved')).stderr).toContain('differ from the plan in digest');
  });

  it('is refused with a backend of its own, until its state is imported', async () => {
    const resource = 'resource "random_id" "it" { byte_length = 4 }\n';
    const theirs = new OpenTofu(['random'], resource);
    await theirs.run('init');
    await theirs.run('apply', '-auto-approve');
    const ours = withModule('source: net', {
      'net/main.tf': `\uFEFF${theirs.project.read('main.tf')}terraform {\r\n  backend "s3" {}\r\n}\r\n`,
      'old.tfstate': theirs.project.read('terraform.tfstate'),
    });
    expect((await ours.run('plan')).stderr).toContain('a backend of its own is not supported');
    ours.edit('blueprint.yaml', 'source: net', 'source: net\n        backend: { name: topoplan }');
    await ours.must('import', 'net', 'old.tfstate');
    expect(await ours.actions()).toEqual({ 'topoplan_module.net': 'update' });
    await ours.apply();
    expect(await ours.actions('--destroy')).toMatchObject({ 'module.net.random_id.it': 'delete' });
  });

  it('keeps secret what it declares sensitive, and refuses a secret as a key', async () => {
    const ours = withModule(
      'source: code.tgz\nvariables: { word: made-up-word, token: made-up-token }',
      {
        'main.tf':
          'variable "word" { sensitive = true }\nvariable "token" {}\noutput "n" { value = length(var.token) }\n',
      },
    );
    const pack = (): unknown =>
      execFileSync('tar', ['czf', 'code.tgz', 'main.tf'], { cwd: ours.folder });
    pack();
    expect((await ours.must('plan', '--json')) + (await ours.apply())).not.toContain('made-up');
    ours.write(
      'main.tf',
      `${ours.read('main.tf')}resource "terraform_data" "a" { for_each = toset([var.token]) }`,
    );
    pack();
    const { stderr } = await ours.run('plan');
    expect(stderr).toContain('uses a secret as a key');
    expect(ours.storedText()).not.toContain('made-up');
  });

  it("has its mistakes reported in the program's words", async () => {
    const ours = withModule('source: net', {
      'net/main.tf': 'output "a" { value = var.missing }\n',
    });
    expect((await ours.run('plan')).stderr).toContain('Reference to undeclared input variable');
  });
});

describeWith(['tofu', 'aws', 'moto'], 'a module on AWS', () => {
  it('is seen by baseline', async () => {
    const moto = await startMoto();
    onTestFinished(() => moto.stop());
    const ours = withModule('source: net\nvariables: { region: us-east-1 }', {
      'net/main.tf': `
variable "region" {}
provider "aws" { region = var.region }
resource "aws_security_group" "open" {
  ingress {
    from_port   = 22
    to_port     = 22
    protocol    = "tcp"
    cidr_blocks = ["0.0.0.0/0"]
  }
}`,
    });
    Object.assign(ours.environment, moto.environment);
    const { code, stdout } = await ours.run('plan', '--analyzer', 'baseline');
    expect([code, stdout]).toEqual([
      5,
      expect.stringMatching(
        /public-ingress[^]*module\.net\.aws_security_group\.open|module\.net\.aws_security_group\.open[^]*public-ingress/,
      ),
    ]);
  });
});
