import type { Expression, ExpressionMap } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { isKnown } from '../../../model/secret.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import { snakeCased, translate, unsupported, type FieldTable } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { distinctTargets, type Neighbour } from '../../cloud/neighbour.js';
import { isSame } from '../../cloud/sameness.js';
import { isLate, peek } from '../../written/preview.js';
import { mistyped, type Written } from '../../written/written.js';
import { aws } from './node.js';

/** An interface that exists before the machine does. */
export interface Card {
  readonly id: Expression;
  readonly index: number;
  readonly source: Neighbour | undefined;
}

/** A whole number that decides what there is to plan. Undefined where it is unset, or its input is missing. */
export function earlyCount(written: Written): number | undefined {
  const value = peek(written.value);
  if (isLate(written.value)) throw unsupported(written, 'Write it out, or use an input.');
  if (value === null || !isKnown(value)) return undefined;
  if (!/^\d+$/.test(pythonText(value))) throw mistyped(written, 'a whole number');
  return Number(pythonText(value));
}

/** The primary interface, where AWS is to make it with the machine. */
export const newInterfaceFields: FieldTable = {
  ...snakeCased('SubnetId AssociatePublicIpAddress'),
  Groups: 'vpc_security_group_ids',
  DeviceIndex: { only: [0] },
  DeleteOnTermination: { only: [true] },
  Description: { ignored: 'The provider gives this interface no description.' },
};

export function newInterface(request: Fields): ExpressionMap {
  const [item] = request.items('NetworkInterfaces').filter((it) => !it.has('NetworkInterfaceId'));
  return item ? translate(item, newInterfaceFields) : {};
}

/**
 * The interfaces of the node's relationships and of its request, by device index. Those that are
 * given no index take the free ones, in the order of the relationships.
 */
export function cardsOf(node: CloudNode, request: Fields): Card[] {
  const items = request.items('NetworkInterfaces');
  const named = items.filter((item) => item.has('NetworkInterfaceId'));
  const unique = distinctTargets(node.related(aws('ec2.Interface')));
  const wanted = [
    ...unique.map((source) => ({ source, item: named.find((it) => names(it, source)) })),
    ...named
      .filter((item) => !unique.some((source) => names(item, source)))
      .map((item) => ({ source: undefined, item })),
  ].map(({ source, item }) => {
    if (item) translate(item, { DeleteOnTermination: { only: [false] } });
    const written = item?.take('NetworkInterfaceId') ?? null;
    const index = item && earlyCount(item.written('DeviceIndex'));
    return { source, id: source?.attribute('aws_resource_id') ?? written, index };
  });
  const taken = new Set(wanted.map(({ index }) => index));
  let next = named.length < items.length ? 1 : 0;
  const free = (): number => {
    while (taken.has(next)) next += 1;
    return next++;
  };
  return wanted
    .map((card) => ({ ...card, index: card.index ?? free() }))
    .toSorted((a, b) => a.index - b.index);
}

function names(item: Fields, source: Neighbour): boolean {
  const id = item.peek('NetworkInterfaceId');
  const spellings = [source.attribute('aws_resource_id'), source.property('resource_id').value];
  return spellings.some((it) => isSame(it, id));
}
