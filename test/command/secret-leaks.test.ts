import { mkdirSync } from 'node:fs';
import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';
import { filesUnder } from '../support/stores.js';

/** Each starts and ends with the marker, so that a part which is left over shows too. */
const secrets = {
  plain: 'MARKER-plain-MARKER',
  quoted: `MARKER it's "$x" \\ & é MARKER`,
  lines: "MARKER-one\r\n\tMARKER\tit's \u001b é two MARKER\n",
  login: '{"user": "MARKER-user", "deep": {"password": "MARKER-\\"deep"}}',
};

const script = `#!/bin/bash
set -x
: "$plain" "$quoted" "$lines" "$login" "$part" "$lower" "$piece" "pre $quoted"
printf '%q\\n' "$quoted" "$lines"; declare -p quoted lines; export LC_ALL=C.UTF-8; : "$lines"
env
echo "$login" | cut -d '"' -f 4
ctx logger warning "$quoted"
ctx instance runtime_properties kept "got $quoted"
ctx instance runtime_properties "$plain" value
printf %s "$plain" | base64; echo "$plain" | base64; printf %s "admin:$plain" | base64
[ ! -e fail ] || ctx abort-operation "gave up on $quoted"
`;

const body = `
node_templates:
  pet: { type: random_pet, properties: { prefix: { get_secret: plain } } }
  file: { type: local_file, properties: { filename: { concat: [made/, { get_secret: plain }] }, content: { get_secret: lines } } }
  read: { type: data.local_file, properties: { filename: { get_attribute: [file, filename] } } }
  script:
    type: cloudify.nodes.Root
    interfaces:
      cloudify.interfaces.lifecycle:
        create: &talk
          implementation: talk.sh
          inputs:
            plain: { get_secret: plain }
            quoted: { get_secret: quoted }
            lines: { get_secret: lines }
            login: { get_secret: login }
            part: { get_secret: [login, deep, password] }
            lower: { string_lower: { get_attribute: [pet, id] } }
            piece: { string_split: [{ get_secret: quoted }, '"', 2] }
        delete: *talk
outputs:
  id: { value: { get_attribute: [pet, id] } }
  content: { value: { get_attribute: [read, content] } }
  kept: { value: { get_attribute: [script, kept] } }
  replaced: { value: { string_replace: [{ get_secret: plain }, plain, other] } }
  merged: { value: { merge: [{ get_secret: [login, deep] }, { a: b }] } }
`;

/** Also in lower case, and in base64 at each of its three alignments. */
const marker = /.{0,60}(MARKER|marker|TUFSS0VS|1BUktFU|NQVJLRV).{0,60}/g;

describeWith(['local', 'random'], 'a stored secret', () => {
  it('shows in no output, error, history, saved plan, store or temporary file', async () => {
    const ours = new Project({
      'blueprint.yaml': blueprint(['local', 'random'], body),
      'talk.sh': script,
    });
    mkdirSync(ours.path('tmp'));
    ours.environment['TMPDIR'] = ours.path('tmp');
    const seen: string[] = [];
    const run = async (code: number, ...words: string[]): Promise<void> => {
      const result = await ours.run(...words);
      expect(result).toEqual({ ...result, code });
      seen.push(result.stdout, result.stderr);
    };
    const entries = Object.entries(secrets).map(([key, value]) => ({ key, value }));
    ours.write('export.json', JSON.stringify(entries));
    await run(0, 'secrets', 'import', 'export.json');
    await run(0, 'plan', '--out', 'saved');
    await run(0, 'show', 'saved', '--json');
    await run(0, 'apply', 'saved');
    await run(0, 'output', '--json');
    await run(0, 'plan', '--json');
    await run(0, 'history', '1');
    await run(0, 'state', 'export');
    seen.push(ours.storedText(), ours.read('saved'));

    const mistakes = [
      ['{ get_secret: [login, deep] }', '{ get_secret: [login, { get_secret: plain }] }'],
      ['{ get_secret: [login, deep] }', '{ get_secret: [quoted, key] }'],
      ['{ get_secret: [login, deep] }', '{ get_secret: { get_secret: quoted } }'],
      ['{ prefix: {', '{ length: { get_secret: quoted }, prefix: {'],
      ['content: { get_secret: lines }', 'content: a, file_permission: { get_secret: lines }'],
      ['{ get_attribute: [file, filename] }', '{ get_secret: lines }'],
    ] as const;
    const sound = ours.read('blueprint.yaml');
    for (const [from, to] of mistakes) {
      ours.edit('blueprint.yaml', from, to);
      await run(1, 'plan');
      ours.write('blueprint.yaml', sound);
    }
    ours.write('fail', '');
    await run(1, 'destroy', '--yes', '--json');
    seen.push(ours.storedText(), ...filesUnder(ours.path('tmp')).values());
    expect(seen.join('\n')).toContain('gave up on (sensitive value)');
    expect([...new Set(seen.join('\n').match(marker))]).toEqual([]);
  });
});
