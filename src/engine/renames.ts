import { formatAddress, formatNode, slotOf, type ResourceAddress } from '../model/address.js';
import { warning } from '../model/diagnostic.js';
import { canonicalText } from '../model/equality.js';
import { appendTo } from '../model/graph.js';
import type { Plan } from '../model/plan.js';
import type { Desired } from '../model/resource.js';
import { isKnown, isNull, reveal } from '../model/secret.js';
import { objectKey } from '../model/state.js';
import { isList, isMap, type Value, type ValueMap } from '../model/value.js';
import { about, driverOf, type Run } from './run.js';

/** A resource's inputs as the text of each leaf by its path, or null where that is not known. */
interface Profile {
  readonly address: ResourceAddress;
  readonly leaves: ReadonlyMap<string, string | null>;
}

/** The share of their inputs in which two resources must agree. */
const alike = 2 / 3;
/** How many deletions a creation is held against, which keeps the cost linear. */
const mostCandidates = 8;

/** Warns where a node that goes and one that comes look like one node under two names. */
export function warnOfRenames(run: Run, desired: Desired, plan: Plan): void {
  // Objects that go by name are followed to their new address without being told.
  const changes = plan.changes.filter(({ driver }) => !driverOf(run, driver).naming);
  const deleted = changes.filter((it) => it.action === 'delete' && !it.prior?.deposed);
  const created = changes.filter(({ action }) => action === 'create');
  if (deleted.length === 0 || created.length === 0) return;

  const declared = new Set(
    [...desired.resources.values()].map((it) => formatNode(it.address.instance)),
  );
  const stored = new Set(plan.prior.map(({ address }) => formatNode(address.instance)));
  const keys = new Set(deleted.map(({ prior }) => prior?.key));
  const index = new Map<string, Profile[]>();
  for (const resource of plan.prior) {
    if (!keys.has(objectKey(resource)) || declared.has(formatNode(resource.address.instance)))
      continue;
    const profile = profileOf(resource.address, resource.object.inputs);
    for (const term of termsOf(profile)) appendTo(index, term, profile);
  }

  const paired = new Set<string>();
  for (const { address, planned } of created) {
    const node = formatNode(address.instance);
    if (!planned || stored.has(node) || paired.has(node)) continue;
    const old = closest(profileOf(address, planned.inputs), index, paired)?.address;
    if (!old) continue;
    paired.add(node).add(formatNode(old.instance));
    const message = `It would be created, and ${formatAddress(old)}, which looks like it, deleted.`;
    const hint = `If the node was renamed, add to "${address.instance.node}": lifecycle: { renamed_from: ${yamlText(old.instance.node)} }`;
    const owner = desired.resources.get(formatAddress(address)) ?? { address };
    const diagnostic = about(owner, warning('possible-rename', message, { hint }));
    run.emit({ kind: 'diagnostic', diagnostic });
  }
}

/** Looks among those that share its rarest inputs. */
function closest(
  profile: Profile,
  index: ReadonlyMap<string, Profile[]>,
  paired: ReadonlySet<string>,
): Profile | undefined {
  const isPaired = (it?: Profile): boolean => !!it && paired.has(formatNode(it.address.instance));
  const lists = termsOf(profile).map((term) => index.get(term) ?? []);
  for (const list of lists) while (isPaired(list.at(-1))) list.pop();
  const [best] = lists
    .toSorted((a, b) => a.length - b.length)
    .flatMap((list) => list.slice(-mostCandidates))
    .filter((candidate) => !isPaired(candidate))
    .slice(0, mostCandidates)
    .map((candidate) => ({ candidate, share: agreement(profile, candidate) }))
    .toSorted((a, b) => b.share - a.share);
  return best && best.share >= alike ? best.candidate : undefined;
}

function agreement({ leaves: fresh }: Profile, { leaves: old }: Profile): number {
  const paths = [...new Set([...fresh.keys(), ...old.keys()])];
  const known = paths.filter((path) => fresh.get(path) !== null);
  const same = known.filter((path) => fresh.get(path) === old.get(path));
  return known.length === 0 ? 1 : same.length / known.length;
}

/** Each starts with all that `renamed_from` keeps of an address. */
function termsOf({ address, leaves }: Profile): string[] {
  const slot = slotOf(address, { ...address.instance, node: '' });
  return [slot, ...[...leaves].map(([path, text]) => `${slot}${path}=${text}`)];
}

function profileOf(address: ResourceAddress, inputs: ValueMap): Profile {
  const leaves = new Map<string, string | null>();
  const visit = (value: Value, path: string): void => {
    if (isMap(value) || isList(value)) {
      for (const [key, child] of Object.entries(value)) visit(child, `${path}/${key}`);
    } else if (!isNull(value)) leaves.set(path, isKnown(value) ? canonicalText(value) : null);
  };
  visit(reveal(inputs).value, '');
  return { address, leaves };
}

function yamlText(name: string): string {
  const isPlain = /^[a-z_][\w.-]*$/i.test(name) && !/^(true|false|null|yes|no|on|off)$/i.test(name);
  return isPlain ? name : JSON.stringify(name);
}
