import { partOf, type Expression } from '../../model/expression.js';
import type { Path } from '../../model/path.js';
import type { ReadResource } from '../mapping.js';

type Attribute = (read: ReadResource, path: Path) => Expression;

/** An attribute that the blueprint gives, and no resource. */
export function givenAttribute(value: Expression): Attribute {
  return (_read, path) => partOf('lookup', value, path);
}

/** An attribute that is a field of the resource at an index. */
export function fieldAttribute(index: number, field: string): Attribute {
  return (read, path) => read(index, [field, ...path]);
}
