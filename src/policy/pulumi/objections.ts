import { sameValue } from '../../model/equality.js';
import type { Level } from '../../model/finding.js';
import { member } from '../../model/value.js';
import type { Struct } from '../../plugin/struct.js';
import type { Enforcement, Remediation, Violation } from './protocol.js';

/** What a policy said, in our words. */
export interface Objection {
  readonly rule: string;
  readonly level: Level;
  readonly reason: string;
  /** Set when the policy was stopped by an unknown value: the dotted path of that value. */
  readonly unknownAt?: string;
}

const cannotRun =
  /^can't run (?:policy|remediation) '.* during preview: \w+ value at \.(.*) can't be known/s;

export function levelOf(enforcement: Enforcement | undefined): Level {
  return enforcement === 'mandatory' || enforcement === 'remediate' ? 'mandatory' : 'advisory';
}

export function violationObjection(violation: Violation): Objection {
  const { policy, description, message, enforcement } = violation;
  const reason = asSentences(message || description);
  return stoppedBy(policy, message) ?? { rule: policy, level: levelOf(enforcement), reason };
}

/** No remediation is applied, so one that would change the resource stands against it. */
export function remediationObjections(
  inputs: Struct,
  remediations: readonly Remediation[],
): Objection[] {
  let current = inputs;
  return remediations.flatMap(({ policy, description, properties = current, warning }) => {
    const changed = changedKeys(current, properties);
    current = properties;
    const stopped = stoppedBy(policy, warning);
    if (stopped) return [stopped];
    if (warning === '' && changed.length === 0) return [];
    const detail = warning || `Its remediation would change ${changed.join(', ')}`;
    return [{ rule: policy, level: 'mandatory', reason: asSentences(`${description}\n${detail}`) }];
  });
}

function changedKeys(before: Struct, after: Struct): string[] {
  const keys = Object.keys({ ...before, ...after }).sort();
  return keys.filter((key) => !sameValue(member(before, key) ?? null, member(after, key) ?? null));
}

function stoppedBy(rule: string, message: string): Objection | undefined {
  const unknownAt = cannotRun.exec(message)?.[1];
  if (unknownAt === undefined) return undefined;
  const reason = `The policy could not run, because ${unknownAt} is not known yet.`;
  return { rule, level: 'advisory', reason, unknownAt };
}

/** A pack gives the policy's description on one line, and what the policy reported on the next. */
function asSentences(text: string): string {
  const lines = new Set(text.split('\n').map((line) => line.trim()));
  lines.delete('');
  return [...lines].map((line) => (/[.!?:;,]$/.test(line) ? line : `${line}.`)).join(' ');
}
