// The public types of `topoplan/analyzer`. Members may be added, but never changed or removed.

/** A number that a double cannot hold is text, and so is an unknown: see `isUnknown`. */
export type Json = null | boolean | number | string | readonly Json[] | JsonObject;

export type JsonObject = { readonly [key: string]: Json };

/** The way into a value: `['ingress', 0, 'port']`, or `'ingress[0].port'` where keys are words. */
export type PropertyPath = string | readonly (string | number)[];

/** A mandatory finding denies the plan. An advisory one is only shown. */
export type Level = 'advisory' | 'mandatory';

export interface AnalyzerDefinition {
  /** Findings and waivers call a rule `NAME/RULE`. */
  readonly name: string;
  readonly rules: { readonly [name: string]: ResourceRule | DeploymentRule };
}

export interface ResourceRule {
  readonly level: Level;
  readonly description?: string;
  /** The exact types to look at. Without this the rule is shown every resource. */
  readonly types?: readonly string[];
  /** Is also shown data sources, and resources that stay as they are or are deleted. */
  check(resource: Resource, context: Context): Outcome | Promise<Outcome>;
}

export interface DeploymentRule {
  readonly level: Level;
  readonly description?: string;
  checkDeployment(
    context: Context,
  ): Outcome<DeploymentObjection> | Promise<Outcome<DeploymentObjection>>;
}

/** Nothing if all is well. Otherwise a reason, an objection, or a list of these. */
export type Outcome<Kind = Objection> =
  void | undefined | string | Kind | readonly (undefined | string | Kind)[];

export interface Objection {
  readonly reason: string;
  /** Into the resource's `after`, or the provider's `settings`. */
  readonly property?: PropertyPath;
  /** In place of the rule's own. */
  readonly level?: Level;
}

export interface DeploymentObjection extends Objection {
  /** That of a resource or a provider. Without it the finding is about the whole deployment. */
  readonly address?: string;
}

/** What is known of where a value comes from. Each takes a path into `after` or `settings`. */
export interface Origins {
  /** Whether the value there is a secret, lies within one, or holds one. */
  readonly isSensitive: (path: PropertyPath) => boolean;
  /** Whether it is typed into the source, and comes from no input, secret or resource. */
  readonly isLiteral: (path: PropertyPath) => boolean;
  /** The addresses of the resources that it is made from, also while it is unknown. */
  readonly sourcesOf: (path: PropertyPath) => readonly string[];
}

export interface Resource extends Origins {
  /** As in plan JSON, or a Pulumi URN. */
  readonly address: string;
  /** As in plan JSON, or a Pulumi token. */
  readonly type: string;
  readonly name: string;
  readonly mode: 'managed' | 'data';
  /** Every resource of a state is `no-op`. */
  readonly action: 'no-op' | 'create' | 'update' | 'replace' | 'delete' | 'read' | 'forget';
  /** Null for a resource that does not exist yet. Frozen, with secrets in the clear. */
  readonly before: JsonObject | null;
  /** Null for a resource that is deleted or forgotten. Frozen, with secrets in the clear. */
  readonly after: JsonObject | null;
}

export interface Provider extends Origins {
  /** `provider.aws`, or `provider.aws.ALIAS`. */
  readonly address: string;
  /** What is not written out is unknown. */
  readonly settings: JsonObject;
}

export interface Context {
  /** Every resource, the one in question included. */
  readonly resources: readonly Resource[];
  readonly ofType: (type: string) => readonly Resource[];
  readonly byAddress: (address: string) => Resource | undefined;
  readonly providers: readonly Provider[];
  /** The `config` of the analyzer's entry in the manifest. */
  readonly config: JsonObject;
  /** topoplan's own plans are `terraform-plan`. */
  readonly format: 'terraform-plan' | 'terraform-state' | 'pulumi-state';
  /** Whether the user asked for everything to be deleted. */
  readonly isDestroy: boolean;
  /** The `file:` URL of the blueprint, or of the file that is analyzed. */
  readonly url: string;
}
