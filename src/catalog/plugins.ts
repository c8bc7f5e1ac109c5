import type { Declarations } from '../model/library.js';

/** A Cloudify plugin whose declarations are built in. */
export interface BuiltInPlugin {
  /** Its package name, such as `cloudify-aws-plugin`. */
  readonly name: string;
  /** Other package names that stand for it. */
  readonly aliases?: readonly string[];
  /** `version` is what the import asks for: a PEP 440 specifier, or the release in a URL. */
  load(version: string | undefined): Promise<Declarations>;
}

export const builtInPlugins: readonly BuiltInPlugin[] = [];
