import { mkdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import type { Store } from '../../src/model/store.js';
import { blueprint, finished, until } from '../support/project.js';
import { filesUnder, onEachStore, openStore, projectOn, stateOf } from '../support/stores.js';

const [shared, hidden] = ['MARKER-of-the-store', 'MARKER-of-an-input'];
const forms = [shared, hidden].flatMap((marker) => [
  marker,
  Buffer.from(marker).toString('base64').slice(0, 20),
  Buffer.from(marker).toString('hex'),
]);

const files = {
  'topoplan.yaml': 'sensitive_inputs: [password]',
  'tell.sh': `
echo "given $one"; echo "$two" | base64 >&2; ctx instance runtime-properties kept "<$one>"
touch started; while [ -e started ] && [ ! -e go ]; do sleep 0.02; done
if [ -e fail ]; then echo "cannot use $two" >&2; exit 1; fi`,
  'blueprint.yaml': blueprint(
    ['random'],
    `
inputs: { password: { type: string } }
node_templates:
  echo:
    type: random_id
    properties: { byte_length: 4, prefix: { get_secret: token }, keepers: { a: { get_input: password } } }
  job:
    type: cloudify.nodes.Root
    relationships: [{ type: cloudify.relationships.depends_on, target: echo }]
    interfaces:
      cloudify.interfaces.lifecycle:
        create:
          implementation: tell.sh
          inputs: { one: { get_attribute: [echo, hex] }, two: { concat: [{ get_input: password }] } }
outputs:
  hex: { value: { get_attribute: [echo, hex] } }
  kept: { value: { get_attribute: [job, kept] } }
`,
  ),
};

async function everythingIn(store: Store): Promise<string> {
  const texts: unknown[] = [];
  for (const name of await store.deployments()) {
    texts.push(await store.read(name), await store.holder(name));
    for (const revision of await store.records(name))
      texts.push(await store.record(name, revision));
  }
  return JSON.stringify(texts);
}

onEachStore(['random'], (host) => {
  it('shows a secret in no store, plan, file or output, even when killed', async () => {
    const ours = await projectOn(host(), files);
    const store = await openStore(host(), stateOf(ours));
    mkdirSync(ours.path('tmp'));
    ours.environment['TMPDIR'] = ours.path('tmp');
    const inputs = ['-i', `password=${hidden}`];
    const search = async (label: string, output: object): Promise<void> => {
      const places = { output: JSON.stringify(output), store: await everythingIn(store) };
      const found = [...Object.entries(places), ...filesUnder(ours.folder)].filter(([, text]) =>
        forms.some((form) => text.includes(form)),
      );
      expect(found.map(([place]) => `${label}: ${place}`)).toEqual([]);
    };
    const run = async (code: number, ...words: string[]): Promise<void> => {
      const result = await ours.run(...words);
      expect([result.code, result.stderr]).toEqual([code, result.stderr]);
      await search(words.join(' '), result);
    };

    await search('secrets set', await ours.feed(shared, 'secrets', 'set', 'token'));
    await run(0, 'plan', '--out', 'saved.plan', ...inputs);
    await run(0, 'show', 'saved.plan', '--json');
    const child = ours.start('apply', 'saved.plan', '--json');
    const ended = finished(child);
    await until(() => ours.has('started') || child.exitCode !== null);
    await search('during apply', {});
    child.kill('SIGKILL');
    ours.write('go', '');
    await search('killed apply', await ended);
    await run(4, 'plan', ...inputs);
    await run(0, 'recover', '--rerun', 'topoplan_operation.job');
    ours.write('fail', '');
    await run(1, 'apply', '--yes', ...inputs);
    ours.remove('fail');
    await run(0, 'apply', '--yes', ...inputs);
    expect(await ours.output('kept')).toContain(shared);

    const readers = ['output', 'status', 'drift', 'history', 'history 3', 'secrets list'];
    for (const words of [...readers, 'state show random_id.echo', 'state list']) {
      await run(0, ...words.split(' '));
      await run(0, ...words.split(' '), '--json');
    }
    await run(0, 'state', 'export');
    await run(0, 'destroy', '--yes');
    await run(0, 'rollback', '4', '--yes');
  });
});
