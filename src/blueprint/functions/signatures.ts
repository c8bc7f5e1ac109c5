import { Call, isExpressionList, type Expression } from '../../model/expression.js';
import { kindOf, type Kind } from '../syntax/kind.js';
import type { DslVersion } from '../syntax/version.js';

type Test = (argument: Expression) => boolean;

export interface Signature {
  /** Completes "get_input takes ...". */
  readonly usage: string;
  readonly accepts: Test;
  readonly since?: DslVersion;
}

/** A nested function may stand for a value of any kind. */
function is(...kinds: Kind[]): Test {
  return (argument) => argument instanceof Call || kinds.some((kind) => kind === kindOf(argument));
}

function either(...tests: Test[]): Test {
  return (argument) => tests.some((test) => test(argument));
}

/** A list that starts with one item for each of `first`, and may go on with items like `rest`. */
function list(first: readonly Test[], rest?: Test): Test {
  return (argument) =>
    isExpressionList(argument) &&
    argument.length >= first.length &&
    argument.every((item, index) => (first[index] ?? rest)?.(item) ?? false);
}

function among(...words: string[]): Test {
  return (argument) => typeof argument === 'string' && words.includes(argument);
}

const anything: Test = () => true;
const isFunction = is();
const text = is('string');
const optionalInteger = is('integer', 'null');
const step = is('string', 'integer', 'boolean');
const path = list([step, step], step);
const digits: Test = (argument) => typeof argument === 'string' && /^\d+$/.test(argument);
const attribute = { usage: '[node, attribute, key or index...]', accepts: path };
const oneText = { usage: 'one string', accepts: text };

/** Every intrinsic function, with the arguments that Cloudify lets it be written with. */
export const signatures: ReadonlyMap<string, Signature> = new Map(
  Object.entries<Signature>({
    get_input: {
      usage: 'a name or [name, key or index...]',
      accepts: either(text, list([step], step)),
    },
    get_property: { usage: '[node, property, key or index...]', accepts: path },
    get_attribute: attribute,
    get_attributes_list: attribute,
    get_attributes_dict: {
      usage: '[node, attribute or [attribute, key...]...]',
      accepts: list([step], either(step, list([step], step))),
    },
    get_secret: {
      usage: 'a name or [name, key or index...]',
      accepts: either(text, list([anything, anything], anything)),
    },
    concat: { usage: 'a list', accepts: list([], anything), since: 1 },
    merge: { usage: 'a list of maps', accepts: list([], is('map')), since: 3 },
    string_find: { usage: '[string, part]', accepts: list([text, text]) },
    string_replace: {
      usage: '[string, old, new] or [string, old, new, count]',
      accepts: either(list([text, text, text]), list([text, text, text, optionalInteger])),
    },
    string_split: {
      usage: '[string, separator] or [string, separator, index]',
      accepts: either(list([text, text]), list([text, text, optionalInteger])),
    },
    string_lower: oneText,
    string_upper: oneText,
    get_capability: { usage: '[deployment, capability, key or index...]', accepts: path },
    get_group_capability: {
      usage: '[group, capability or a list of them, key or index...]',
      accepts: list([step, either(step, is('list'))], step),
    },
    get_environment_capability: {
      usage: 'a name or [name, key or index...]',
      accepts: either((argument) => typeof argument === 'string', path),
    },
    get_label: {
      usage: 'a key or [key, index]',
      accepts: either(text, list([text, either(is('integer'), digits)])),
    },
    get_sys: {
      usage: '[tenant, name] or [deployment, id, name, blueprint or owner]',
      accepts: either(
        list([isFunction, step], step),
        list([among('tenant'), either(isFunction, among('name'))], step),
        list(
          [among('deployment'), either(isFunction, among('id', 'name', 'blueprint', 'owner'))],
          step,
        ),
      ),
    },
    get_consumers: { usage: 'ids, names or count', accepts: among('ids', 'names', 'count') },
  }),
);
