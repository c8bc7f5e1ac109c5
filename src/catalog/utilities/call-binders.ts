import type { Binder } from '../binder.js';
import { ftpBinder } from './ftp-binder.js';
import { restBinder } from './rest-binder.js';
import { terminalBinder } from './terminal-binder.js';

export const callBinders: readonly Binder[] = [restBinder, ftpBinder, terminalBinder];
