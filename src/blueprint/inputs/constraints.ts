import type { Locate } from '../../model/diagnostic.js';
import { Call, isConstant, isExpressionList, isExpressionMap } from '../../model/expression.js';
import type { Expression } from '../../model/expression.js';
import { sameValue } from '../../model/equality.js';
import { formatJson } from '../../model/json.js';
import { suggest } from '../../model/suggestion.js';
import { isList, isMap, type Value } from '../../model/value.js';
import { functionNameOf } from '../functions/intrinsic.js';
import type { Report } from '../report.js';
import { doubleOf, type Fragment } from '../syntax/fragment.js';
import { requireVersion, type Checking } from '../syntax/version.js';
import { compilePattern, matchesPattern } from '../types/python-pattern.js';

export interface Constraint {
  readonly operator: string;
  readonly argument: Value;
  /** The blueprint's own explanation. */
  readonly message?: string;
}

interface Operator {
  /** Completes "in_range takes ...". */
  readonly usage: string;
  readonly accepts: (argument: Value) => boolean;
  /** Absent for the operators that query a Cloudify manager's database, which are not checked. */
  readonly holds?: (value: Expression, argument: Value) => boolean;
}

/** NaN, for which no comparison holds, when the value is no number. */
function numberIn(value: Expression | undefined): number {
  return (value !== undefined && isConstant(value) ? doubleOf(value) : undefined) ?? NaN;
}

function lengthOf(value: Expression): number {
  if (typeof value === 'string') return Array.from(value).length;
  if (isExpressionList(value)) return value.length;
  return isExpressionMap(value) ? Object.keys(value).length : NaN;
}

const isNumber = (argument: Value): boolean => doubleOf(argument) !== undefined;

function comparing(
  measure: (value: Expression) => number,
  test: (measured: number, bound: number) => boolean,
): Operator {
  return {
    usage: 'a number',
    accepts: isNumber,
    holds: (value, bound) => test(measure(value), numberIn(bound)),
  };
}

/** As in Python, 1 equals 1.0. */
function isEqual(value: Expression, other: Value): boolean {
  if (!isConstant(value)) return false;
  return (
    sameValue(value, other) ||
    (Math.abs(numberIn(value)) < 2 ** 53 && numberIn(value) === numberIn(other))
  );
}

const aText = { usage: 'a string', accepts: (argument: Value) => typeof argument === 'string' };
const aList = { usage: 'a list', accepts: isList };

const operators: ReadonlyMap<string, Operator> = new Map(
  Object.entries<Operator>({
    equal: { usage: 'a number', accepts: isNumber, holds: isEqual },
    greater_than: comparing(numberIn, (value, bound) => value > bound),
    greater_or_equal: comparing(numberIn, (value, bound) => value >= bound),
    less_than: comparing(numberIn, (value, bound) => value < bound),
    less_or_equal: comparing(numberIn, (value, bound) => value <= bound),
    length: comparing(lengthOf, (length, bound) => length === bound),
    min_length: comparing(lengthOf, (length, bound) => length >= bound),
    max_length: comparing(lengthOf, (length, bound) => length <= bound),
    in_range: {
      usage: 'a list of two numbers',
      accepts: (range) => isList(range) && range.length === 2 && range.every(isNumber),
      holds: (value, range) =>
        isList(range) &&
        numberIn(range[0]) <= numberIn(value) &&
        numberIn(value) <= numberIn(range[1]),
    },
    valid_values: {
      ...aList,
      holds: (value, choices) =>
        isList(choices) && choices.some((choice) => isEqual(value, choice)),
    },
    pattern: {
      usage: 'a regular expression',
      accepts: (pattern) => typeof pattern === 'string' && compilePattern(pattern) !== undefined,
      holds: (value, source) => {
        const pattern = typeof source === 'string' ? compilePattern(source) : undefined;
        return typeof value === 'string' && !!pattern && matchesPattern(pattern, value) === true;
      },
    },
    filter_id: aText,
    deployment_id: aText,
    labels: aList,
    tenants: aList,
    name_pattern: { usage: 'a map', accepts: isMap },
  }),
);

export function readConstraints(list: Fragment, checking: Checking): Constraint[] {
  const { report } = checking;
  return list.items().flatMap((item): Constraint[] => {
    if (!isMap(item.value)) return [];
    const keys = item.keys();
    if (keys.length > 1) requireVersion(5, 'A constraint with several keys', item, checking);
    const names = keys.filter((key) => key !== 'error_message');
    if (names.length === 0)
      report.error('unknown-constraint', 'The constraint is empty.', item.locate);
    return names.flatMap((name) => {
      const { value: argument = null, locate } = item.get(name);
      const operator = operators.get(name);
      if (!operator) {
        const hint = suggest(name, operators.keys());
        report.error('unknown-constraint', `There is no constraint "${name}".`, locate, hint);
        return [];
      }
      if (functionNameOf(argument) === undefined && !operator.accepts(argument)) {
        report.error('invalid-constraint', `${name} takes ${operator.usage}.`, locate);
        return [];
      }
      return [{ operator: name, argument, message: item.get('error_message').text }];
    });
  });
}

/** No message shows the value, which may be a secret. */
export function checkConstraints(
  value: Expression,
  constraints: readonly Constraint[],
  subject: string,
  locate: Locate | undefined,
  report: Report,
): void {
  if (constraints.length > 0 && value instanceof Call) {
    const message = `The constraints on ${subject} cannot be checked, because it is a function.`;
    const hint = 'Give a plain value, or remove the constraints.';
    report.error('function-with-constraints', message, locate, hint);
    return;
  }
  for (const { operator, argument, message } of constraints) {
    if (operators.get(operator)?.holds?.(value, argument) ?? true) continue;
    const broken = `The constraint ${operator}: ${formatJson(argument)} does not hold for ${subject}.`;
    report.error('constraint-violated', broken, locate, message);
  }
}
