import { failure } from '../../model/diagnostic.js';
import type { Analyzer, Surroundings } from '../analyzer.js';

export function startCheckov(_surroundings: Surroundings): Promise<Analyzer> {
  return Promise.reject(failure('analyzer-missing', 'checkov is not supported yet.'));
}
