import type { Planned, PlanRequest, ResourceObject, Subject } from '../../../model/driver.js';
import { sameValue } from '../../../model/equality.js';
import {
  formatPath,
  startsWithPath,
  valueAt,
  withValueAt,
  type Path,
} from '../../../model/path.js';
import { isKnown } from '../../../model/secret.js';
import { mapMembers, unknown, Unknown, type Value, type ValueMap } from '../../../model/value.js';
import type { DryRuns } from './dry-runs.js';
import { listAt, plainAt, textAt } from './fields.js';
import { ignoredFields, standingInputs, withFieldsOf } from './ignored-fields.js';
import { mustWait, placedManifest } from './inputs.js';
import { groupKindOf, groupOf } from './object-name.js';
import { isLeftAlone, isPreexisting, liveValue, notesOf, recordOf, storedValue } from './record.js';

const setAtEachWrite: readonly Path[] = [
  ['metadata', 'resourceVersion'],
  ['metadata', 'generation'],
  ['status'],
];

export async function planUpdate(
  dryRuns: DryRuns,
  subject: Subject,
  prior: ResourceObject,
  request: PlanRequest,
): Promise<Planned> {
  const inputs = standingInputs(request.inputs, prior.inputs, request.ignoreChanges);
  const ignored = ignoredFields(inputs, request.ignoreChanges);
  const [stored, notes] = [storedValue(prior), notesOf(prior)];
  const seen = plainAt(stored.manifest);
  const isNamespaced = textAt(seen, 'metadata', 'namespace') !== undefined;
  const wanted = placedManifest(inputs, isNamespaced);

  const changed = (
    manifest: Value,
    object: Value,
    replacePaths: readonly Path[] = [],
  ): Planned => ({
    object: recordOf(
      inputs,
      { ...stored, manifest, object },
      { ...notes, isAwaited: mustWait(inputs) },
    ),
    replacePaths,
  });
  const unchanged = (kept: ValueMap): Planned => {
    const object = notes.isAwaited && mustWait(inputs) ? unknown : stored.object;
    // With no change, these inputs are stored as they are.
    const known = mapMembers(kept, (it, key) => (isKnown(it) ? it : (prior.inputs[key] ?? null)));
    return { object: recordOf(known, { ...stored, object }, notes), replacePaths: [] };
  };

  const renamed = renamedBy(wanted, seen);
  if (renamed.length > 0) return changed(wanted, unknown, renamed);
  if (isLeftAlone(prior, inputs)) {
    return unchanged({ ...inputs, manifest: prior.inputs['manifest'] ?? null });
  }
  const isSettled =
    !isLeftAlone(prior) &&
    notes.drifted.every((path) => ignored.some((start) => startsWithPath(path, start))) &&
    sameValue(wanted, placedManifest(prior.inputs, isNamespaced));
  if (isSettled) return unchanged(inputs);

  const { manager } = notes;
  const outcome = isKnown(inputs)
    ? await dryRuns.ask(subject, { inputs, prior, ignored, manager })
    : undefined;
  if (outcome?.kind === 'immutable') {
    const paths = outcome.diagnostics.map(({ path = [] }) => [formatPath(path), path] as const);
    return changed(wanted, unknown, [...new Map(paths).values()]);
  }
  const foreseen =
    outcome?.kind === 'accepted'
      ? liveValue(inputs, outcome.live, isPreexisting(prior), manager)
      : { manifest: wanted, object: unknown };
  const manifest = withFieldsOf(foreseen.manifest, seen, ignored);
  if (sameValue(manifest, seen)) return unchanged(inputs);
  return changed(manifest, withUnknowns(foreseen.object, stored.object));
}

/** The parts of its name that differ, or may. */
function renamedBy(wanted: Value, seen: Value): Path[] {
  const parts: Path[] = [['apiVersion'], ['kind'], ['metadata', 'namespace'], ['metadata', 'name']];
  const partOf = (manifest: Value, path: Path): string | undefined => {
    const text = textAt(manifest, ...path);
    return path[0] === 'apiVersion' ? groupOf(text ?? '') : text;
  };
  return parts
    .filter(
      (path) =>
        valueAt(wanted, path) instanceof Unknown || partOf(wanted, path) !== partOf(seen, path),
    )
    .map((path) => ['manifest', ...path]);
}

/** A dry run's object without what the real one will have otherwise, such as a new node port. */
function withUnknowns(object: Value, before: Value): Value {
  if (object instanceof Unknown) return object;
  const portsOf = (service: Value): readonly Value[] =>
    groupKindOf(service) === 'Service' ? listAt(service, 'spec', 'ports') : [];
  const held = new Set(portsOf(before).map((port) => plainAt(port, 'nodePort')));
  const allocated = portsOf(object).flatMap((port, index) =>
    held.has(plainAt(port, 'nodePort')) ? [] : [['spec', 'ports', index, 'nodePort']],
  );
  return [...setAtEachWrite, ...allocated]
    .filter((path) => valueAt(object, path) !== undefined)
    .reduce<Value>((result, path) => withValueAt(result, path, unknown), object);
}
