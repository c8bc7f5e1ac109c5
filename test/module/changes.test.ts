import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import type { PlanJson } from '../support/project.js';
import { withModule } from './setting.js';

describeWith(['tofu', 'local', 'random'], "a Terraform module's changes", () => {
  it('keep a rotated secret hidden, in what changes and in what still holds it', async () => {
    const ours = withModule('source: net\nvariables: { word: { get_secret: word } }', {
      'net/main.tf': `
variable "word" {}
resource "terraform_data" "follows" { input = { url = "https://me:\${var.word}@host" } }
resource "terraform_data" "keeps" {
  input = "kept \${var.word}"
  lifecycle { ignore_changes = [input] }
}`,
    });
    await ours.feed('first-secret', 'secrets', 'set', 'word');
    await ours.apply();
    await ours.feed('second-secret', 'secrets', 'set', 'word');
    const texts = [await ours.must('plan', '--out', 'saved'), ours.read('saved')];
    expect(texts[0]).toContain('update module.net.terraform_data.follows');
    texts.push(await ours.must('show', 'saved', '--json'), await ours.must('apply', 'saved'));
    texts.push(await ours.must('state', 'show', 'net'), ours.storedText());
    expect(texts.join()).not.toMatch(/first-secret|second-secret/);
    expect(await ours.must('plan')).toBe('No changes.\n');
  });

  it('show what is imported or moved, and refuse to delete what is then imported', async () => {
    const resource = 'resource "random_id" "old" { byte_length = 4 }\n';
    const imported = 'import {\n  to = random_id.old\n  id = "p-9hUg"\n}\n';
    const ours = withModule('source: net', { 'net/main.tf': resource + imported });
    const first = await ours.must('plan', '--out', 'saved');
    expect(first).toContain('<- import module.net.random_id.old');
    expect(first).toContain('Plan: 1 to create');
    expect((await ours.json<PlanJson>('show', 'saved')).resource_changes[1]).toMatchObject({
      change: { actions: ['no-op'], importing: { id: 'p-9hUg' } },
    });
    await ours.must('apply', 'saved');
    expect((await ours.run('plan', '--replace', 'net')).stderr).toContain('replaced-import');

    const moved = 'moved {\n  from = random_id.old\n  to = random_id.new\n}\n';
    ours.write('net/main.tf', resource.replace('old', 'new') + moved);
    expect(await ours.must('plan', '--out', 'moving')).toContain(
      '-> move module.net.random_id.old to module.net.random_id.new',
    );
    expect((await ours.json<PlanJson>('show', 'moving')).resource_changes[1]).toMatchObject({
      previous_address: 'module.net.random_id.old',
    });
  });

  it('are refused if a filename leads out of the module', async () => {
    const ours = withModule('source: net\nprovider: { name: local, filename: ../../../../kept }', {
      'net/main.tf': 'output "one" { value = 1 }\n',
      kept: '',
    });
    expect((await ours.run('plan')).stderr).toContain('is not the name of a file');
    expect(ours.has('kept')).toBe(true);
  });

  it('end in a destroy though a data source can no longer be read', async () => {
    const ours = withModule('source: net\nvariables: { here: "HERE" }', {
      given: 'text',
      'net/main.tf': `
variable "here" {}
data "local_file" "given" { filename = "\${var.here}/given" }
resource "local_file" "copy" {
  filename = "\${var.here}/copy"
  content  = data.local_file.given.content
}`,
    });
    await ours.apply();
    ours.remove('given');
    expect((await ours.run('destroy', '--yes')).stderr).toContain('pass --no-refresh');
    await ours.must('destroy', '--yes', '--no-refresh');
    expect([ours.has('copy'), await ours.addresses()]).toEqual([false, []]);
  });
});
