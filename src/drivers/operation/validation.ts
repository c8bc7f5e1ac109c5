import * as v from 'valibot';
import { failure, TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import { isExpressionMap, Reference, type ExpressionMap } from '../../model/expression.js';
import { errandMember, type ScriptProgram } from '../../model/script-program.js';
import { member, type ValueMap } from '../../model/value.js';
import { membersAt, textAt } from './fields.js';
import { phases } from './lifecycle.js';
import { runnerOf } from './runners.js';

/** Refuses, as far as they are known, operation inputs that no task could be started with. */
export async function checkInputs(inputs: ValueMap): Promise<void> {
  const diagnostics: Diagnostic[] = [];
  for (const phase of [...phases, errandMember]) {
    for (const [key, summary] of Object.entries(membersAt(inputs, phase))) {
      const runner = await runnerOf(textAt(summary, 'runner'));
      const name = textAt(summary, 'script');
      for (const found of runner.check(key, membersAt(summary, 'inputs'), name)) {
        diagnostics.push({ ...found, path: [phase, key, 'inputs', ...(found.path ?? [])] });
      }
    }
  }
  if (diagnostics.length > 0) throw new TopoplanError(diagnostics);
}

const partySchema = v.object({
  node: v.string(),
  type: v.string(),
  hierarchy: v.array(v.string()),
  id: v.string(),
  index: v.number(),
  properties: v.unknown(),
  attributes: v.unknown(),
  hostIp: v.unknown(),
  holder: v.nullable(v.instance(Reference)),
  relationships: v.optional(
    v.array(v.object({ type: v.string(), hierarchy: v.array(v.string()), target: v.string() })),
  ),
});

const stepsSchema = v.array(
  v.object({
    key: v.string(),
    operation: v.string(),
    runner: v.string(),
    script: v.string(),
    sha256: v.string(),
    inputs: v.custom(isExpressionMap),
    settings: v.custom(isExpressionMap),
    relationship: v.nullable(
      v.object({ target: v.string(), side: v.picklist(['source', 'target']) }),
    ),
    maxRetries: v.number(),
    retryInterval: v.number(),
    timeout: v.nullable(v.number()),
    timeoutRecoverable: v.boolean(),
    onRequest: v.optional(v.object({ maxRetries: v.number(), retryInterval: v.number() })),
  }),
);

const programSchema = v.object({
  deployment: v.string(),
  blueprint: v.string(),
  folder: v.optional(v.string()),
  self: partySchema,
  targets: v.record(v.string(), partySchema),
  scripts: v.record(v.string(), v.string()),
  files: v.record(v.string(), v.record(v.string(), v.string())),
  install: stepsSchema,
  update: stepsSchema,
  uninstall: stepsSchema,
});

/** Checks a resource's `late`, which may have come from state or a saved plan. */
export function readProgram(late: ExpressionMap): ScriptProgram {
  const [issue] = v.safeParse(programSchema, late, { abortEarly: true }).issues ?? [];
  if (issue) throw damaged(`${v.getDotPath(issue) ?? 'the whole'} is missing or of the wrong kind`);

  const program = late as ScriptProgram;
  for (const { key, sha256, relationship } of phases.flatMap((phase) => program[phase])) {
    if (member(program.scripts, sha256) === undefined) throw damaged(`${key} has no script`);
    if (relationship && !member(program.targets, relationship.target)) {
      throw damaged(`${key} has no target`);
    }
  }
  return program;
}

function damaged(reason: string): TopoplanError {
  return failure('invalid-state', `The stored scripts cannot be run: ${reason}.`, {
    hint: 'Apply the blueprint again to store them afresh, or restore the state from a backup.',
  });
}
