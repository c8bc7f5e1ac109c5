import type { Mode } from '../../model/address.js';
import type { Shape, Shapes, ValueType } from '../../model/shape.js';
import type { PropertyReference, TypeReference, TypeSummary } from '../../model/type-reference.js';
import { root } from '../declare/names.js';

const dataPrefix = 'data.';

/** A provider's resources, then its data sources. */
export function providerSummaries(source: string, shapes: Shapes): TypeSummary[] {
  return (['managed', 'data'] as const).flatMap((mode) =>
    [...shapes.names(mode)].map((type) => summaryOf(source, mode, type)),
  );
}

/** `name` is a template's type: `aws_vpc` or `data.aws_ami`. */
export function providerReference(
  source: string,
  shapes: Shapes,
  name: string,
): TypeReference | undefined {
  const mode = name.startsWith(dataPrefix) ? 'data' : 'managed';
  const type = mode === 'data' ? name.slice(dataPrefix.length) : name;
  const shape = shapes.find(mode, type);
  return (
    shape && {
      ...summaryOf(source, mode, type),
      import: `provider:${source}`,
      ancestors: [root],
      spellings: [],
      properties: attributesOf(shape),
      operations: [],
    }
  );
}

function summaryOf(source: string, mode: Mode, type: string): TypeSummary {
  return {
    name: mode === 'data' ? dataPrefix + type : type,
    kind: mode === 'data' ? 'data-source' : 'resource',
    family: source,
    runnable: true,
  };
}

export function attributesOf(shape: Shape): PropertyReference[] {
  return [...(shape.fields ?? membersOf(shape, shape.type))].map(([name, field]) => {
    const fields = attributesOf(field);
    return {
      name,
      type: field.isBlock ? blockText(field) : typeText(field.type),
      required: field.required === true,
      computed: field.computed === true,
      readOnly: field.computed === true && field.optional !== true,
      sensitive: field.sensitive,
      block: field.isBlock,
      ...(fields.length > 0 && { fields }),
    };
  });
}

/** A provider says nothing of an object's members but their types, so they follow the attribute. */
function membersOf(attribute: Shape, type: ValueType): [string, Shape][] {
  if (typeof type === 'string' || type[0] === 'tuple') return [];
  if (type[0] !== 'object') return membersOf(attribute, type[1]);
  const computed = attribute.computed === true && attribute.optional !== true;
  const common = { sensitive: attribute.sensitive, isBlock: false, computed };
  return Object.entries(type[1]).map(([name, member]) => [name, { ...common, type: member }]);
}

function blockText({ type, maxItems }: Shape): string {
  const kind = typeof type === 'string' ? type : type[0];
  return kind === 'object' || maxItems === 1 ? 'block' : `${kind} of blocks`;
}

/** As Terraform writes a type, without an object's members. */
function typeText(type: ValueType): string {
  if (typeof type === 'string') return type === 'dynamic' ? 'any' : type;
  if (type[0] === 'tuple') return `tuple(${type[1].map(typeText).join(', ')})`;
  return type[0] === 'object' ? 'object' : `${type[0]}(${typeText(type[1])})`;
}
