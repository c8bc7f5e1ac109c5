import { failure } from '../../../model/diagnostic.js';
import {
  concealExpression,
  isExpressionMap,
  type Expression,
  type ExpressionMap,
} from '../../../model/expression.js';
import { formatJson, parseJson } from '../../../model/json.js';
import { valueAt } from '../../../model/path.js';
import { pythonText } from '../../../model/python-text.js';
import { isKnown } from '../../../model/secret.js';
import { isMap, mapMembers, mapOf, type Value, type ValueMap } from '../../../model/value.js';
import { computed } from '../../cloud/field-table.js';
import { words } from '../../declare/properties.js';
import { opened, peek } from '../../written/preview.js';

const typeNames = new Map(
  words('String SecureString Int Bool Object SecureObject Array').map((it) => [
    it.toLowerCase(),
    it,
  ]),
);

function parsed(template: Value): ValueMap {
  const refusal = failure(
    'invalid-property',
    'An ARM template must be a map, or JSON text of one.',
  );
  let document = template;
  try {
    if (typeof template === 'string') document = parseJson(template.replace(/^\uFEFF/, ''));
  } catch {
    throw refusal;
  }
  if (!isMap(document)) throw refusal;
  return document;
}

function declared(template: ValueMap, section: string): ValueMap {
  const found = template[section] ?? null;
  return isMap(found) ? found : {};
}

const typeOf = (declaration: Value): string =>
  pythonText(valueAt(declaration, ['type']) ?? null).toLowerCase();

const isSecure = (declaration: Value): boolean => typeOf(declaration).startsWith('secure');

function secureNames(template: ValueMap): string[] {
  const parameters = Object.entries(declared(template, 'parameters'));
  return parameters.filter(([, it]) => isSecure(it)).map(([name]) => name);
}

/** Azure gives a template back with its own spelling of types, and any other would stay a change. */
export function templateText(template: Expression): Expression {
  const retyped = (it: Value): Value => {
    const type = typeNames.get(typeOf(it));
    return isMap(it) && type !== undefined ? { ...it, type } : it;
  };
  return computed((written) => {
    const document = parsed(written);
    const sections = ['parameters', 'outputs']
      .filter((name) => name in document)
      .map((name) => [name, mapMembers(declared(document, name), retyped)] as const);
    return formatJson({ ...document, ...mapOf(sections) });
  }, template);
}

/** The parameters that the template declares and the blueprint leaves out, with their defaults. */
function defaulted(template: ValueMap, given: Value): (readonly [string, Value])[] {
  const names = new Set(Object.keys(isMap(given) ? given : {}).map((name) => name.toLowerCase()));
  return Object.entries(declared(template, 'parameters'))
    .filter(([name, it]) => !names.has(name.toLowerCase()) && !isSecure(it))
    .map(([name, it]) => [name, valueAt(it, ['defaultValue']) ?? null] as const)
    .filter(([, value]) => value !== null);
}

/** Text in brackets is an expression, which only Azure can work out. */
const isFormula = (value: Value): boolean => formatJson(value).includes('"[');

/** Azure also gives back the defaults that it has used. */
export function parametersText(template: Expression, params: Expression): Expression {
  const text = (written: Value, given: Value): Value => {
    const defaults = defaulted(parsed(written), given).filter(([, value]) => !isFormula(value));
    const values = { ...mapOf(defaults), ...(isMap(given) && given) };
    return formatJson(mapMembers(values, (value) => ({ value })));
  };
  return computed(text, template, params);
}

/** The parameters that Azure gives back otherwise than they are sent, as far as can be told now. */
export function unsteadyParameters(template: Expression, params: Expression): string[] {
  const [written, given] = [peek(template), peek(params)];
  if (!isMap(written) && !isKnown(written)) return [];
  const document = parsed(written);
  const formulas = isMap(given) || given === null ? defaulted(document, given) : [];
  return [
    ...secureNames(document),
    ...formulas.filter(([, value]) => isFormula(value)).map(([name]) => name),
  ];
}

/** Conceals the parameters that the template declares secure, or all where that cannot be told. */
export function withSecureConcealed(template: Expression, params: Expression): Expression {
  const document = peek(template);
  const members = opened(params);
  if (members === null) return null;
  if (!isMap(document) && !isKnown(document)) return concealExpression(params);
  const secure = secureNames(parsed(document)).map((name) => name.toLowerCase());
  if (secure.length === 0) return params;
  if (!isExpressionMap(members)) return concealExpression(params);
  const concealed: ExpressionMap = mapMembers(members, (value, name) =>
    secure.includes(name.toLowerCase()) ? concealExpression(value) : value,
  );
  return concealed;
}
