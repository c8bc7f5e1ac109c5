import type { SurveyedResource } from '../../model/survey.js';
import type { Remark } from '../analyzer.js';

/** A remark that may be about several addresses, the likeliest first, or about none. */
export interface Objection extends Omit<Remark, 'address'> {
  readonly addresses: readonly string[];
}

/**
 * Gives each objection its address. A late call is heard only about the resources in its focus, so
 * an objection that the first call did not raise, and that names nothing, is laid on those.
 */
export class Attribution {
  readonly #settled = new Set<string>();

  remarksOf(objections: readonly Objection[], focus?: readonly SurveyedResource[]): Remark[] {
    const focused = new Set(focus?.map(({ address }) => address));
    const distinct = new Map(objections.map((objection) => [JSON.stringify(objection), objection]));
    return [...distinct].flatMap(([key, { addresses, ...rest }]) => {
      if (!focus) this.#settled.add(key);
      const owners = this.#settled.has(key) ? [] : ownersOf(addresses, focused);
      // Advice is given once, but a denial has to stop every later step that may have caused it.
      const isAdvice = rest.level === 'advisory' && owners.length > 0;
      if (isAdvice) this.#settled.add(key);
      if (owners.length === 0) return [{ ...rest, address: addresses[0] ?? '' }];
      return (isAdvice ? owners.slice(0, 1) : owners).map((address) => ({ ...rest, address }));
    });
  }
}

function ownersOf(addresses: readonly string[], focused: ReadonlySet<string>): string[] {
  return addresses.length === 0 ? [...focused] : addresses.filter((it) => focused.has(it));
}
