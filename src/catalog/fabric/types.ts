import type { Declarations } from '../../model/library.js';
import { central } from '../declare/names.js';

/** The plugin has no types: blueprints bind its tasks to their own operations. */
export const fabric: Declarations = { plugins: { fabric: central } };
