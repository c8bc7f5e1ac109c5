import type { TaskSupport } from '../plugins.js';
import { passwordMapping } from './password-mapping.js';

/** What stands in for the tasks of the base types, whose plugin is `cfy_extensions`. */
export const baseSupport: readonly TaskSupport[] = [passwordMapping];
