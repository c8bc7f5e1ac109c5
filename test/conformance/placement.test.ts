import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { placing } from '../support/placement.js';
import { hasShared, sayIfAbsent, sharedFolder } from '../support/shared.js';

interface Case {
  readonly name: string;
  readonly source: string;
  readonly fleet: readonly { provider: string; name: string; labels: string[] }[];
  readonly intent: object;
  readonly expected: { error?: string; mandatory?: string[]; optionalGroups?: string[][] };
  readonly emcoFinal?: readonly string[] | null;
}

const folder = join(sharedFolder, 'conformance', 'placement');
const read = (path: string): string => readFileSync(join(folder, path), 'utf8');
const cases = hasShared ? (JSON.parse(read('cases.json')) as { cases: Case[] }).cases : [];
const examples = hasShared ? readdirSync(join(folder, 'examples')) : [];
sayIfAbsent('the placement cases');

const idsOf = (clusters: Iterable<{ id: string }> = []): string[] =>
  [...clusters].map(({ id }) => id).toSorted();

/** EMCO's outcome, except that a required cluster is placed once and satisfies its groups. */
function expectedClusters({ expected, emcoFinal }: Case): string[] {
  const { mandatory = [], optionalGroups = [] } = expected;
  const satisfied = optionalGroups.filter((group) => group.some((id) => mandatory.includes(id)));
  const picks = (emcoFinal ?? []).filter((id) => !satisfied.flat().includes(id));
  return [...new Set([...mandatory, ...picks])].toSorted();
}

/** EMCO passes over a group that nothing satisfies. */
function expectedError({ expected }: Case): string | undefined {
  const hasEmptyGroup = expected.optionalGroups?.some(({ length }) => length === 0);
  return expected.error ?? (hasEmptyGroup ? 'unsatisfied-group' : undefined);
}

describe.skipIf(!hasShared).each([
  ['under spec', (intent: object) => ({ 'app-name': 'app', ...intent })],
  ['under spec.intent', (intent: object) => ({ 'app-name': 'app', intent })],
])('with the terms %s', (_spelling, specOf) => {
  const resolve = ({ fleet, intent }: Case) =>
    placing({ clusters: fleet }, { spec: specOf(intent) });

  it.each(cases.filter(expectedError))('refuses: $name', (sample) => {
    expect(resolve(sample).errors[0]?.code).toBe(expectedError(sample));
  });

  it.each(cases.filter((it) => !expectedError(it)))('places: $name', (sample) => {
    const { errors, resolution } = resolve(sample);
    const [resolved] = resolution.apps;
    const { mandatory = [], optionalGroups = [] } = sample.expected;
    expect(errors).toEqual([]);
    expect(idsOf(resolved?.required.keys())).toEqual(mandatory.toSorted());
    expect(resolved?.groups.map(idsOf)).toEqual(optionalGroups.map((it) => it.toSorted()));
    expect(idsOf(resolved?.app.clusters)).toEqual(expectedClusters(sample));
  });
});

/** A fleet with a cluster for each provider and each name or label that a text mentions. */
function fleetFor(text: string) {
  const mentioned = (key: RegExp): string[] => [
    ...new Set([...text.matchAll(key)].map(([, value = '']) => value)),
  ];
  const providers = mentioned(/(?:provider-name|clusterProvider)"?: "?([\w-]+)/g);
  const names = mentioned(/(?:cluster-name|cluster-label-name|clusterLabel)"?: "?([\w-]+)/g);
  const clusters = providers.flatMap((provider) =>
    names.map((name) => ({ provider, name, labels: [name], context: provider + name })),
  );
  return { clusters };
}

describe.skipIf(!hasShared)('the example', () => {
  const withCases = examples.filter((file) => cases.some((it) => it.source === `examples/${file}`));
  const partnerOf = (file: string): string => file.replace(/-intents\.yaml$/, '-fleet.yaml');
  const others = examples.filter(
    (file) => !withCases.some((it) => [it, partnerOf(it)].includes(file)),
  );
  const isBare = (file: string): boolean => /^intent:/m.test(read(`examples/${file}`));

  it.each(withCases)('%s gives the fleet and the placements of its cases', (file) => {
    const fleet = partnerOf(file) === file ? undefined : read(`examples/${partnerOf(file)}`);
    const { errors, codes, apps, resolution } = placing(fleet, read(`examples/${file}`));
    const own = cases.filter(({ source }) => source === `examples/${file}`);
    expect(errors).toEqual([]);
    expect(codes).toContain('unused-documents');
    expect(resolution.fleet.clusters).toMatchObject(own[0]?.fleet ?? []);
    expect(new Map(apps.map((app) => [`${file}: ${app.name}`, idsOf(app.clusters)]))).toEqual(
      new Map(own.map((sample) => [sample.name, expectedClusters(sample)])),
    );
  });

  it.each(others.filter((file) => !isBare(file)))('%s places its apps on a fleet', (file) => {
    const text = read(`examples/${file}`);
    const { errors, apps } = placing(fleetFor(text), text);
    expect(errors).toEqual([]);
    expect(apps.map(({ standIns }) => standIns.length)).toEqual(
      text.match(/anyOf"?:/g)?.map(() => 1),
    );
  });

  it.each(others.filter(isBare))('%s lacks only the names of its apps', (file) => {
    const text = read(`examples/${file}`);
    const bare = text.match(/^intent:/gm) ?? [];
    expect(placing(fleetFor(text), text).codes).toEqual(bare.map(() => 'missing-app'));
    const named = text.replace(/^intent:/gm, (key, offset) => `app-name: app${offset}\n${key}`);
    const { diagnostics, apps } = placing(fleetFor(text), named);
    expect([diagnostics, apps.length]).toEqual([[], bare.length]);
  });
});
