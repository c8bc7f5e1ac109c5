import { resolve } from 'node:path';
import type { Blueprint } from '../blueprint/parse.js';
import { diagnosticsOf, hasErrors, TopoplanError, type Diagnostic } from '../model/diagnostic.js';
import { mapMembers, mapOf } from '../model/value.js';
import { withCommand } from './command.js';
import type { CommonOptions } from './options.js';
import { loadProject } from './project.js';
import { findSource, missingBlueprint, parseSource } from './source.js';

export interface ValidateOptions extends CommonOptions {
  /** Default: the project's blueprint. */
  readonly files?: readonly string[];
}

export interface ValidatedBlueprint {
  /** As it was given. */
  readonly file: string;
  readonly valid: boolean;
  readonly diagnostics: readonly Diagnostic[];
  /** Empty unless the blueprint is valid. */
  readonly nodes: {
    readonly [name: string]: {
      readonly type: string;
      /** With inputs at their defaults. Null if the count needs an input that has none. */
      readonly instances: number | null;
      readonly relationships: readonly { readonly type: string; readonly target: string }[];
    };
  };
}

/** Checks the language only: no inputs, credentials or state. An invalid blueprint is a result. */
export function validate(options: ValidateOptions = {}): Promise<ValidatedBlueprint[]> {
  return withCommand(options, async (command) => {
    const project = await loadProject(command, options);
    const results: ValidatedBlueprint[] = [];
    for (const file of options.files?.length ? options.files : [project.blueprint]) {
      const parse = async (): ReturnType<typeof parseSource> => {
        // The lock file is the project's, so another blueprint's imports are not pinned in it.
        const pinning =
          resolve(command.directory, file) === resolve(command.directory, project.blueprint)
            ? 'write'
            : 'read';
        const source = await findSource(command, file, project.blueprints, pinning);
        if (!source) throw missingBlueprint(file);
        return parseSource(command, source, project.sensitiveInputs);
      };
      const { blueprint, diagnostics } = await parse().catch((thrown: unknown) => {
        if (!(thrown instanceof TopoplanError)) throw thrown;
        return { blueprint: undefined, diagnostics: diagnosticsOf(thrown) };
      });
      const nodes = blueprint ? nodesOf(blueprint) : {};
      results.push({
        file,
        valid: !hasErrors(diagnostics),
        diagnostics: command.report(diagnostics),
        nodes,
      });
    }
    return results;
  });
}

function nodesOf({ nodes, instanceCounts }: Blueprint): ValidatedBlueprint['nodes'] {
  return mapMembers(mapOf(nodes), ({ name, type, relationships }) => ({
    type,
    instances: instanceCounts.get(name) ?? null,
    relationships: relationships.map((it) => ({ type: it.type, target: it.target })),
  }));
}
