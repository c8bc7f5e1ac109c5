import { failure } from '../../model/diagnostic.js';
import type { Analyzer, Surroundings } from '../analyzer.js';

export function startConftest(_folder: string, _surroundings: Surroundings): Promise<Analyzer> {
  return Promise.reject(failure('analyzer-missing', 'conftest is not supported yet.'));
}
