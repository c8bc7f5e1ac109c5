import type { Locate } from '../model/diagnostic.js';
import {
  Call,
  isConstant,
  isExpressionList,
  isExpressionMap,
  Reference,
  referencesOf,
  type Expression,
} from '../model/expression.js';
import { childAt, valueAt, type Path } from '../model/path.js';
import type { Written } from '../model/survey.js';
import { isKnown } from '../model/secret.js';

/** What a resource's inputs tell of its value. `defaulted` are the inputs that keep their defaults. */
export function writtenIn(
  inputs: Expression,
  locate: Locate | undefined,
  defaulted: ReadonlySet<string>,
): Written {
  /** What stands at a path, with the path as the blueprint has it. It ends early at a function. */
  const follow = (path: Path): { found: Expression | undefined; written: Path } => {
    let found: Expression | undefined = opened(inputs, defaulted);
    const written: (string | number)[] = [];
    for (const [index, wanted] of path.entries()) {
      if (found === undefined || found instanceof Call || found instanceof Reference) break;
      // A block that holds one item may be written as a map.
      if (wanted === 0 && isExpressionMap(found)) continue;
      const step = isStringData(found, wanted, path[index + 1]) ? 'stringData' : wanted;
      const child = childOf(found, step);
      written.push(step);
      found = child === undefined ? child : opened(child, defaulted);
    }
    return { found, written };
  };
  return {
    isLiteral(path) {
      const { found } = follow(path);
      return found !== undefined && isConstant(found) && isKnown(found);
    },
    sourcesOf: (path) => [
      ...new Set(referencesOf(follow(path).found ?? null).map((it) => it.address)),
    ],
    locate: (path) => locate?.(path.length === 0 ? undefined : follow(path).written),
  };
}

/** A Kubernetes Secret's `stringData` is planned as `data`. */
function isStringData(
  parent: Expression,
  step: Path[number],
  key: Path[number] | undefined,
): boolean {
  const plain = step === 'data' ? childOf(parent, 'stringData') : undefined;
  return (
    plain !== undefined &&
    key !== undefined &&
    (plain instanceof Call || childOf(plain, key) !== undefined)
  );
}

function childOf(parent: Expression, step: string | number): Expression | undefined {
  if (isExpressionList(parent) || isExpressionMap(parent)) return childAt<Expression>(parent, step);
  return isConstant(parent) ? valueAt(parent, [step]) : undefined;
}

/** An input's default is typed into the blueprint as much as a property is. */
function opened(expression: Expression, defaulted: ReadonlySet<string>): Expression {
  if (!(expression instanceof Call)) return expression;
  const [first = null, second = null] = expression.args;
  if (expression.name === 'conceal') return opened(first, defaulted);
  const isDefault =
    expression.name === 'input' && typeof first === 'string' && defaulted.has(first);
  return isDefault ? opened(second, defaulted) : expression;
}
