import type { Outline } from './outline.js';

/** All that is drawn of a plan or a state. It is plain JSON, and holds no secret. */
export interface Picture {
  readonly title: string;
  readonly verdict: string;
  /** Whether it shows a state, in which nothing is to change. */
  readonly isState: boolean;
  readonly nodes: Outline;
  readonly resources: readonly PicturedResource[];
  readonly findings: readonly PicturedFinding[];
  /** What is told of the whole: drift, outputs, waves and so on. */
  readonly sections: readonly Section[];
}

/** Lines for a person. Their only control characters are our own codes of colour. */
export interface Section {
  readonly title: string;
  readonly lines: readonly string[];
}

export interface PicturedResource {
  readonly address: string;
  readonly type: string;
  /** The name of its node. */
  readonly node: string;
  readonly cluster?: string;
  readonly fate: Fate;
  /** Why, and what differs. As in a `Section`. */
  readonly lines: readonly string[];
}

export interface PicturedFinding {
  /** Empty for the deployment as a whole. */
  readonly address: string;
  readonly standing: 'denied' | 'advisory' | 'waived';
  readonly lines: readonly string[];
}

/** What becomes of a resource, the gravest first, with the sign that tells it without colour. */
export const fates = {
  delete: '−',
  replace: '±',
  update: '~',
  create: '+',
  drifted: '≠',
  deferred: '…',
  import: '←',
  leave: '=',
  read: '?',
  unchanged: '·',
} as const;

export type Fate = keyof typeof fates;

export const fatesByGravity = Object.keys(fates) as Fate[];

/** How many have each fate, the gravest first. */
export function tally(resources: readonly Pick<PicturedResource, 'fate'>[]): [Fate, number][] {
  const counts = new Map<Fate, number>(fatesByGravity.map((fate) => [fate, 0]));
  for (const { fate } of resources) counts.set(fate, (counts.get(fate) ?? 0) + 1);
  return [...counts].filter(([, count]) => count > 0);
}
