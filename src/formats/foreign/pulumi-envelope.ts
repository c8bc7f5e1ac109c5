import * as v from 'valibot';
import type { Path } from '../../model/path.js';
import type { ValueMap } from '../../model/value.js';
import { mapSchema, type Source } from './source.js';

const newestVersion = 4;

/** What a version 4 deployment may ask of its reader. */
const knownFeatures = new Set([
  'refreshBeforeUpdate',
  'views',
  'hooks',
  'taint',
  'replaceWith',
  'snippets-prototype',
  'extensionParameterization',
  'byteString',
]);

const envelopeSchema = v.object({
  version: v.optional(v.pipe(v.number(), v.integer()), 0),
  features: v.nullish(v.array(v.string()), []),
  deployment: v.nullish(mapSchema),
  checkpoint: v.optional(mapSchema),
});

/** The deployment in an export or a checkpoint. A stack that was never deployed has an empty one. */
export function deploymentIn(json: ValueMap, source: Source): { json: ValueMap; path: string[] } {
  const { version, features, deployment, checkpoint } = source.checked(envelopeSchema, json);
  // The first checkpoints have no version and no envelope.
  if (version === 0 && deployment === undefined && !checkpoint) return latestIn(json, [], source);
  requireReadable(version, features, source);
  if (checkpoint) return latestIn(checkpoint, ['checkpoint'], source);
  if (deployment === undefined) throw source.malformed(['deployment'], 'is missing');
  return { json: deployment ?? {}, path: ['deployment'] };
}

function requireReadable(version: number, features: readonly string[], source: Source): void {
  const refuse = (code: string, predicate: string, path: Path, hint: string): Error =>
    source.refusal(code, predicate, { ...source.locate(path), hint });
  const upgrade = 'Upgrade topoplan.';
  if (version < 1) {
    const hint = 'Write it again with "pulumi stack export".';
    throw refuse('older-format', 'has no Pulumi version of 1 or later', ['version'], hint);
  }
  if (version > newestVersion) {
    const predicate = `is a Pulumi state of version ${version}, and ${newestVersion} is the last one known`;
    throw refuse('newer-format', predicate, ['version'], upgrade);
  }
  const strange = features.filter((feature) => !knownFeatures.has(feature));
  if (version === newestVersion && strange.length > 0) {
    const predicate = `uses Pulumi features that are not supported: ${strange.join(', ')}`;
    throw refuse('unsupported-feature', predicate, ['features'], upgrade);
  }
}

/** `stack import` has written the member as `Latest`, which Go reads all the same. */
function latestIn(
  checkpoint: ValueMap,
  at: string[],
  source: Source,
): { json: ValueMap; path: string[] } {
  const key = Object.hasOwn(checkpoint, 'Latest') ? 'Latest' : 'latest';
  const json = source.checked(v.nullish(mapSchema), checkpoint[key], [...at, key]);
  if (!json) source.requireUnderstood(checkpoint, ['stack', 'Stack', 'target', 'config', key], at);
  return { json: json ?? {}, path: [...at, key] };
}
