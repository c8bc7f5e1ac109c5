import { chmodSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { platform } from '../../src/drivers/provider/install/source.js';
import { blueprint, Project } from '../support/project.js';
import { loggedCalls } from '../support/provider-stand-in/thing.js';

const standIn = join(import.meta.dirname, '..', 'support', 'provider-stand-in', 'main.mjs');

const shortNames = new Map([
  ['ValidateResourceConfig', 'validate'],
  ['UpgradeResourceState', 'upgrade'],
  ['ReadResource', 'read'],
  ['PlanResourceChange', 'plan'],
  ['ApplyResourceChange', 'apply'],
]);

function install(project: Project, version: string): void {
  const path = `plugins/example.test/acme/standin/${version}/${platform}/terraform-provider-standin`;
  project.write(path, `#!/bin/sh\n# ${version}\nexec '${process.execPath}' '${standIn}'\n`);
  chmodSync(project.path(path), 0o755);
}

function projectOf(nodes: string): Project {
  const body = `inputs: { name: { default: first } }\nnode_templates:\n${nodes}`;
  const project = new Project({ 'blueprint.yaml': blueprint(['acme/standin'], body) });
  project.environment['TOPOPLAN_PLUGIN_DIR'] = project.path('plugins');
  install(project, '1.0.0');
  return project;
}

/** The calls about resources that a command makes, or only those that mention a text. */
async function callsOf(project: Project, words: readonly string[], text = ''): Promise<string> {
  project.write('calls.log', '');
  await project.must(...words);
  const calls = loggedCalls(project.folder).filter((call) => call.text.includes(text));
  return calls.flatMap(({ name }) => shortNames.get(name) ?? []).join(' ');
}

const apply = ['apply', '--yes'];
const one = '  a: { type: standin_thing, properties: { name: { get_input: name }, size: 1 } }\n';

describe('what a provider is asked', () => {
  it('is each question once, and always the read that finds drift', async () => {
    const project = projectOf(one);
    expect(await callsOf(project, apply)).toBe('validate plan apply');
    expect(await callsOf(project, ['plan'])).toBe('read plan');
    project.edit('blueprint.yaml', 'size: 1', 'size: 2');
    expect(await callsOf(project, apply)).toBe('validate read plan apply');
    expect(await callsOf(project, ['destroy', '--yes'])).toBe('read plan apply');
  });

  it('is everything again for another release', async () => {
    const project = projectOf(one);
    await project.apply();
    install(project, '1.1.0');
    await project.must('init', '--upgrade');
    expect(await callsOf(project, apply)).toBe('validate upgrade read plan');
    expect(await callsOf(project, ['plan'])).toBe('read plan');
  });

  it('is to plan a saved plan again, since its surroundings may have changed', async () => {
    const project = projectOf(one);
    await project.must('plan', '--out', 'saved');
    expect(await callsOf(project, ['apply', 'saved'])).toBe('plan apply');
  });

  it('is to plan again after a dependency has changed, and to check what was unknown', async () => {
    const after = 'relationships: [{ type: cloudify.relationships.depends_on, target: a }]';
    const nodes = `${one}  b: { type: standin_thing, properties: { name: follower }, ${after} }
  c: { type: standin_thing, properties: { name: reader, payload: { get_attribute: [a, id] } } }
`;
    expect(await callsOf(projectOf(nodes), apply, 'follower')).toBe('validate plan plan apply');
    expect(await callsOf(projectOf(nodes), apply, 'reader')).toBe(
      'validate plan validate plan apply',
    );
  });

  it('is to check unchanged inputs after all where they are to be applied', async () => {
    const project = projectOf(one.replace('size: 1', 'fault: warn'));
    await project.apply();
    expect((await project.run('plan')).stderr).toBe('');
    expect((await project.run('plan', '--replace', 'a')).stderr).toContain('Use another.');
  });

  it('does not keep an unchanged input from becoming secret', async () => {
    const project = projectOf(one);
    await project.apply();
    project.write('topoplan.yaml', 'sensitive_inputs: [name]\n');
    await project.apply();
    expect(await project.must('state', 'show', 'a')).not.toContain('first');
  });
});
