import { invalidLock, type LockedProvider } from '../../../formats/lock-file.js';
import { failure } from '../../../model/diagnostic.js';
import type { ProviderRequirement } from '../../../model/topology.js';
import { allows, formatConstraint, parseConstraint, type Constraint } from './constraint.js';
import type { InstallOptions } from './options.js';
import type { Source } from './source.js';
import { newestOf, parseVersion, type Version } from './version.js';

export type InstallRequirement = ProviderRequirement & {
  /** The version that state was written with. It is used when nothing is locked. */
  readonly preferred?: string;
};

/** All that is asked of one provider. */
export interface Need {
  readonly source: Source;
  /** Constraints to try in turn. The newest version that meets one is taken. */
  readonly choices: readonly Constraint[];
  readonly locked: LockedProvider | undefined;
}

export function needOf(
  source: Source,
  requirements: readonly InstallRequirement[],
  locked: LockedProvider | undefined,
  { upgrade, lockFile }: Pick<InstallOptions, 'upgrade' | 'lockFile'>,
): Need {
  const constraint = requirements.flatMap(({ version }) => parseConstraint(version ?? ''));
  // With no constraint, a prerelease that is already in use stays in use.
  const suits = (version: Version): boolean =>
    constraint.length === 0 || allows(constraint, version);
  const need = (...choices: Constraint[]): Need => ({ source, choices, locked });

  if (!locked) {
    const preferences = requirements.flatMap(
      ({ preferred }) => parseVersion(preferred ?? '') ?? [],
    );
    const version = upgrade ? undefined : newestOf(preferences.filter(suits));
    return version ? need([{ operator: '=', version }], constraint) : need(constraint);
  }

  const version = parseVersion(locked.version);
  if (!version) throw invalidLock(lockFile, `"${locked.version}" is not a version`);
  if (upgrade) {
    // An upgrade never goes back merely because an older version is nearer to hand.
    const isFloor = allows(constraint, version);
    return need(isFloor ? [...constraint, { operator: '>=', version }] : constraint);
  }
  if (suits(version)) return need([{ operator: '=', version }]);
  const conflict = `is locked to ${version.text}, which "${formatConstraint(constraint)}" excludes`;
  throw failure('provider-locked', `Provider ${source.name} ${conflict}.`, {
    hint: 'Run "topoplan init --upgrade" to choose a version again.',
  });
}
