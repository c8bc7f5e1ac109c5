import { childAt, type Path } from './path.js';
import { reveal } from './secret.js';
import type { ValueType } from './shape.js';
import { ExactNumber, isList, isMap, mapMembers, meaningOf, member, type Value } from './value.js';

/** The type at a path, or `undefined` where no value of this type has anything. */
export function typeAt(type: ValueType, path: Path): ValueType | undefined {
  const [step, ...rest] = path;
  if (step === undefined || type === 'dynamic') return type;
  const child = childType(type, step);
  return child && typeAt(child, rest);
}

function childType(type: ValueType, step: string | number): ValueType | undefined {
  if (typeof type === 'string') return undefined;
  switch (type[0]) {
    case 'list':
    case 'set':
      return typeof step === 'number' ? type[1] : undefined;
    case 'map':
      return type[1];
    case 'object':
    case 'tuple':
      return childAt<ValueType>(type[1], step);
  }
}

/** The declared type, with each `dynamic` replaced by the type that the value has there. */
export function completeType(declared: ValueType, value: Value): ValueType {
  const plain = meaningOf(reveal(value).value);
  if (typeof declared !== 'string' && declared[0] !== 'object' && declared[0] !== 'tuple') {
    return declared;
  }
  if (isList(plain)) {
    const items = plain.map((item, at) => completeType(typeAt(declared, [at]) ?? 'dynamic', item));
    return ['tuple', items];
  }
  if (isMap(plain)) {
    const known = typeof declared !== 'string' && declared[0] === 'object' ? declared[1] : {};
    const members = mapMembers(plain, (item, key) =>
      completeType(member(known, key) ?? 'dynamic', item),
    );
    return ['object', members];
  }
  if (typeof plain === 'string') return 'string';
  if (typeof plain === 'boolean') return 'bool';
  return typeof plain === 'number' || plain instanceof ExactNumber ? 'number' : declared;
}
