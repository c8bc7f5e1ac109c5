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

/** Azure also gives back the defaults that it has used. One in brackets only Azure can work out. */
export function parametersText(template: Expression, params: Expression): Expression {
  const text = (written: Value, given: Value): Value => {
    const values = isMap(given) ? given : {};
    const names = new Set(Object.keys(values).map((name) => name.toLowerCase()));
    const defaults = Object.entries(declared(parsed(written), 'parameters')).flatMap(
      ([name, it]) => {
        const value = valueAt(it, ['defaultValue']) ?? null;
        const isPlain = value !== null && !formatJson(value).includes('"[');
        const isUsed = !names.has(name.toLowerCase()) && !typeOf(it).startsWith('secure');
        return isPlain && isUsed ? [[name, value] as const] : [];
      },
    );
    return formatJson(mapMembers({ ...mapOf(defaults), ...values }, (value) => ({ value })));
  };
  return computed(text, template, params);
}

/** Conceals the parameters that the template declares secure, or all where that cannot be told. */
export function withSecureConcealed(template: Expression, params: Expression): Expression {
  const document = peek(template);
  const members = opened(params);
  if (members === null) return null;
  if (!isMap(document) && !isKnown(document)) return concealExpression(params);
  const secure = Object.entries(declared(parsed(document), 'parameters'))
    .filter(([, it]) => typeOf(it).startsWith('secure'))
    .map(([name]) => name.toLowerCase());
  if (secure.length === 0) return params;
  if (!isExpressionMap(members)) return concealExpression(params);
  const concealed: ExpressionMap = mapMembers(members, (value, name) =>
    secure.includes(name.toLowerCase()) ? concealExpression(value) : value,
  );
  return concealed;
}
