import type { Locate } from '../../model/diagnostic.js';
import { Call, type Expression } from '../../model/expression.js';
import { isMap, type Value } from '../../model/value.js';
import { expressionOf } from '../functions/intrinsic.js';
import type { Report } from '../report.js';
import { doubleOf, type Fragment } from '../syntax/fragment.js';
import { kindOf } from '../syntax/kind.js';

const countKeys = ['default_instances', 'min_instances', 'max_instances'] as const;

/** How many instances a node or group has in each instance of what contains it. */
export type Counts = { readonly [key in (typeof countKeys)[number]]: Expression } & {
  /** Takes one of the three keys. */
  readonly locate: Locate;
};

const unbounded = -1;
const usual = { default_instances: 1, min_instances: 0, max_instances: unbounded };
const single: Counts = { ...usual, locate: () => undefined };

export function writtenCounts(counts: Counts): Expression[] {
  return countKeys.map((key) => counts[key]);
}

export function readNodeCounts(template: Fragment, report: Report): Counts {
  const capabilities = template.get('capabilities');
  const deploy = template.get('instances').get('deploy');
  if (deploy.isSet && capabilities.isSet) {
    const message = 'A node cannot have both instances.deploy and capabilities.';
    const hint = 'Keep capabilities.scalable.properties.default_instances.';
    report.error('conflicting-counts', message, deploy.locate, hint);
  }
  if (capabilities.isSet) return readCounts(capabilities.get('scalable').get('properties'), report);
  const { number } = deploy;
  if (number === undefined) return single;
  if (number < 0) report.error('out-of-range', 'deploy cannot be negative.', deploy.locateValue);
  return { ...usual, default_instances: Math.max(0, number), locate: () => deploy.locate() };
}

export function readCounts(properties: Fragment, report: Report): Counts {
  const read = (key: keyof typeof usual): Expression => {
    const field = properties.get(key);
    const count = expressionOf(field);
    if (isMap(count)) {
      const message = `${key} must be an integer or a function, not a map.`;
      report.error('invalid-count', message, field.locate);
    }
    const isText = key === 'max_instances' && typeof count === 'string';
    return count instanceof Call || kindOf(count) === 'integer' || isText ? count : usual[key];
  };
  const counts = {
    default_instances: read('default_instances'),
    min_instances: read('min_instances'),
    max_instances: read('max_instances'),
    locate: properties.locateValue,
  };
  rangeOf(counts, (written) => (written instanceof Call ? undefined : (written as Value)), report);
  return counts;
}

/**
 * Checks the three counts against each other and gives them. `valueOf` gives
 * `undefined` for what is not known, which is then left unchecked.
 */
export function rangeOf(
  counts: Counts,
  valueOf: (written: Expression, locate: Locate) => Value | undefined,
  report: Report,
): { wanted?: number; least?: number; most?: number } {
  if (counts === single) return { wanted: 1 };
  const [wanted, least, most] = countKeys.map((key) => {
    const locate = () => counts.locate([key]);
    const value = valueOf(counts[key], locate);
    if (value === undefined) return undefined;
    const isMaximum = key === 'max_instances';
    const count = integerOf(value, counts[key] instanceof Call);
    if (isMaximum && (value === 'UNBOUNDED' || count === unbounded)) return Infinity;
    if (count !== undefined && count >= (isMaximum ? 1 : 0)) return count;
    const usage = isMaximum ? 'a positive integer or UNBOUNDED' : 'an integer of 0 or more';
    report.error('invalid-count', `${key} must be ${usage}.`, locate);
    return undefined;
  });
  const requireOrder = (low = -Infinity, high = Infinity, lowKey: string, highKey: string) => {
    if (low <= high) return;
    const locate = () => counts.locate([lowKey]);
    report.error('invalid-count', `${lowKey} cannot be greater than ${highKey}.`, locate);
  };
  requireOrder(least, wanted, 'min_instances', 'default_instances');
  requireOrder(least, most, 'min_instances', 'max_instances');
  requireOrder(wanted, most, 'default_instances', 'max_instances');
  return { wanted, least, most };
}

/** An input without a type is text when it comes from the command line. */
function integerOf(value: Value, isFromFunction: boolean): number | undefined {
  if (isFromFunction && typeof value === 'string' && /^-?\d+$/.test(value)) return Number(value);
  return kindOf(value) === 'integer' ? doubleOf(value) : undefined;
}
