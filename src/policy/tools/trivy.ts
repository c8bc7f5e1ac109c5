import { failure } from '../../model/diagnostic.js';
import type { Analyzer, Surroundings } from '../analyzer.js';

export function startTrivy(_surroundings: Surroundings): Promise<Analyzer> {
  return Promise.reject(failure('analyzer-missing', 'trivy is not supported yet.'));
}
