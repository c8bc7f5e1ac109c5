import { expect, it } from 'vitest';
import { formatJson } from '../../src/model/json.js';
import { valueAt } from '../../src/model/path.js';
import { conceal, withoutUnknowns } from '../../src/model/secret.js';
import { Secret, Unknown, unknown, type ValueMap } from '../../src/model/value.js';
import { describeWith } from '../support/programs.js';
import { refusal } from '../support/refusal.js';
import { childrenOf, configMap, definition, local, Release, useFolders } from './helm/harness.js';
import { useCluster } from './objects-harness.js';

const deployment = `apiVersion: apps/v1
kind: Deployment
metadata: {name: "{{ .Release.Name }}", creationTimestamp: null}
spec:
  replicas: {{ .Values.replicas | default 1 }}
  selector: {matchLabels: {app: web}}
  template:
    metadata: {labels: {app: web}}
    spec:
      containers:
        - {name: web, image: "web:1", resources: {limits: {cpu: 0.5}}}
`;
const secret = (data: string): string =>
  `apiVersion: v1\nkind: Secret\nmetadata: {name: "{{ .Release.Name }}"}\n${data}\n`;
const hook = (events: string): string =>
  configMap(`-${events}`, 'a: b', `annotations: {helm.sh/hook: ${events}}`);
const plain = { 'templates/a.yaml': configMap('', 'a: "{{ .Values.a }}"') };
const setA = (value: string): ValueMap => ({ set: [{ name: 'a', value }] });
const keysOf = (value: ValueMap): string[] => Object.keys(value['objects'] ?? {}).toSorted();

describeWith(['kubernetes'], 'a Helm release', () => {
  const cluster = useCluster();
  const folder = useFolders();
  const release = () => new Release(cluster(), folder());
  const listed = async (name: string): Promise<unknown> =>
    JSON.parse(await cluster().helm('list', '-A', '-o', 'json', '--filter', `^${name}$`));

  it('is refused if a newer topoplan has recorded it', async () => {
    const app = release();
    const stored = { inputs: {}, value: {}, memo: {}, schemaVersion: 1 };
    const upgrading = app.command((session) => session.upgrade(app.subject, stored));
    await expect(upgrading).rejects.toThrow('A newer topoplan');
  });

  it('is installed, gains no revision while unchanged, mends drift, and is uninstalled', async () => {
    const files = {
      'templates/all.yaml': [deployment, secret('stringData: {key: "s3cret-key"}')].join('---\n'),
      'templates/NOTES.txt': 'Log in with s3cret-key.',
    };
    const [app, inputs] = [release(), local('web', files)];
    const planned = await app.plan(inputs);
    expect(keysOf(planned.value)).toEqual(['Deployment/web', 'Secret/web']);
    expect(planned.object.inputs).not.toHaveProperty('chart_files');
    expect(await listed('web')).toEqual([]);

    const made = await app.apply(inputs);
    expect(made['objects']).toEqual(planned.value['objects']);
    expect(formatJson([made, app.state?.memo ?? null])).not.toMatch(/s3cret|czNjcmV0/);
    const { environment } = app.options;
    app.options = { ...app.options, environment: { PATH: '' } };
    expect(await app.plan(inputs)).toMatchObject({ isChange: false });
    app.options = { ...app.options, environment };
    expect(await listed('web')).toMatchObject([{ revision: '1', status: 'deployed' }]);

    await cluster().kubectl('set', 'image', 'deployment/web', 'web=web:2');
    await cluster().kubectl('delete', 'secret', 'web');
    const drifted = (await app.read())?.value ?? {};
    expect(keysOf(drifted)).toEqual(['Deployment/web']);
    expect(
      valueAt(drifted, ['objects', 'Deployment/web', 'spec', 'template', 'spec', 'containers']),
    ).toEqual([{ name: 'web', image: 'web:2', resources: { limits: { cpu: 0.5 } } }]);
    expect(formatJson((await app.apply(inputs))['live'] ?? null)).toContain('"image":"web:1"');
    expect(await app.plan(inputs)).toMatchObject({ isChange: false });
    await cluster().kubectl('patch', 'secret', 'web', '-p', '{"stringData": {"key": "other"}}');
    expect(await app.plan(inputs)).toMatchObject({ isChange: true });
    expect(app.warnings).toEqual([]);

    expect(await app.destroy()).toEqual({ object: null, diagnostics: [] });
    expect(await app.read()).toBeNull();
    expect(await app.destroy()).toEqual({ object: null, diagnostics: [] });
  });

  it('is planned with look-ups and hooks before its namespace and its kinds exist', async () => {
    const found = `uid: {{ (lookup "v1" "Namespace" "" "default").metadata.name }}
  minor: "{{ .Capabilities.KubeVersion.Minor }} {{ .Release.IsUpgrade }} {{ .Release.Revision }}"`;
    const files = {
      'crds/widget.yaml': definition,
      'templates/widget.yaml': 'apiVersion: example.test/v1\nkind: Widget\nmetadata: {name: w}\n',
      'templates/found.yaml': [configMap('', found), hook('pre-install')].join('---\n'),
      'templates/hooks.yaml': [hook('pre-upgrade'), hook('test')].join('---\n'),
    };
    const place = { namespace: 'fresh', flags: [{ name: 'create-namespace' }] };
    const app = release();
    const { value } = await app.plan(local('new', files, place));
    const installed = [
      'ConfigMap/new',
      'ConfigMap/new-pre-install',
      'CustomResourceDefinition/widgets.example.test',
      'Widget/w',
    ];
    expect(keysOf(value)).toEqual(installed);
    const { minor } = (await cluster().request<{ minor: string }>('GET', '/version')).body;
    const data = ['objects', 'ConfigMap/new', 'data'];
    expect(valueAt(value, data)).toEqual({ uid: 'default', minor: `${minor} false 1` });

    expect(keysOf(await app.apply(local('new', files, place)))).toEqual(installed);
    await cluster().kubectl('delete', 'configmap', '-n', 'fresh', 'new-pre-install');
    expect(await app.plan(local('new', files, place))).toMatchObject({ isChange: false });
    const upgraded = await app.apply(local('new', files, { ...place, ...setA('1') }));
    expect(keysOf(upgraded)).toEqual([...installed, 'ConfigMap/new-pre-upgrade'].toSorted());
    expect(valueAt(upgraded, [...data, 'minor'])).toBe(`${minor} true 2`);
    expect(app.warnings).toEqual([]);
  });

  it('leaves unknown what a chart renders by chance or by the clock', async () => {
    const data =
      'key: {{ randAlphaNum 9 | quote }}\n  at: {{ now | unixEpoch | quote }}\n  day: {{ now | date "Jan 2" }}\n  same: x';
    const inputs = local('dice', {
      'templates/a.yaml': configMap('', data),
      'templates/b.yaml': configMap('-{{ randAlpha 9 | lower }}', 'a: b'),
    });
    const app = release();
    const { value } = await app.plan(inputs);
    expect(valueAt(value, ['objects', 'ConfigMap/dice', 'data'])).toEqual({
      key: unknown,
      at: unknown,
      day: unknown,
      same: 'x',
    });
    expect(keysOf(value)).toEqual(['ConfigMap/*', 'ConfigMap/dice']);
    await app.apply(inputs);
    expect(await app.plan(inputs)).toMatchObject({ isChange: false });
  });

  it('promises nothing that a look-up finds in the release which it replaces', async () => {
    const data = `{{- $old := lookup "v1" "ConfigMap" .Release.Namespace .Release.Name }}
  key: {{ if $old }}{{ $old.data.key }}{{ else }}k{{ randAlpha 9 }}{{ end }}
  cluster: {{ .Capabilities.KubeVersion.Version }}`;
    const [app, inputs] = [release(), local('again', { 'templates/a.yaml': configMap('', data) })];
    const path = ['objects', 'ConfigMap/again', 'data'];
    const made = valueAt(await app.apply(inputs), path);
    expect(valueAt((await app.plan({ ...inputs, ...setA('b') })).value, path)).toEqual(made);
    const { value } = await app.plan(inputs, { prior: null, isVacated: true });
    expect(valueAt(value, path)).toEqual({ key: unknown, cluster: expect.stringMatching(/^v1/) });
  });

  it('keeps to what is installed where changes are ignored', async () => {
    const app = release();
    await app.apply(local('still', plain, setA('b')));
    const edited = local('still', { ...plain, 'README.md': 'More.' }, setA('c'));
    const ignoring = (...keys: string[]) =>
      app.plan(edited, { ignoreChanges: keys.map((key) => [key]) });
    expect(await ignoring('set', 'chart_files')).toMatchObject({ isChange: false });
    expect(await ignoring('set')).toMatchObject({ isChange: true, value: { values: { a: 'b' } } });
    expect(await refusal(ignoring('chart_files'))).toMatchObject([{ code: 'chart-unavailable' }]);
  });

  it('conceals what repeats a secret input, also one that lies in a values file', async () => {
    const inputs = local(
      'hush',
      {
        'templates/a.yaml': configMap(
          '',
          'a: "{{ .Values.a }}"\n  b: "x-{{ .Values.b }}"\n  c: open',
        ),
      },
      { values: [conceal('b: from-the-file\n')], set: [{ name: 'a', value: conceal('from-set') }] },
    );
    const app = release();
    const { value } = await app.plan(inputs);
    expect(childrenOf(value)[0]).toMatchObject({
      address: { type: 'kubernetes_manifest', part: 'ConfigMap/hush' },
      after: { manifest: { data: { a: expect.any(Secret), b: expect.any(Secret), c: 'open' } } },
    });
    await app.apply(inputs);
    expect(formatJson([app.state, await app.read()])).not.toContain('from-');
    expect(await app.plan(inputs)).toMatchObject({ isChange: false });
  });

  it('shows a change made with helm as drift, and takes away a value that is no longer set', async () => {
    const app = release();
    await app.apply(local('hand', plain, setA('one')));
    await app.apply(local('hand', plain));
    await cluster().helm('rollback', 'hand', '1');
    expect((await app.read())?.value).toMatchObject({ values: { a: 'one' } });
    const mended = await app.apply(local('hand', plain));
    expect(valueAt(mended, ['live', 'ConfigMap/hand', 'data'])).toEqual({ a: '' });
  });

  it('upgrades one that was there before and never uninstalls it, unless it is imported', async () => {
    const [first, app] = [release(), release()];
    await first.apply(local('old', plain));
    expect((await app.plan(local('old', plain), { isVacated: true })).value['preexisting']).toBe(
      false,
    );
    expect(await app.apply(local('old', plain, setA('b')))).toMatchObject({ preexisting: true });
    await app.destroy();
    expect(await listed('old')).toMatchObject([{ revision: '2' }]);

    const seen = await app.command((session) => session.lookUp(app.subject, { name: 'old' }));
    expect(seen.value).toMatchObject({
      values: { a: 'b' },
      status: { info: { status: 'deployed' } },
    });
    const absent = app.command((session) => session.import(app.subject, 'default/none'));
    expect(await refusal(absent)).toMatchObject([{ code: 'missing-release' }]);
    app.state = await app.command((session) => session.import(app.subject, 'default/old'));
    expect((await app.plan(local('other', plain))).replacePaths).toEqual([['name']]);
    const later = await app.plan(local('old', plain, { values: [unknown] }));
    expect(later).toMatchObject({ replacePaths: [], value: { objects: expect.any(Unknown) } });
    await app.destroy();
    expect(await listed('old')).toEqual([]);
  });

  it('keeps what a failed install leaves, finds it after an interruption, and upgrades it', async () => {
    const app = release();
    const bad = local(
      'fail',
      { 'templates/a.yaml': deployment },
      { set: [{ name: 'replicas', value: -1 }] },
    );
    const { object } = await app.plan(bad);
    const failed = await app.attempt(bad);
    expect(failed.diagnostics).toMatchObject([
      { code: 'helm-failed', message: expect.stringContaining('replicas') },
    ]);
    expect(valueAt(failed.object?.value ?? null, ['status', 'info', 'status'])).toBe('failed');
    app.state = { ...object, value: withoutUnknowns(object.value) };
    expect(await app.plan(bad)).toMatchObject({ isChange: true, value: { preexisting: false } });
    await app.apply({ ...bad, set: [], flags: [{ name: 'force' }] });
    expect(await listed('fail')).toMatchObject([{ revision: '2', status: 'deployed' }]);
  });

  it('waits for its objects when asked, and is not current until they are ready', async () => {
    const flags: ValueMap[] = [{ name: 'wait' }, { name: 'timeout', value: '1s' }];
    const [app, inputs] = [release(), local('slow', { 'templates/a.yaml': deployment }, { flags })];
    expect((await app.attempt(inputs)).diagnostics).toMatchObject([{ code: 'not-ready' }]);
    expect(app.idled).toBeGreaterThan(0);
    const counts = { replicas: 1, updatedReplicas: 1, readyReplicas: 1, availableReplicas: 1 };
    const conditions = [{ type: 'Available', status: 'True' }];
    const path = '/apis/apps/v1/namespaces/default/deployments/slow/status';
    await cluster().request('PATCH', path, {
      status: { observedGeneration: 9, conditions, ...counts },
    });
    expect(valueAt(await app.apply(inputs), ['status', 'version'])).toBe(2);
  });

  it('says how to get out of a pending state, and ends helm when the run is aborted', async () => {
    const abort = new AbortController();
    const app = new Release(cluster(), folder(), { abort: abort.signal });
    const inputs = local(
      'stuck',
      { 'templates/a.yaml': deployment },
      { flags: [{ name: 'atomic' }] },
    );
    const running = app.attempt(inputs);
    const status = async () =>
      (await cluster().request('GET', '/apis/apps/v1/namespaces/default/deployments/stuck')).status;
    await expect.poll(status, { timeout: 60_000 }).toBe(200);
    const other = release();
    const hint = expect.stringContaining('helm uninstall stuck --namespace default');
    expect((await other.attempt(inputs)).diagnostics).toMatchObject([
      { code: 'release-pending', hint },
    ]);
    abort.abort();
    expect((await running).diagnostics).toMatchObject([{ message: 'helm upgrade was cancelled.' }]);
  });

  it('is unreachable, and never gone, when the server does not answer', async () => {
    const app = release();
    await app.apply(local('last', plain));
    await app.command(async (session, driver) => {
      const inputs = await driver.validate(app.subject, local('last', plain, setA('b')), []);
      const request = { prior: app.state, inputs, ignoreChanges: [] };
      const { object } = await session.plan(app.subject, request);
      await cluster().stop();
      const step = { prior: app.state, planned: { ...request, object }, late: {} };
      const applied = await session.apply(app.subject, step, app.context);
      expect(applied).toMatchObject({ object: app.state, diagnostics: [{ code: 'unreachable' }] });
    });
    expect(await refusal(app.read())).toMatchObject([{ code: 'unreachable' }]);
  });
});
