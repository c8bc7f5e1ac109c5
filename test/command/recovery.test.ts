import { spawn } from 'node:child_process';
import { cpSync, readdirSync } from 'node:fs';
import { expect, it, onTestFinished, vi } from 'vitest';
import { apply } from '../../src/api/apply.js';
import { scopeFlags } from '../../src/api/scope-flags.js';
import { failure, type TopoplanError } from '../../src/model/diagnostic.js';
import { FolderStore } from '../../src/state/stores/folder.js';
import { describeWith } from '../support/programs.js';
import { blueprint, finished, Project, until } from '../support/project.js';

interface Status {
  pending: { address: string }[];
  lock: { id: string } | null;
}

const pendingIn = async (ours: Project): Promise<string[]> =>
  (await ours.json<Status>('status')).pending.map(({ address }) => address);

const rescueFiles = (ours: Project): string[] =>
  readdirSync(ours.folder).filter((name) => name.startsWith('topoplan-unrecorded-'));

/** Applies with a store that fails from the append that `isFatal` picks, and gives the error's text. */
async function applyFailing(
  ours: Project,
  isFatal: (lines: string) => boolean,
  { commits = false } = {},
): Promise<string> {
  const spy = vi.spyOn(FolderStore.prototype, 'lock');
  spy.mockImplementation(async function (this: FolderStore, ...words) {
    spy.mockRestore();
    const lease = await this.lock(...words);
    const [append, down] = [lease.append.bind(lease), failure('store-failed', 'It is down.')];
    lease.append = async (revision, lines) => {
      if (!isFatal(lines.join('\n'))) return append(revision, lines);
      if (!commits) lease.commit = () => Promise.reject(down);
      throw down;
    };
    return lease;
  });
  const { folder: directory, environment } = ours;
  const diagnostics = await apply({ directory, environment, yes: true }).then(
    () => [],
    (thrown: TopoplanError) => thrown.diagnostics,
  );
  return diagnostics.map(({ message, hint }) => `${message}\n${hint}`).join('\n');
}

const isResult = (lines: string): boolean => /"settle":\["/.test(lines);

/** Runs a command at a pseudo-terminal, and types each answer once it is asked for. */
function atTerminal(ours: Project, words: string, answers: string[]) {
  const command = `"$NODE" "$TOPOPLAN" ${words}`;
  const paths = {
    NODE: process.execPath,
    TOPOPLAN: `${import.meta.dirname}/../../dist/topoplan.cjs`,
  };
  const flags =
    process.platform === 'darwin'
      ? ['-q', '/dev/null', 'sh', '-c', command]
      : ['-qec', command, '/dev/null'];
  const child = spawn('script', flags, {
    cwd: ours.folder,
    env: { ...ours.environment, ...paths },
  });
  child.stdout.on('data', (text) => {
    if (/(later|Its id): $/.test(String(text))) child.stdin.write(`${answers.shift() ?? ''}\n`);
  });
  return finished(child);
}

describeWith(['random'], 'a store that fails in mid-run', () => {
  const project = (): Project =>
    new Project({
      'blueprint.yaml': blueprint(
        ['random'],
        `node_templates:
  a: { type: random_id, properties: { byte_length: 8, prefix: telling } }
  b: { type: random_password, properties: { length: 20 }, relationships: [{ type: cloudify.relationships.depends_on, target: a }] }
`,
      ),
    });

  it('keeps the result in a sealed file, which restores once and only here', async () => {
    const [ours, other] = [project(), project()];
    const text = await applyFailing(ours, isResult);
    const [file = ''] = rescueFiles(ours);
    expect(text).toContain(`topoplan recover --restore '${ours.path(file)}' -C '${ours.folder}'`);
    expect(ours.read(file)).not.toMatch(/random_id|telling/);
    const refused = await ours.run('plan', '-d', 'default');
    expect(refused.code).toBe(4);
    expect(refused.stderr).toMatch(/prefix: "telling"[^]*--not-created random_id.a -d default/);

    await applyFailing(other, isResult);
    expect((await other.run('recover', '--restore', ours.path(file))).stderr).toContain(
      'other-dep',
    );
    expect((await ours.run('recover', '--restore', file, '-d', 'x')).stderr).toContain('other-dep');

    cpSync(ours.path(file), ours.path('copy'));
    await ours.must('recover', '--restore', file);
    expect([rescueFiles(ours), await pendingIn(ours)]).toEqual([[], []]);
    expect(await ours.actions()).toEqual({ 'random_password.b': 'create' });
    const before = await ours.must('state', 'export');
    await ours.must('recover', '--restore', 'copy');
    expect(await ours.must('state', 'export')).toBe(before);
  });

  it('keeps as deposed an object whose address a later run has taken', async () => {
    const ours = project();
    await applyFailing(ours, isResult);
    await ours.must('recover', '--not-created', 'a');
    await ours.apply();
    const [later] = await ours.json<object[]>('state', 'show', 'a');
    await ours.must('recover', '--restore', ...rescueFiles(ours));
    expect(await ours.json('state', 'show', 'a')).toEqual(
      expect.arrayContaining([later, expect.objectContaining({ deposed: true })]),
    );
    expect(await ours.actions()).toEqual({ 'random_id.a': 'delete' });
  });

  it('needs no file for what the commit stored, and leaves no unstarted step pending', async () => {
    const ours = project();
    await applyFailing(ours, isResult, { commits: true });
    await applyFailing(ours, (lines) => lines.includes('"begin"'), { commits: true });
    expect([rescueFiles(ours), await pendingIn(ours)]).toEqual([[], []]);
    expect(await ours.addresses()).toEqual(['random_id.a']);
  });

  it('prints ids where no file can be written', async () => {
    const ours = project();
    ours.environment['TOPOPLAN_PASSPHRASE'] = undefined;
    ours.environment['XDG_DATA_HOME'] = ours.path('blueprint.yaml');
    ours.edit('blueprint.yaml', 'random_password', 'random_pet');
    expect(await applyFailing(ours, isResult)).toMatch(/random_id.a \(id ".+"\): its create ended/);
  });

  it('asks at a terminal, and again after a wrong id', async () => {
    const ours = project();
    await applyFailing(ours, isResult);
    expect((await ours.run('recover')).code).toBe(4);
    expect((await atTerminal(ours, 'recover', [''])).code).toBe(4);
    const answers = ['9', '1', '!!', '1', 'AAAAAAAAAAA'];
    const { code, stdout } = await atTerminal(ours, 'recover', answers);
    expect([code, answers, stdout]).toEqual([0, [], expect.stringContaining('a: settled')]);
    expect(await ours.addresses()).toEqual(['random_id.a']);
    expect((await ours.run('recover')).code).toBe(0);
  });
});

/** Each script logs its name, and waits for as long as a file `hold-NAME` exists. */
function scripted(): Project {
  const names = ['create', 'start', 'stop', 'delete'];
  const script = (name: string): string =>
    `echo ${name} >> log; touch in-${name}; while [ -e hold-${name} ]; do sleep 0.02; done`;
  const operations = names.map((name) => `${name}: ${name}.sh`).join(', ');
  return new Project({
    ...Object.fromEntries(names.map((name) => [`${name}.sh`, script(name)])),
    'blueprint.yaml': blueprint(
      [],
      `node_templates:\n  a: { type: cloudify.nodes.Root, interfaces: { cloudify.interfaces.lifecycle: { ${operations} } } }\n`,
    ),
  });
}

async function holdAt(ours: Project, name: string, command: string) {
  ours.write(`hold-${name}`, '');
  const child = ours.start(command, '--yes');
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = finished(child);
  await until(() => ours.has(`in-${name}`));
  return { child, ended };
}

it.each([
  ['create', 'stop'],
  ['start', 'delete'],
])('carries on after %s and %s, once they are marked done', async (install, uninstall) => {
  const ours = scripted();
  for (const [name, command] of [
    [install, 'apply'],
    [uninstall, 'destroy'],
  ] as const) {
    const { child, ended } = await holdAt(ours, name, command);
    child.kill('SIGKILL');
    ours.remove(`hold-${name}`);
    await ended;
    expect((await ours.run('recover')).stderr).toContain(`running ${name} (${name}.sh)`);
    await ours.must('recover', '--mark-done', 'a');
    await ours.must(command, '--yes');
  }
  expect(ours.takeLines('log')).toEqual(['create', 'start', 'stop', 'delete']);
  expect(await ours.addresses()).toEqual([]);
});

it('breaks a live lock only by force, and its holder rescues what it had finished', async () => {
  const ours = scripted();
  ours.environment['TOPOPLAN_PASSPHRASE'] = undefined;
  const { ended } = await holdAt(ours, 'create', 'apply');
  const id = (await ours.json<Status>('status')).lock?.id ?? '';
  expect((await ours.run('unlock', id)).code).toBe(3);
  expect((await ours.run('unlock', 'another', '--force')).code).toBe(1);
  await ours.must('unlock', id, '--force');
  ours.remove('hold-create');
  expect((await ended).stderr).toContain('topoplan recover --restore');
  expect(ours.takeLines('log')).toEqual(['create']);

  ours.environment['TOPOPLAN_PASSPHRASE'] = 'set since';
  await ours.must('recover', '--restore', ...rescueFiles(ours));
  await ours.apply();
  expect(ours.takeLines('log')).toEqual(['start']);
});

it("restores a first run's results after a move to another store, address and passphrase", async () => {
  const ours = scripted();
  const { ended } = await holdAt(ours, 'create', 'apply');
  await ours.must('unlock', (await ours.json<Status>('status')).lock?.id ?? '', '--force');
  ours.remove('hold-create');
  await ended;
  ours.write('all.json', await ours.must('state', 'export'));
  Object.assign(ours.environment, {
    TOPOPLAN_STATE: 'elsewhere',
    TOPOPLAN_PASSPHRASE: 'new',
    TOPOPLAN_IMPORT_PASSPHRASE: 'correct horse',
  });
  await ours.must('state', 'import', 'all.json');
  const restore = ['recover', '--restore', ...rescueFiles(ours)];
  await ours.must('state', 'mv', 'a', 'b');
  expect((await ours.run(...restore)).stderr).toContain('error[moved-since]');
  await ours.must('state', 'mv', 'b', 'a');
  await ours.must(...restore);
  await ours.apply();
  expect(ours.takeLines('log')).toEqual(['create', 'start']);
});

it.each([
  ['postgres://me:p@ss@db/x?sslmode=require', 'postgres://me@db/x?sslmode=require'],
  ['postgres://db:5432/x?password=a@b&sslmode=require', 'postgres://db:5432/x?sslmode=require'],
  ['s3://bucket/prefix', 's3://bucket/prefix'],
])('prints the store %s without its password', (state, shown) => {
  expect(scopeFlags({ state })).toEqual(['--state', shown]);
});
