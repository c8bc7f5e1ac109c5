import type { Locate } from '../../model/diagnostic.js';
import { isExpressionList, type Expression } from '../../model/expression.js';
import { suggest } from '../../model/suggestion.js';
import { expressionOf } from '../functions/intrinsic.js';
import type { Report } from '../report.js';
import type { Fragment } from '../syntax/fragment.js';
import type { DataTypes } from '../types/data-types.js';
import { primitives } from '../types/primitives.js';
import type { Conformer, Property, Subject } from '../types/properties.js';
import { checkConstraints, readConstraints, type Constraint } from './constraints.js';

/** An input of the deployment. Types' operations and workflows declare theirs the same way. */
export interface InputDeclaration extends Property {
  readonly name: string;
  readonly itemType?: string;
  readonly isHidden: boolean;
  readonly constraints: readonly Constraint[];
  /** Takes a path into the declaration. */
  readonly locate: Locate;
}

export function readInput(name: string, declaration: Fragment, data: DataTypes): InputDeclaration {
  const { report } = data.checking;
  const type = data.typeOf(declaration.get('type'));
  const field = declaration.get('default');
  const isRequired = declaration.get('required').boolean ?? true;
  const isHidden = declaration.get('hidden').boolean ?? false;

  if (isHidden && isRequired && field.value === undefined) {
    const message = `The hidden input "${name}" is required, so it needs a default.`;
    const hint = 'Or replace "hidden" by listing it under sensitive_inputs in topoplan.yaml.';
    report.error('hidden-without-default', message, declaration.get('hidden').locate, hint);
  }
  const display = declaration.get('display');
  if (display.isSet && type !== 'textarea') {
    report.error('invalid-display', 'Only a textarea input can have "display".', display.locate);
  }

  // A built-in default may leave fields for a node to give.
  const subject = { owner: `input "${name}"`, at: field, isPartial: field.source.isBuiltIn };
  return {
    name,
    type,
    itemType: readItemType(declaration.get('item_type'), type, report),
    default: field.isSet ? data.conformer.value(expressionOf(field), type, subject) : field.value,
    isRequired,
    isHidden,
    description: declaration.get('description').text,
    constraints: readConstraints(declaration.get('constraints'), data.checking),
    locate: declaration.locate,
  };
}

function readItemType(field: Fragment, type: Property['type'], report: Report): string | undefined {
  const { text } = field;
  if (!text) return undefined;
  if (type !== 'list') {
    report.error('item-type-without-list', 'Only a list can have an item_type.', field.locate);
  } else if (!primitives.has(text)) {
    const message = `item_type must be a primitive type, not "${text}".`;
    report.error('invalid-item-type', message, field.locateValue, suggest(text, primitives.keys()));
  } else {
    return text;
  }
  return undefined;
}

/** With an item type, constraints apply to each item. */
export function checkInputValue(
  value: Expression,
  { itemType, constraints }: InputDeclaration,
  subject: Subject,
  conformer: Conformer,
  report: Report,
): void {
  const { owner, at } = subject;
  if (itemType === undefined || !isExpressionList(value)) {
    const isChecked = itemType === undefined || value !== null;
    if (isChecked) checkConstraints(value, constraints, owner, at.locate, report);
    return;
  }
  for (const [index, item] of value.entries()) {
    conformer.value(item, itemType, subject, [index]);
    checkConstraints(item, constraints, `[${index}] of ${owner}`, at.get(index).locate, report);
  }
}
