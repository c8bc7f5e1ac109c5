import type { ResourceObject } from '../../model/driver.js';
import { sameValue } from '../../model/equality.js';
import { brokenLink, linkOf } from '../../model/script-program.js';
import { isKnown } from '../../model/secret.js';
import { mapMembers, mapOf, member, unknown, type ValueMap } from '../../model/value.js';
import { membersAt } from './fields.js';
import { phases } from './lifecycle.js';
import { propertiesOf } from './object.js';

/** The targets that `prior` is linked to and `inputs` is not, or only once they are made anew. */
export function lostLinks(prior: ValueMap, inputs: ValueMap): Set<string> {
  const wanted = membersAt(inputs, 'links');
  const lost = Object.entries(membersAt(prior, 'links')).filter(([target, id]) => {
    const next = member(wanted, target);
    return next === undefined || !isKnown(next) || !sameValue(id, next);
  });
  return new Set(lost.map(([target]) => target));
}

export function isOfLinks(key: string, targets: ReadonlySet<string>): boolean {
  const target = linkOf(key);
  return target !== undefined && targets.has(target);
}

/** Inputs with no trace of these links. */
export function withoutLinks(inputs: ValueMap, targets: ReadonlySet<string>): ValueMap {
  if (targets.size === 0) return inputs;
  const stripped = phases.map(
    (phase) => [phase, without(inputs, phase, (key) => isOfLinks(key, targets))] as const,
  );
  const links = without(inputs, 'links', (target) => targets.has(target));
  return { ...inputs, ...mapOf(stripped), links };
}

/**
 * Inputs while links are being undone: without the operations that are `done`, and with the links
 * that have been `touched` matching no target, so that one that is declared again is made again.
 */
export function partlyUnlinked(
  inputs: ValueMap,
  done: readonly string[],
  touched: readonly string[],
): ValueMap {
  const broken = touched.flatMap((key) => linkOf(key) ?? []).map((it) => [it, brokenLink] as const);
  const finished = new Set(done);
  return {
    ...inputs,
    uninstall: without(inputs, 'uninstall', (key) => finished.has(key)),
    links: { ...membersAt(inputs, 'links'), ...mapOf(broken) },
  };
}

const writtenByLinks = 'written_by_links';

/** The memo once a relationship's operation has changed runtime properties from `before` to `after`. */
export function noteLinkWrites(memo: ValueMap, before: ValueMap, after: ValueMap): ValueMap {
  const written = Object.keys({ ...before, ...after })
    .filter((key) => !sameValue(member(before, key) ?? null, member(after, key) ?? null))
    .map((key) => [key, true] as const);
  if (written.length === 0) return memo;
  return { ...memo, [writtenByLinks]: { ...membersAt(memo, writtenByLinks), ...mapOf(written) } };
}

/**
 * The runtime properties to expect when only relationships' operations run. What those have never
 * written is taken to stay, or scaling a node would reinstall all that reads its load balancer.
 */
export function whileRelinked(object: ResourceObject): ValueMap {
  const inDoubt = mapMembers(membersAt(object.memo, writtenByLinks), () => unknown);
  return { ...propertiesOf(object), ...inDoubt };
}

function without(inputs: ValueMap, name: string, isDropped: (key: string) => boolean): ValueMap {
  return mapOf(Object.entries(membersAt(inputs, name)).filter(([key]) => !isDropped(key)));
}
