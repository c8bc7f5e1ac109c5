import { Call, isExpressionList, isExpressionMap } from '../../model/expression.js';
import type { Expression } from '../../model/expression.js';
import { childAt, formatPath, type Path } from '../../model/path.js';
import { suggest } from '../../model/suggestion.js';
import type { Node } from '../blueprint.js';
import type { Report } from '../report.js';
import { qualify } from '../syntax/fragment.js';
import { requireVersion, type Checking } from '../syntax/version.js';
import { intrinsicsOf, isStep, stepOf, type Intrinsic } from './intrinsic.js';
import { signatures } from './signatures.js';

/** The nodes that `SELF`, `SOURCE` and `TARGET` stand for in one place. */
export interface Roles {
  readonly SELF?: string;
  readonly SOURCE?: string;
  readonly TARGET?: string;
}

/** What a function may refer to. */
export interface Declared extends Checking {
  readonly inputs: ReadonlyMap<string, unknown>;
  readonly nodes: ReadonlyMap<string, Pick<Node, 'name' | 'properties' | 'isOpen'>>;
  /** Is told how many values were looked at, and may throw. */
  readonly count: (values: number) => void;
}

export const attributeFunctions: ReadonlySet<string> = new Set([
  'get_attribute',
  'get_attributes_list',
  'get_attributes_dict',
]);

/** Checks each function in an expression, as far as can be done without inputs. */
export function checkFunctions(expression: Expression, roles: Roles, declared: Declared): void {
  for (const call of intrinsicsOf(expression, declared.count)) {
    if (!checkArguments(call, declared.report)) continue;
    const { since = 0 } = signatures.get(call.name) ?? {};
    requireVersion(since, call.name, call.fragment, declared);

    const [first, ...path] = call.args.map(stepOf);
    if (!isStep(first)) continue;
    if (call.name === 'get_input') inputNamed(String(first), call, declared);
    if (call.name !== 'get_property' && !attributeFunctions.has(call.name)) continue;
    const node = nodeNamed(String(first), call, roles, declared);
    if (node && call.name === 'get_property' && path.every(isStep)) {
      const found = followProperty(node.properties, path);
      // An open node's properties are known too, but one of a broken type may lack its defaults.
      const isExcused = node.isOpen && declared.report.hasErrors;
      if (isDeadEnd(found) && !isExcused)
        reportDeadEnd(call, node.name, path, found, declared.report);
    }
  }
}

export function checkArguments(call: Intrinsic, report: Report): boolean {
  const signature = signatures.get(call.name);
  if (!signature?.accepts(call.argument)) {
    report.error('invalid-argument', `${call.name} takes ${signature?.usage}.`, call.locate);
    return false;
  }
  if (call.name !== 'get_attributes_dict') return true;
  const keys = attributePathsOf(call.args.slice(1))
    .filter((path) => path.every(isStep))
    .map((path) => path.join('.'));
  if (new Set(keys).size === keys.length) return true;
  report.error('invalid-argument', `${call.name} is given one attribute twice.`, call.locate);
  return false;
}

/** The arguments of `get_attributes_dict` that follow the node. */
export function attributePathsOf(args: readonly Expression[]): Expression[][] {
  return args.map((path) => (isExpressionList(path) ? path : [path]).map(stepOf));
}

/** The full name of an input, if there is one of that name. */
export function inputNamed(
  written: string,
  call: Intrinsic,
  { inputs, report }: Pick<Declared, 'inputs' | 'report'>,
): string | undefined {
  const name = qualify(written, call.fragment.source);
  if (inputs.has(name)) return name;
  const hint = () => suggest(name, inputs.keys()) ?? 'Declare it under "inputs".';
  report.error('unknown-input', `There is no input "${name}".`, call.locate, hint);
  return undefined;
}

export function nodeNamed<T>(
  written: string,
  call: Intrinsic,
  roles: Roles,
  { nodes, report }: { readonly nodes: ReadonlyMap<string, T>; readonly report: Report },
): T | undefined {
  if (written === 'SELF' || written === 'SOURCE' || written === 'TARGET') {
    const name = roles[written];
    if (name !== undefined) return nodes.get(name);
    const place = written === 'SELF' ? "a node's properties and operations" : 'a relationship';
    const others = Object.keys(roles).join(', ');
    const hint = others === '' ? 'Name the node.' : `Use ${others} or a node's name.`;
    report.error('invalid-role', `${written} has a meaning only in ${place}.`, call.locate, hint);
    return undefined;
  }
  const name = nodeNameIn(call, written);
  const node = nodes.get(name);
  if (node !== undefined) return node;
  const hint = () => suggest(name, [...Object.keys(roles), ...nodes.keys()]);
  report.error('unknown-node', `There is no node "${name}".`, call.locate, hint);
  return undefined;
}

/** Cloudify adds no namespace in `get_attributes_list` and `get_attributes_dict`. */
export function nodeNameIn(call: Intrinsic, written: string): string {
  return call.name.startsWith('get_attributes_') ? written : qualify(written, call.fragment.source);
}

export interface Followed {
  readonly part: Expression;
  /** The steps that were not taken. */
  readonly rest: Path;
}

/** Goes along a path until it ends, meets a function, or leads nowhere. */
export function followProperty(properties: Expression, path: Path): Followed {
  let part = properties;
  for (const [index, step] of path.entries()) {
    const child: Expression | undefined =
      isExpressionList(part) || isExpressionMap(part) ? childAt<Expression>(part, step) : undefined;
    if (child === undefined) return { part, rest: path.slice(index) };
    part = child;
  }
  return { part, rest: [] };
}

export function isDeadEnd({ part, rest }: Followed): boolean {
  return rest.length > 0 && !(part instanceof Call);
}

export function reportDeadEnd(
  call: Intrinsic,
  node: string,
  path: Path,
  { part, rest }: Followed,
  report: Report,
): void {
  const hint = () => suggest(String(rest[0]), isExpressionMap(part) ? Object.keys(part) : []);
  const message = `Node "${node}" has no value for the property ${formatPath(path)}.`;
  report.error('missing-value', message, call.locate, hint);
}
