import { failure } from '../../model/diagnostic.js';
import type { MappingContext } from '../mapping.js';
import type { DeclaredObject } from './object.js';
import type { Written } from './written.js';

export function objectsInFiles(
  files: readonly Written[],
  _isList: boolean,
  _context: MappingContext,
): Promise<DeclaredObject[]> {
  throw failure('unsupported-operation', 'Objects in files are not supported.', files[0]?.locate());
}
