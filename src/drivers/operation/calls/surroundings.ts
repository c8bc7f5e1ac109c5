import { failure } from '../../../model/diagnostic.js';
import { member, type ValueMap } from '../../../model/value.js';
import type { Job } from '../runner.js';

/** One of the blueprint's files that the task carries. */
export function fileOf({ files }: Job, name: string): Buffer {
  const content = member(files, name);
  if (content !== undefined) return Buffer.from(content, 'base64');
  throw failure('missing-file', `The file ${name} is not among those that the plan took in.`, {
    hint: 'Name it in the blueprint or the template itself, in plain YAML.',
  });
}

/** The variable `ctx`, for a template that uses it. To describe a node reads all its secrets. */
export function contextFor(template: string, { ctx }: Job): ValueMap {
  return /\bctx\b/.test(template) ? { ctx: ctx.describe() } : {};
}
