import type { Diagnostic } from '../model/diagnostic.js';
import type { Blueprint } from './blueprint.js';
import { Sections } from './imports/sections.js';
import { ImportWalk, type ImportOptions } from './imports/walk.js';
import { findScripts } from './nodes/scripts.js';
import { readBlueprint } from './reading.js';
import { Report } from './report.js';

export type { Blueprint, Node, NodeRelationship } from './blueprint.js';
export type { InputDeclaration } from './inputs/declaration.js';
export type ParseOptions = ImportOptions;

export interface ParseResult {
  /** `undefined` exactly when `diagnostics` holds an error. */
  readonly blueprint: Blueprint | undefined;
  readonly diagnostics: Diagnostic[];
}

/** Reads a blueprint and all that it imports. Mistakes come back as diagnostics, all at once. */
export async function parseBlueprint(main: string, options: ParseOptions): Promise<ParseResult> {
  const report = new Report();
  let blueprint: Blueprint | undefined;
  try {
    const imports = await new ImportWalk(main, options, report).run();
    if (imports) {
      const checking = { report, version: imports.version };
      const sections = new Sections(imports.documents, checking);
      const findScript = await findScripts(sections, imports, options.files, report);
      blueprint = readBlueprint(sections, imports, findScript, checking);
    }
  } catch (thrown) {
    report.addThrown(thrown);
  }
  return { blueprint: report.hasErrors ? undefined : blueprint, diagnostics: report.diagnostics };
}
