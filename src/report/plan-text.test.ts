import { expect, it } from 'vitest';
import { changeOf, deployment, edges, placedAt, textOf } from '../../test/support/plans.js';
import { conceal } from '../model/secret.js';
import type { Value } from '../model/value.js';

const upgrade = (cluster: string, from: Value = 'nginx:1.4', to: Value = 'nginx:1.5') =>
  changeOf(placedAt(cluster), 'update', deployment(from, cluster), deployment(to, cluster));

it('folds equal changes, and gives a cluster that differs its own block', () => {
  const changes = [...edges(38).map((it) => upgrade(it)), upgrade('p+old', 'nginx:1.3')];
  expect(textOf({ changes, waves: [edges(1), edges(39).slice(1)] })).toMatchInlineSnapshot(`
    "~ update web: image 1.4 -> 1.5 on 38 clusters
        kubernetes_manifest.web["*"] on p+edge-1, p+edge-2, p+edge-3, p+edge-4, p+edge-5, p+edge-6, p+edge-7, p+edge-8 and 30 more
        ~ manifest.spec.containers[0].image: "nginx:1.4" -> "nginx:1.5"

    ~ update kubernetes_manifest.web["p+old"]
        ~ manifest.spec.containers[0].image: "nginx:1.3" -> "nginx:1.5"

    Waves:
      1. 1 cluster: p+edge-1
      2. 38 clusters: p+edge-2, p+edge-3, p+edge-4, p+edge-5, p+edge-6 and 33 more

    Plan: 0 to create, 39 to update, 0 to replace, 0 to delete.
    "
  `);
});

it('shows neither side of a secret in a headline', () => {
  const changes = edges(2).map((it) => upgrade(it, 'app:hunter1', conceal('app:hunter2')));
  expect(textOf({ changes })).not.toContain('hunter');
});

it('folds replacements whose reasons name a neighbour on each cluster', () => {
  const changes = edges(2).map((cluster) => ({
    ...changeOf(placedAt(cluster, 'null_resource'), 'replace', { a: 1, b: 1 }, { a: 2, b: 2 }),
    reason: { kind: 'replaced-with' as const, address: `host.vm["${cluster}/0"]` },
  }));
  expect(textOf({ changes })).toMatchInlineSnapshot(`
    "-/+ replace null_resource.web["*"] on 2 clusters (host.vm["*/0"] is replaced)
        on p+edge-1, p+edge-2
        ~ a: 1 -> 2
        ~ b: 1 -> 2

    Plan: 0 to create, 0 to update, 2 to replace, 0 to delete.
    "
  `);
});

it('says which objects exist already, are deleted and are left in place', () => {
  const value = deployment('nginx', 'a');
  const changes = [
    changeOf(placedAt('p+a'), 'create', null, { ...value, preexisting: true }),
    changeOf(placedAt('p+b'), 'delete', value, null),
    changeOf(placedAt('p+c'), 'forget', { ...value, preexisting: true }, null),
    changeOf(placedAt('p+d'), 'update', value, deployment('nginx', 'b')),
  ];
  expect(textOf({ changes })).toMatchInlineSnapshot(`
    "+ create kubernetes_manifest.web["p+a"]
        exists already, and will never be deleted
        manifest: {
          kind: "Deployment"
          metadata: {name: "web", namespace: "shop"}
          spec: {containers: [{image: "nginx"}]}
        }

    - delete kubernetes_manifest.web["p+b"]
        Deployment shop/web

    = leave kubernetes_manifest.web["p+c"] (left in place, because it existed before)
        Deployment shop/web

    ~ update kubernetes_manifest.web["p+d"]
        its manifest stays the same

    Plan: 1 to create, 1 to update, 0 to replace, 1 to delete, 1 to leave in place.
    "
  `);
});

it("nests a release's objects under it", () => {
  const changes = edges(2).map((cluster) => {
    const release = (tag: string) => ({ values: { tag }, status: tag, live: tag, objects: tag });
    const object = (image: string) => ({ manifest: deployment(image, '').manifest });
    const address = placedAt(cluster);
    return {
      ...changeOf(placedAt(cluster, 'helm_release'), 'update', release('1.4'), release('1.5')),
      children: [
        { address, action: 'update', before: object('nginx:1.4'), after: object('nginx:1.5') },
        { address, action: 'no-op', before: object('same'), after: object('same') },
        {
          address,
          action: 'delete',
          before: { manifest: { kind: 'Job', metadata: { name: 'once' } } },
          after: null,
        },
      ] as const,
    };
  });
  expect(textOf({ changes })).toMatchInlineSnapshot(`
    "~ update web: tag 1.4 -> 1.5 on 2 clusters
        helm_release.web["*"] on p+edge-1, p+edge-2
        ~ values.tag: "1.4" -> "1.5"
        ~ update Deployment shop/web
            ~ manifest.spec.containers[0].image: "nginx:1.4" -> "nginx:1.5"
        - delete Job once

    Plan: 0 to create, 2 to update, 0 to replace, 0 to delete.
    "
  `);
});

const deferred = ['a', 'b', 'c', 'd', 'e'].map((node) => ({
  address: `kubernetes_manifest.${node}["p+far"]`,
  reason: 'it does not answer',
  cluster: 'p+far',
}));

it('folds drift and what could not be checked', () => {
  const drifted = (cluster: string, after: ReturnType<typeof deployment> | null) => ({
    address: placedAt(cluster),
    driver: 'kubernetes',
    before: deployment('nginx:1.4', cluster),
    after,
  });
  const drift = [
    ...edges(2).map((it) => drifted(it, deployment('nginx:1.5', it))),
    ...['p+x', 'p+y'].map((it) => drifted(it, null)),
    drifted('p+z', deployment('nginx:1.4', 'another')),
  ];
  expect(textOf({ goal: 'inspect', drift, deferred })).toMatchInlineSnapshot(`
    "Changed outside topoplan:
      kubernetes_manifest.web["*"] on 2 clusters
        on p+edge-1, p+edge-2
        ~ manifest.spec.containers[0].image: "nginx:1.4" -> "nginx:1.5"
      kubernetes_manifest.web["*"] is gone on 2 clusters
        on p+x, p+y
      kubernetes_manifest.web["p+z"]
        ~ uid: "p+z" -> "another"

    Not checked:
      5 resources on p+far: it does not answer
        kubernetes_manifest.a["p+far"], kubernetes_manifest.b["p+far"], kubernetes_manifest.c["p+far"] and 2 more

    Drift in 5 resources; 5 resources could not be checked.
    "
  `);
});

it('does not call a plan clean when something is deferred', () => {
  expect(textOf({ deferred })).toMatch(/0 to delete, 5 deferred\.\n$/);
  expect(textOf({ goal: 'inspect', deferred })).toMatch(
    /\n5 resources could not be checked; the rest has not drifted\.\n$/,
  );
});
