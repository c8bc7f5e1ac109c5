import type { Mode } from './address.js';
import type { Location } from './diagnostic.js';
import type { Path } from './path.js';
import type { Action } from './plan.js';
import type { Shape } from './shape.js';
import type { ValueMap } from './value.js';

/** A plan or a state as policy sees it, whichever tool it comes from. */
export interface Survey {
  /** Our own plans count as Terraform's, whose types and property names they have. */
  readonly format: 'terraform-plan' | 'terraform-state' | 'pulumi-state';
  /** Whether the user asked for everything to be deleted. */
  readonly isDestroy: boolean;
  /** By address. During an apply, entries are replaced as their unknown values become known. */
  readonly resources: ReadonlyMap<string, SurveyedResource>;
  /** The settings of each provider, as far as they are written down. */
  providers(): readonly SurveyedProvider[];
  /** The whole as JSON text in its format, as it is now, with secrets in the clear. */
  json(): string;
}

export interface SurveyedResource extends Written {
  /** As in plan JSON, with ` (deposed KEY)` after that of an old object; or a URN. */
  readonly address: string;
  readonly mode: Mode;
  /** As in plan JSON, or a Pulumi token. */
  readonly type: string;
  readonly name: string;
  /** `registry.opentofu.org/hashicorp/aws`, or a Pulumi provider reference. It may be empty. */
  readonly provider: string;
  /** What a state holds is `no-op`, with the same `before` and `after`. */
  readonly action: Action;
  /** These hold `Secret` where a value is sensitive, and `Unknown` where it is not known. */
  readonly before: ValueMap | null;
  readonly after: ValueMap | null;
  /** The provider's schema of the type, where that is at hand. */
  shape?(): Shape | undefined;
  /** For a resource of a Pulumi state, whose outputs are `after`: its entry, secrets opened. */
  readonly pulumi?: PulumiEntry;
}

export interface SurveyedProvider extends Written {
  /** `provider.aws`, or `provider.aws.ALIAS`. */
  readonly address: string;
  /** What is not written out is unknown. */
  readonly settings: ValueMap;
}

/** What the source text tells of a value. Each takes a path into it. */
export interface Written {
  /** Whether the value there is typed into the source, and comes from no input, secret or resource. */
  isLiteral(path: Path): boolean;
  /** The addresses of the resources that the value there is made from, also while it is unknown. */
  sourcesOf(path: Path): readonly string[];
  /** Where it is written, or the nearest place that can be found. */
  locate(path: Path): Location | undefined;
}

export interface PulumiEntry {
  readonly urn: string;
  readonly isCustom: boolean;
  readonly inputs: ValueMap;
  /** Its other members as the file has them: `parent`, `dependencies`, `protect` and so on. */
  readonly rest: ValueMap;
}
