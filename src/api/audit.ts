import { basename, delimiter, dirname, join, resolve } from 'node:path';
import { subjectOf, about, driverOf } from '../engine/run.js';
import { diagnosticsOf, failure, TopoplanError, type Diagnostic } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import { evaluate } from '../model/evaluation.js';
import { isUrl } from '../model/files.js';
import type { Desired } from '../model/resource.js';
import { emptyState } from '../model/state.js';
import { unknown } from '../model/value.js';
import { withCommand, type Command } from './command.js';
import { compile } from './compile.js';
import { findBlueprints } from './discovery.js';
import type { CommonOptions } from './options.js';
import { loadProject } from './project.js';
import { findSource, missingBlueprint } from './source.js';
import { kindOf } from './text-file.js';

export interface AuditOptions extends CommonOptions {
  /** The tree to search. Default: the project's folder. */
  readonly folder?: string;
}

export interface AuditResult {
  readonly blueprints: readonly AuditedBlueprint[];
  /** Each reason with the number of blueprints that it blocks, the largest first. */
  readonly causes: readonly {
    readonly reason: string;
    readonly blueprints: number;
    /** How many of them have no other reason. */
    readonly alone: number;
  }[];
}

export interface AuditedBlueprint {
  /** Relative to the tree, as are the files in `diagnostics`. */
  readonly file: string;
  readonly status: 'ready' | 'unsupported' | 'invalid';
  readonly reasons: readonly string[];
  /** Where each reason arises. */
  readonly diagnostics: readonly Diagnostic[];
}

/** The codes that say what topoplan, or this machine, lacks. Any other error is the blueprint's. */
const lacks = new Set([
  'unsupported',
  'unsupported-attribute',
  'unsupported-field',
  'unsupported-function',
  'unsupported-import',
  'unsupported-operation',
  'unsupported-plugin',
  'unsupported-schema',
  'unsupported-type',
  'unsupported-workflow',
  'dynamic-attribute',
  'missing-archive',
  'missing-blueprint-id',
  'offline',
  'provider-not-found',
]);

/** Says which blueprints in a tree would run. It downloads nothing and writes nothing there. */
export function audit(options: AuditOptions = {}): Promise<AuditResult> {
  return withCommand(options, async (command) => {
    const { folder = '.' } = options;
    const root = resolve(command.directory, folder);
    if ((await kindOf(root)) !== 'folder')
      throw failure('missing-folder', `There is no folder ${folder}.`);

    const imported = new Set<string>();
    const audited: (AuditedBlueprint & { hasNodes: boolean })[] = [];
    for (const file of await findBlueprints(root)) {
      if (command.stop.aborted) throw failure('interrupted', 'The audit was interrupted.');
      audited.push(await auditOne(command, root, file, imported));
    }
    // A file that another imports is a part of that one, unless it also stands by itself.
    const blueprints = audited
      .filter(
        ({ file, status, hasNodes }) =>
          !imported.has(join(root, file)) || (status !== 'invalid' && hasNodes),
      )
      .map(({ file, status, reasons, diagnostics }) => ({ file, status, reasons, diagnostics }));
    return { blueprints, causes: rank(blueprints) };
  });
}

/** Takes a blueprint as far as `plan` would before it needs inputs, credentials or state. */
async function auditOne(
  outer: Command,
  root: string,
  file: string,
  imported: Set<string>,
): Promise<AuditedBlueprint & { hasNodes: boolean }> {
  const directory = join(root, dirname(file));
  const folders = outer.pluginDirectories.join(delimiter);
  const environment = {
    ...outer.environment,
    TOPOPLAN_PLUGIN_DIR: folders,
    TOPOPLAN_STATE: '.topoplan',
  };
  let hasNodes = false;
  const found = await withCommand({ directory, environment, offline: true }, async (command) => {
    const { name, deployment, blueprints } = await loadProject(command, {});
    const source = await findSource(command, basename(file), blueprints, 'read');
    if (!source) throw missingBlueprint(file);
    try {
      const settings = {
        name,
        deployment,
        inputs: [],
        sensitiveInputs: [],
        isStrict: false,
        writeLock: false,
      };
      const { desired, gaps } = await compile(command, { source, state: emptyState, ...settings });
      return command.report([...gaps, ...(await checkFields(command, desired))]);
    } finally {
      const { [basename(file)]: text, ...others } = source.files.contents;
      hasNodes = typeof text === 'string' && text.includes('node_templates');
      for (const path of Object.keys(others)) imported.add(resolve(directory, path));
    }
  }).catch(diagnosticsOf);

  const diagnostics = found
    .filter(({ severity, code }) => severity === 'error' || lacks.has(code))
    .map((it) => ({
      ...it,
      file: it.file === undefined ? file : isUrl(it.file) ? it.file : join(dirname(file), it.file),
    }));
  const mistakes = diagnostics.filter(({ code }) => !lacks.has(code));
  const status = mistakes.length > 0 ? 'invalid' : diagnostics.length > 0 ? 'unsupported' : 'ready';
  const reasons = [
    ...new Set([...mistakes, ...diagnostics].map(({ message }) => message.split('\n')[0] ?? '')),
  ];
  return { file, status, reasons, diagnostics, hasNodes };
}

/** Has each driver check its resources' fields, with all that they read taken as unknown. */
async function checkFields(command: Command, desired: Desired): Promise<Diagnostic[]> {
  const scope = { read: () => unknown, secret: () => undefined };
  const problems: Diagnostic[] = [];
  for (const resource of desired.resources.values()) {
    const { connection, inputs, lifecycle } = resource;
    try {
      const driver = driverOf(command, connection.driver);
      driver.identify(evaluate(connection.settings, scope));
      await driver.validate(
        subjectOf(command, resource),
        evaluate(inputs, scope),
        lifecycle.ignoreChanges,
      );
    } catch (thrown) {
      if (!(thrown instanceof TopoplanError)) throw thrown;
      problems.push(...thrown.diagnostics.map((diagnostic) => about(resource, diagnostic)));
    }
  }
  return problems;
}

function rank(blueprints: readonly AuditedBlueprint[]): AuditResult['causes'] {
  const causes = new Map<string, AuditResult['causes'][number]>();
  for (const { reasons } of blueprints) {
    for (const reason of reasons) {
      const { blueprints: count = 0, alone = 0 } = causes.get(reason) ?? {};
      causes.set(reason, {
        reason,
        blueprints: count + 1,
        alone: alone + Number(reasons.length === 1),
      });
    }
  }
  return [...causes.values()].toSorted(
    (a, b) => b.blueprints - a.blueprints || compareText(a.reason, b.reason),
  );
}
