import { failure } from '../../model/diagnostic.js';
import type { Analyzer, Surroundings } from '../analyzer.js';

/** Starts the `@pulumi/policy` pack in `folder`. */
export function startPolicyPack(folder: string, _surroundings: Surroundings): Promise<Analyzer> {
  return Promise.reject(failure('policy-pack-failed', `The pack in ${folder} cannot be run yet.`));
}
