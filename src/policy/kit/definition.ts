import { error, TopoplanError } from '../../model/diagnostic.js';
import { failureRule } from '../../model/finding.js';
import { suggest } from '../../model/suggestion.js';
import type { AnalyzerDefinition, Level } from './types.js';

const word = /^[A-Za-z0-9][\w.-]*$/;
const wordRule = 'letters, digits, ".", "_" and "-"';

/** Gives a definition its types, and throws if it is malformed. The result is plain data. */
export function defineAnalyzer(definition: AnalyzerDefinition): AnalyzerDefinition {
  return checkDefinition(definition);
}

/** Goes by shape alone, as the definition may come from another copy of this package. */
export function checkDefinition(definition: unknown): AnalyzerDefinition {
  const mistakes = mistakesIn(definition);
  if (mistakes.length === 0) return definition as AnalyzerDefinition;
  throw new TopoplanError(mistakes.map((mistake) => error('invalid-analyzer', mistake)));
}

export function isRecord(value: unknown): value is { readonly [key: string]: unknown } {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function isLevel(value: unknown): value is Level {
  return value === 'advisory' || value === 'mandatory';
}

/** A sentence for each key that is not among the known ones. */
export function strayKeys(subject: string, record: object, known: readonly string[]): string[] {
  return Object.keys(record)
    .filter((key) => !known.includes(key))
    .map((key) => {
      const hint = suggest(key, known) ?? `It may have: ${known.join(', ')}.`;
      return `${subject} has the unknown key "${key}". ${hint}`;
    });
}

function mistakesIn(definition: unknown): string[] {
  if (!isRecord(definition)) return ['An analyzer is an object with a "name" and "rules".'];
  const mistakes = strayKeys('The analyzer', definition, ['name', 'rules']);
  const { name, rules } = definition;
  if (typeof name !== 'string' || !word.test(name)) {
    mistakes.push(`The analyzer needs a "name" of ${wordRule}.`);
  }
  const entries = isRecord(rules) ? Object.entries(rules) : [];
  if (entries.length === 0) {
    mistakes.push('The analyzer has no rules. Give "rules" as an object with a rule by each name.');
  }
  return [...mistakes, ...entries.flatMap(([ruleName, rule]) => mistakesInRule(ruleName, rule))];
}

function mistakesInRule(name: string, rule: unknown): string[] {
  const subject = `The rule "${name}"`;
  if (!isRecord(rule)) return [`${subject} must be an object with a "level" and a "check".`];
  const { level, description, types, check, checkDeployment } = rule;
  const known = ['level', 'description', 'types', 'check', 'checkDeployment'];
  const mistakes = strayKeys(subject, rule, known);
  if (!word.test(name)) mistakes.push(`${subject} needs a name of ${wordRule}.`);
  if (name === failureRule) mistakes.push(`${subject} has a name that topoplan keeps for itself.`);
  if (!isLevel(level)) mistakes.push(`${subject} needs a "level" of "advisory" or "mandatory".`);
  if (description !== undefined && typeof description !== 'string') {
    mistakes.push(`${subject} has a "description" that is not text.`);
  }
  if ('check' in rule === 'checkDeployment' in rule) {
    mistakes.push(`${subject} needs exactly one of "check" and "checkDeployment".`);
  } else if (typeof (check ?? checkDeployment) !== 'function') {
    mistakes.push(`${subject} has a check that is no function.`);
  }
  if (types !== undefined && 'checkDeployment' in rule) {
    mistakes.push(`${subject} is about the deployment, and so takes no "types".`);
  } else if (types !== undefined && !isTypeList(types)) {
    mistakes.push(`${subject} needs "types" to list one or more exact types, without "*".`);
  }
  return mistakes;
}

function isTypeList(types: unknown): boolean {
  if (!Array.isArray(types) || types.length === 0) return false;
  return types.every((type) => typeof type === 'string' && /^[^*]+$/.test(type));
}
