import type { Path } from './path.js';
import type { Value } from './value.js';

/** The label that names a deployment's environment. */
export const parentLabel = 'csys-obj-parent';

export type Labels = { readonly [key: string]: readonly string[] };

/** How a deployment stands to the others in its store. */
export type Standing = {
  /** The deployments that it reads, each with the stored one that it is, or is a Component of. */
  readonly uses: { readonly [id: string]: string };
  /** Its Components at any depth, by their deployment ids. */
  readonly components: { readonly [id: string]: ComponentPlace };
};

export type ComponentPlace = {
  /** The id of the Component's instance. */
  readonly instance: string;
  /** What the addresses inside it start with. */
  readonly prefix: string;
};

export const standingAlone: Standing = { uses: {}, components: {} };

export type Section = 'capabilities' | 'outputs';

/** The name of the output by which state tells others of a Component's capability or output. */
export function publishedName(id: string, section: Section, name = ''): string {
  return `${id}:${section}.${name}`;
}

/**
 * Something that a plan asks about another deployment. The path is empty, for whether it is there,
 * or one of `[SECTION]`, `[SECTION, NAME]`, `['instances', NODE]` and `['consumers']`.
 */
export type Question = { readonly deployment: string; readonly path: Path };

/** Null if there is no such deployment. `value` is absent if it has nothing at the path. */
export type Answer = { readonly owner: string; readonly value?: Value } | null;

export type Ask = (question: Question) => Promise<Answer>;

export type Answered = Question & { readonly answer: Answer };

/** The tenant that a manager has unless it is given others. */
export const defaultTenant = 'default_tenant';
