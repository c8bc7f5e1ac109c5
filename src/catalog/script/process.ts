import { fold } from '../../model/evaluation.js';
import {
  Call,
  isConstant,
  isExpressionList,
  isExpressionMap,
  partOf,
  type Expression,
  type ExpressionMap,
} from '../../model/expression.js';
import { hasPythonName } from '../../model/script-language.js';
import { commandData } from '../../model/script-program.js';
import { isMarked, reveal } from '../../model/secret.js';
import { mapMembers, meaningOf, member, type Value } from '../../model/value.js';

/** A setting of the `process` input, or undefined while it is not known. */
export function settingOf(inputs: ExpressionMap, name: string): Value | undefined {
  const setting = fold(partOf('lookup', member(inputs, 'process') ?? null, [name]));
  return isConstant(setting) ? meaningOf(reveal(setting).value) : undefined;
}

/** Inputs under which a Python file is started as a program, unless they ask otherwise. */
export function asProgram(path: string, inputs: ExpressionMap): ExpressionMap {
  if (!hasPythonName(path)) return inputs;
  const [defaults, given] = [{ eval_python: false }, member(inputs, 'process') ?? {}];
  const process = isExpressionMap(given)
    ? { ...defaults, ...given }
    : new Call('merge', [defaults, new Call('coalesce', [given, {}])]);
  return { ...inputs, process };
}

/** Marks as data each part of the command line that the blueprint does not spell out itself. */
export function withDataMarked(inputs: ExpressionMap): ExpressionMap {
  const process = member(inputs, 'process') ?? null;
  if (isExpressionMap(process)) return { ...inputs, process: mapMembers(process, markSetting) };
  if (isSpelledOut(process)) return inputs;

  const overrides = mapMembers({ args: null, command_prefix: null }, (_, name) =>
    asData(partOf('lookup', process, [name])),
  );
  const whole = new Call('coalesce', [process, {}]);
  return { ...inputs, process: new Call('merge', [whole, overrides]) };
}

function markSetting(setting: Expression, name: string): Expression {
  if (name === 'command_prefix') return markWord(setting);
  if (name !== 'args' || isSpelledOut(setting)) return setting;
  return isExpressionList(setting) ? setting.map(markWord) : asData(setting);
}

function markWord(word: Expression): Expression {
  if (isSpelledOut(word)) return word;
  return isConcat(word) ? piecesOf(word) : asData(word);
}

function piecesOf(word: Expression): Expression[] {
  if (isConcat(word)) return word.args.flatMap(piecesOf);
  return [isSpelledOut(word) ? word : asData(word)];
}

function isConcat(word: Expression): word is Call {
  return word instanceof Call && word.name === 'concat';
}

/** The value of a deployment's input is never constant, since it stands under its label. */
function isSpelledOut(expression: Expression): boolean {
  return isConstant(expression) && !isMarked(expression);
}

function asData(expression: Expression): Expression {
  return { [commandData]: expression };
}
