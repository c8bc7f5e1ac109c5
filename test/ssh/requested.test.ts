import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { commands, envOf, newHost, node, onHost, projectOf, script } from './setting.js';

describeWith(['remote'], 'topoplan run, over SSH', () => {
  it('runs a Fabric operation on its host, with an input as data and the key concealed', async () => {
    const host = await newHost();
    const word = '$(touch expanded) \'"`id`';
    const greet = script(envOf(host), 'greet.sh', { word });
    const project = projectOf(
      { app: { type: 'cloudify.nodes.Root', interfaces: { upkeep: { greet } } } },
      { 'greet.sh': '#!/bin/sh\nprintf %s "$word" > "$HOME/said"\n' },
    );
    await project.apply();
    const { code, stdout, stderr } = await project.run('run', 'upkeep.greet', '--yes');
    expect({ code, stderr }).toMatchObject({ code: 0 });
    expect(onHost(host, 'said')).toBe(word);
    expect(stdout + stderr + project.storedText()).not.toContain(
      host.key.privateKey.split('\n')[2],
    );
    expect(await project.actions()).toEqual({});
  });

  it('conceals the inputs and properties that give such an operation or a host its password', async () => {
    const login = { host: '127.0.0.1', user: 'me' };
    const upkeep = {
      a: commands({ ...login, password: { get_input: 'word' } }, ['true']),
      b: commands({ get_input: 'login' }, ['true']),
      c: commands({ get_property: ['SELF', 'login'] }, ['true']),
      d: commands({ get_property: ['other', 'login'] }, ['true']),
    };
    const holding = (password: string): object => ({
      type: 'holder',
      properties: { login: { ...login, password } },
    });
    const project = projectOf(
      {
        app: { ...holding('hush-own'), interfaces: { upkeep } },
        other: node({ create: 'idle.sh' }, holding('hush-other')),
        vm: {
          type: 'cloudify.nodes.Compute',
          properties: { agent_config: { get_input: 'agent' } },
        },
      },
      {
        'idle.sh': '',
        'in.yaml': JSON.stringify({
          word: 'hush-word',
          login: { ...login, password: 'hush-map' },
          agent: { password: 'hush-agent' },
        }),
      },
      {
        inputs: { word: {}, login: {}, agent: {} },
        outputs: { copy: { value: { get_property: ['other', 'login'] } } },
        node_types: { holder: { derived_from: 'cloudify.nodes.Root', properties: { login: {} } } },
      },
    );
    const shown = [
      await project.must('plan', '-i', 'in.yaml', '--json'),
      await project.apply('-i', 'in.yaml'),
      project.storedText(),
    ];
    expect(shown.flatMap((text) => text.match(/hush-\w+/g) ?? [])).toEqual([]);
  });
});
