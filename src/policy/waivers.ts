import { prefixOf, splitAddress } from '../formats/foreign/addresses.js';
import { warning, type Diagnostic } from '../model/diagnostic.js';
import { failureRule, type Finding } from '../model/finding.js';
import type { Waiver } from '../model/policy.js';
import type { SurveyedResource } from '../model/survey.js';
import { matches } from './pattern.js';

/** Excuses findings, and remembers which waivers have been of use. */
export class Waivers {
  readonly #all: readonly Waiver[];
  readonly #current: readonly Waiver[];
  readonly #used = new Set<Waiver>();

  /** `today` is a date such as `2027-06-30`. */
  constructor(waivers: readonly Waiver[], today: string) {
    this.#all = waivers;
    this.#current = waivers.filter(({ until }) => until === null || until >= today);
  }

  apply(finding: Finding, resource: SurveyedResource | undefined): Finding {
    if (finding.rule === failureRule || this.#current.length === 0) return finding;
    const rules = [`${finding.analyzer}/${finding.rule}`, finding.rule];
    const addresses = namesOf(finding.address, resource);
    const fitting = this.#current.filter(
      ({ rule, address }) =>
        rules.some((it) => matches(rule, it)) && addresses.some((it) => matches(address, it)),
    );
    for (const waiver of fitting) this.#used.add(waiver);
    const [first] = fitting;
    if (!first) return finding;
    const { reason, until } = first;
    return { ...finding, waiver: { reason, ...(until !== null && { until }) } };
  }

  get expired(): Diagnostic[] {
    return this.#all
      .filter((waiver) => !this.#current.includes(waiver))
      .map((it) =>
        warning('expired-waiver', `${describe(it)} expired on ${it.until}.`, it.location),
      );
  }

  get unused(): Diagnostic[] {
    return this.#current
      .filter((waiver) => !this.#used.has(waiver))
      .map((it) =>
        warning('unused-waiver', `${describe(it)} is unused: it matches no finding.`, it.location),
      );
  }
}

/** As elsewhere, an address without its key, or a node's or module's name, stands for all of its resources. */
function namesOf(address: string, resource: SurveyedResource | undefined): string[] {
  if (!resource || resource.pulumi) return [address];
  const declaration = `${resource.mode === 'data' ? 'data.' : ''}${resource.type}.${resource.name}`;
  const { modules } = splitAddress(address);
  if (!address.startsWith(prefixOf(modules) + declaration)) return [address];
  const spellings = [modules, modules.map(({ name }) => ({ name, key: '' }))];
  const names = spellings.flatMap((steps) => [
    prefixOf(steps) + declaration,
    prefixOf(steps) + resource.name,
    ...steps.flatMap(({ name, key }, depth) => {
      const outer = prefixOf(steps.slice(0, depth));
      return [`${outer}module.${name}${key}`, outer + name + key];
    }),
  ]);
  return [address, ...names];
}

function describe({ rule, address }: Waiver): string {
  return `The waiver of ${rule} for ${address}`;
}
