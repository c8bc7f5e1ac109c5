import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it, vi } from 'vitest';
import { Charts } from '../../src/drivers/kubernetes/helm/charts.js';
import { parseDocuments } from '../../src/drivers/kubernetes/helm/documents.js';
import { Helm } from '../../src/drivers/kubernetes/helm/helm.js';
import { sourceOf } from '../../src/drivers/kubernetes/helm/source.js';
import { valueAt } from '../../src/model/path.js';
import { conceal, reveal } from '../../src/model/secret.js';
import type { ValueMap } from '../../src/model/value.js';
import { describeWith, helm } from '../support/programs.js';
import { blueprint, Project } from '../support/project.js';
import { refusal } from '../support/refusal.js';
import { chartTexts, configMap, local, Release, useFolders } from './helm/harness.js';
import { digestOf, pack, serveRepository } from './helm/repository.js';
import { useCluster } from './objects-harness.js';

const plain = { 'templates/a.yaml': configMap('', 'a: "{{ .Values.a }}"') };
const login = [
  { name: 'username', value: 'ann' },
  { name: 'password', value: 'open-sesame' },
];

/** A helm that notes its folder and its arguments. */
const spy = (log: string): string => `#!/bin/sh\necho "$PWD $*" >> ${log}\nexec ${helm} "$@"\n`;

describeWith(['kubernetes'], "a release's chart, values and program", () => {
  const cluster = useCluster();
  const folder = useFolders();
  const archiveOf = (version: string) => pack(folder(), 'app', chartTexts(plain, version));

  it('pulls once a command, shows no secret to other processes, and stays at its version', async () => {
    const repository = await serveRepository('ann:open-sesame');
    const first = archiveOf('1.0.0');
    repository.publish('1.0.0', first);
    const home = folder();
    const log = join(home, 'log');
    writeFileSync(join(home, 'spy'), spy(log), { mode: 0o755 });
    const environment = {
      HOME: home,
      HELM_NAMESPACE: 'x',
      HELM_DRIVER: 'memory',
      HELM_KUBETOKEN: 'x',
      KUBECONFIG: home,
    };
    const app = new Release(cluster(), home, { environment });
    const inputs = {
      name: 'pinned',
      chart: 'app',
      repository: { url: repository.url, flags: login },
      set: [{ name: 'a', value: conceal('12345678') }],
      helm: { path: 'spy' },
    };
    const made = await app.apply(inputs);
    expect(made['chart']).toEqual({ name: 'app', version: '1.0.0', digest: digestOf(first) });
    expect(valueAt(reveal(made).value, ['live', 'ConfigMap/pinned', 'data', 'a'])).toBe('12345678');
    expect(repository.requests).toEqual(['/index.yaml', '/app-1.0.0.tgz']);
    const runs = readFileSync(log, 'utf8');
    expect(runs).not.toMatch(/open-sesame|12345678/);
    expect(
      runs
        .trim()
        .split('\n')
        .filter((run) => existsSync(run.split(' ')[0] ?? '')),
    ).toEqual([]);

    repository.publish('1.1.0', archiveOf('1.1.0'));
    expect(await app.plan(inputs)).toMatchObject({ isChange: false });
    expect(readFileSync(log, 'utf8')).toBe(runs);
    expect(await app.apply({ ...inputs, set: [] })).toMatchObject({ chart: { version: '1.0.0' } });
    const moved = await app.plan({ ...inputs, flags: [{ name: 'version', value: '^1' }] });
    expect(moved.value).toMatchObject({ chart: { version: '1.1.0' } });
    const denied = app.plan({ ...inputs, repository: { url: `${repository.url}/other` } });
    expect(await refusal(denied)).toMatchObject([
      { code: 'chart-unavailable', message: expect.stringContaining('401') },
    ]);
  });

  it('takes a chart from a URL, a registry or an archive, and offline from nowhere else', async () => {
    const repository = await serveRepository('ann:open-sesame');
    const archive = archiveOf('2.0.0');
    repository.publish('2.0.0', archive);
    const app = new Release(cluster(), folder());
    const sources: ValueMap[] = [
      { chart: `${repository.url}/app-2.0.0.tgz?token=1`, flags: login },
      { chart: `oci://${repository.host}/charts/app`, flags: [...login, { name: 'plain-http' }] },
      { chart: 'app.tgz', chart_files: { '': archive.toString('base64') } },
    ];
    for (const source of sources) {
      const { value } = await app.plan({ name: 'any', ...source });
      expect(value['chart']).toEqual({ name: 'app', version: '2.0.0', digest: digestOf(archive) });
      expect(value['objects']).toHaveProperty(['ConfigMap/any']);
    }
    expect(
      await refusal(app.plan({ name: 'any', chart: 'https://charts.invalid/app.tgz' })),
    ).toMatchObject([
      { code: 'offline', message: expect.stringContaining('charts.invalid/app.tgz') },
    ]);
  });

  it('conceals a URL that holds a login, and logs in with it', async () => {
    const repository = await serveRepository('ann:open-sesame');
    repository.publish('2.0.0', archiveOf('2.0.0'));
    const place = `ann:open-sesame@${repository.host}`;
    const project = new Project();
    project.environment['KUBECONFIG'] = cluster().kubeconfig;
    const release = (name: string, config: string): string => `  ${name}:
    type: cloudify.nodes.helm.Release
    properties:
      client_config: {configuration: {}}
      helm_config: {executable_path: '${helm}'}
      resource_config: {name: ${name}, ${config}}
`;
    const body = `  - plugin:cloudify-helm-plugin
inputs: {url: {default: 'http://${place}'}}
outputs: {listed: {value: {get_attribute: [repo, list_output]}}}
node_templates:
  repo:
    type: cloudify.nodes.helm.Repo
    properties: {resource_config: {name: shop, repo_url: 'http://${place}/'}}
${release('by-node', 'chart: shop/app')}${release('by-flag', 'chart: app, flags: [{name: repo, value: {get_input: url}}]')}${release('by-url', `chart: 'http://${place}/app-2.0.0.tgz'`)}${release('by-oci', `chart: 'oci://${place}/charts/app', flags: [{name: plain-http}]`)}`;
    project.write('blueprint.yaml', blueprint([], body));
    const texts = [await project.must('plan', '--json'), await project.apply()];
    expect(await project.actions()).toEqual({});
    project.edit('blueprint.yaml', 'shop/app', 'shop/absent');
    const { stderr } = await project.run('plan');
    expect(stderr).toContain('cannot be pulled');
    for (const text of [...texts, stderr, project.storedText()]) {
      expect(text).not.toContain('open-sesame');
    }
  });

  it('has offline the chart that an earlier command pulled, also by its version', async () => {
    const archive = archiveOf('3.0.0');
    const app = new Release(cluster(), folder());
    const inputs = { name: 'any', chart: 'app', repository: { url: 'https://charts.invalid' } };
    const online = { ...app.options, offline: false };
    const puller = new Helm(online);
    // Only loopback can be served here, and that never needs the cache.
    vi.spyOn(puller, 'use').mockResolvedValue(archive);
    await new Charts(puller, online).get(sourceOf(inputs), { inputs, warn: () => {} });
    for (const flags of [[], [{ name: 'version', value: '3.0.0' }]]) {
      const { value } = await app.plan({ ...inputs, flags });
      expect(value['chart']).toMatchObject({ digest: digestOf(archive) });
    }
  });

  it('downloads helm once, falls back to PATH with a warning, and says when there is none', async () => {
    const repository = await serveRepository();
    const home = folder();
    repository.files.set('/helm.tar.gz', pack(folder(), 'any', { helm: spy(join(home, 'log')) }));
    const app = new Release(cluster(), home, { environment: { HOME: home } });
    const from = (file: string) =>
      local('any', plain, { helm: { path: 'absent', source: `${repository.url}/${file}` } });
    await app.plan(from('helm.tar.gz'));
    await app.plan(from('helm.tar.gz'));
    expect([repository.requests, app.warnings]).toEqual([['/helm.tar.gz'], []]);
    expect(await refusal(app.plan(from('none.tar.gz')))).toMatchObject([{ code: 'missing-helm' }]);
    app.options = { ...app.options, environment: { HOME: home, PATH: dirname(helm) } };
    await app.plan(from('none.tar.gz'));
    expect(app.warnings).toMatchObject([{ code: 'helm-from-path' }]);
  });

  it("gives a template the values and types that helm's own --set gives", async () => {
    const report = `json: {{ toJson .Values | quote }}
  kinds: "{{ range .Values }}{{ kindOf . }} {{ end }}{{ range .Values.mixed }}{{ kindOf . }} {{ end }}"`;
    const files = {
      'templates/a.yaml': configMap('', report),
      'values.yaml': 'gone: 1\nkept: 2\n',
    };
    const valuesFile = '\uFEFFlist:\r\n- {a: 1, b: 2}\r\n- x\r\ntime: 12:30\r\nmap: {a: 1}\r\n';
    const settings = [
      ['big', '10000000'],
      ['huge', '9223372036854775807'],
      ['over', '9223372036854775808'],
      ['zero', '007'],
      ['minus', '-3'],
      ['fraction', '1.5'],
      ['yes', 'TRUE'],
      ['gone', 'null'],
      ['empty', ''],
      ['mixed', '{1,a,false}'],
      ['list[0].a', '5'],
      ['list[3]', 'far'],
      ['map.b\\.c', '7'],
      ['comma', 'a\\,b'],
      ['two', '1,three=x=y'],
      ['odd', 'é "q" 😀 \u0085 #'],
      ['big', '20000000'],
    ] as const;
    const home = folder();
    pack(home, 'app', { ...chartTexts(files), 'given.txt': valuesFile });
    const args = settings.map(([name, value]) => `--set=${name}=${value}`);
    const expected = execFileSync(
      helm,
      ['template', 'typed', 'app', '-f', 'app/given.txt', ...args],
      {
        cwd: home,
        env: { HOME: home },
        encoding: 'utf8',
      },
    );
    const set = settings.map(([name, value]) => ({ name, value }));
    const { value } = await new Release(cluster(), home).plan(
      local('typed', files, { values: [valuesFile], set }),
    );
    expect(value['objects']).toEqual({ 'ConfigMap/typed': parseDocuments(expected).documents[0] });
    expect(value['values']).toMatchObject({
      list: [{ a: 5, b: 2 }, 'x', null, 'far'],
      time: '12:30',
    });
  });
});
