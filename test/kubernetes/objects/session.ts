import { expect, onTestFinished, test } from 'vitest';
import type { StepContext, Subject } from '../../../src/model/driver.js';
import { manifestType } from '../../../src/model/kubernetes.js';
import { withoutUnknowns } from '../../../src/model/secret.js';
import type { Cluster } from '../../support/clusters.js';
import { refusal } from '../../support/refusal.js';
import { countRequests, Deployment, object } from '../objects-harness.js';

const subject: Subject = { address: 'it', mode: 'managed', type: manifestType, warn: () => {} };
const { signal } = new AbortController();
const context: StepContext = {
  signal,
  idle: () => signal,
  log: () => {},
  checkpoint: async () => {},
  evaluate: () => null,
  peers: () => [],
  amend: async () => {},
};

const inputsOf = (name: string, kind = 'ConfigMap') => ({
  manifest: { apiVersion: 'v1', kind, metadata: { name } },
});

export function testSession(cluster: () => Cluster): void {
  const open = async () => {
    const it = new Deployment(cluster());
    const driver = it.createDriver();
    onTestFinished(() => driver.close());
    const session = await driver.open(it.settings, () => {});
    const plan = async (name: string) => {
      const request = { prior: null, inputs: inputsOf(name), ignoreChanges: [] };
      const planned = { ...request, object: (await session.plan(subject, request)).object };
      const apply = () => session.apply(subject, { prior: null, planned, late: {} }, context);
      return {
        intended: { ...planned.object, value: withoutUnknowns(planned.object.value) },
        apply,
      };
    };
    return { driver, session, plan };
  };

  test('a read tells how an interrupted create ended', async () => {
    const { session, plan } = await open();
    const [done, undone] = [await plan('done'), await plan('undone')];
    expect(await session.read(subject, done.intended)).toBeNull();
    const applied = await done.apply();
    await cluster().kubectl('create', 'cm', 'undone', '--from-literal=a=1');
    const later = (await open()).session;
    expect(await later.read(subject, done.intended)).toEqual(applied.object);
    expect(await later.read(subject, undone.intended)).toBeNull();
  });

  test('an object that appears just before its creation is not owned', async () => {
    const { apply } = await (await open()).plan('raced');
    await cluster().kubectl('create', 'cm', 'raced');
    expect(await apply()).toMatchObject({
      object: { value: { preexisting: true } },
      diagnostics: [{ severity: 'warning' }],
    });
  });

  test('an import is owned, and a look-up needs its object', async () => {
    const { driver, session } = await open();
    await cluster().kubectl('create', 'cm', 'found', '--from-literal=a=1');
    const imported = await session.import(
      subject,
      'apiVersion=v1,kind=ConfigMap,namespace=default,name=found',
    );
    expect(driver.naming?.owns(imported)).toBe(true);
    expect((await session.lookUp(subject, inputsOf('found'))).value).toHaveProperty('object.data', {
      a: '1',
    });
    expect(await refusal(session.lookUp(subject, inputsOf('missing')))).toMatchObject([
      { code: 'not-found' },
    ]);
    expect(await refusal(session.import(subject, 'default/found'))).toMatchObject([
      { code: 'invalid-id' },
    ]);
  });

  test('a claim is the same in every version, and has no namespace where the kind has none', async () => {
    const { driver } = await open();
    const claim = (apiVersion: string, kind: string, namespace: string) =>
      driver.naming?.claim({ server: 'https://a' }, manifestType, {
        manifest: { apiVersion, kind, metadata: { name: 'a' } },
        namespace,
      });
    expect(claim('autoscaling/v1', 'A', 'x')).toBe(claim('autoscaling/v2', 'A', 'x'));
    expect(claim('v1', 'Namespace', 'x')).toBe(claim('v1', 'Namespace', 'y'));
    expect(claim('v1', 'Pod', 'x')).not.toBe(claim('v1', 'Pod', 'y'));
  });

  test('who may not list reads one by one, and who may not read learns of no absence', async () => {
    await cluster().kubectl(
      'create',
      'role',
      'no-list',
      '--verb=get,create,patch',
      '--resource=configmaps',
    );
    await cluster().kubectl('create', 'rolebinding', 'no-list', '--role=no-list', '--user=limited');
    const it = new Deployment(cluster(), 'limited', cluster().limitedToken);
    const maps = Object.fromEntries(
      ['a', 'b', 'c', 'd'].map((name) => [name, { manifest: object('ConfigMap', `own-${name}`) }]),
    );
    await it.apply(maps);
    expect(await it.actions(maps)).toEqual({});
    await cluster().kubectl('delete', 'rolebinding', 'no-list');
    expect((await refusal(it.plan(maps)))[0]?.message).toContain('cannot be read');
  });

  test('a collection of several pages is read to its end', async () => {
    const it = new Deployment(cluster());
    const leases = Object.fromEntries(
      Array.from({ length: 520 }, (_, index) => [
        `l${index}`,
        { manifest: object('coordination.k8s.io/v1/Lease', `l${index}`) },
      ]),
    );
    await it.apply(leases);
    const idle = async () => expect(await it.actions(leases)).toEqual({});
    expect(await countRequests(cluster(), 'leases', idle)).toMatchObject({ LIST: 2 });
  });

  // This one stops the server, so it comes last.
  test('a lost server leaves in doubt only the write that was under way', async () => {
    const { plan } = await open();
    const [first, second] = [await plan('first'), await plan('second')];
    await cluster().stop();
    expect(await refusal(first.apply())).toMatchObject([{ code: 'unreachable' }]);
    expect(await second.apply()).toMatchObject({
      object: null,
      diagnostics: [{ code: 'unreachable' }],
    });
  });
}
