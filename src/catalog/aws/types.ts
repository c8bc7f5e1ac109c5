import type { Declarations } from '../../model/library.js';
import { combine } from '../declare/combination.js';
import { predates } from '../declare/release.js';
import { awsVersion1 } from './version-1.js';
import { awsVersion2 } from './version-2.js';
import { awsVersion3 } from './version-3.js';

const everyRelease = combine(awsVersion1, awsVersion3);

export function declarationsFor(version: string | undefined): Declarations {
  if (predates(version, '2.0')) return awsVersion1;
  return predates(version, '3.0') ? awsVersion2 : everyRelease;
}
