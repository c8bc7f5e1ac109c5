import type { Location } from './diagnostic.js';

export type Level = 'advisory' | 'mandatory';

/** Something that an analyzer objects to. It is plain JSON, with secrets already redacted. */
export type Finding = Partial<Location> & {
  readonly analyzer: string;
  readonly rule: string;
  readonly level: Level;
  /** Empty for the deployment as a whole. */
  readonly address: string;
  /** As in `ingress[0].cidr_blocks`. Empty for the resource as a whole. */
  readonly property: string;
  readonly reason: string;
  /** Present when a waiver keeps it from denying anything. */
  readonly waiver?: { readonly reason: string; readonly until?: string };
};

/** The rule of the finding that stands for an analyzer that could not do its job. None waives it. */
export const failureRule = 'analyzer-failed';

export type Analysis = {
  /** How many resources there were to look at. */
  readonly resources: number;
  readonly findings: readonly Finding[];
  /** Each that was run, with the number of resources that it could not be shown. */
  readonly analyzers: readonly { readonly name: string; readonly unseen: number }[];
};

export function denies({ level, waiver }: Finding): boolean {
  return level === 'mandatory' && waiver === undefined;
}
