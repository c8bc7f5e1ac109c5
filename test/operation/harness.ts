import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { createOperationDriver } from '../../src/drivers/operation/driver.js';
import { amended } from '../../src/model/amendment.js';
import type { Applied, ResourceObject, StepContext, Subject } from '../../src/model/driver.js';
import { evaluate } from '../../src/model/evaluation.js';
import { isConstant, Reference } from '../../src/model/expression.js';
import { valueAt } from '../../src/model/path.js';
import type {
  Phase,
  ScriptParty,
  ScriptProgram,
  ScriptStep,
} from '../../src/model/script-program.js';
import { mapMembers, type Value, type ValueMap } from '../../src/model/value.js';

export type StepSketch = string | (Partial<ScriptStep> & { readonly text: string });

/** A node: its scripts by phase and key. Relationship keys have the target `db_1`. */
export type NodeSketch = Partial<Record<Phase, Record<string, StepSketch>>> & {
  readonly properties?: ValueMap;
};

export const subject: Subject = {
  address: 'topoplan_operation.web',
  mode: 'managed',
  type: 'topoplan_operation',
  warn: () => undefined,
};

function partyOf(node: string, properties: ValueMap): ScriptParty {
  const attributes = new Reference(`topoplan_operation.${node}`, ['runtime_properties'], 'amended');
  const type = 'cloudify.nodes.Root';
  const identity = { node, type, hierarchy: [type], id: `${node}_1`, index: 1 };
  return { ...identity, properties, attributes, hostIp: '10.0.0.1', holder: attributes };
}

/** What the catalog would make of a node. */
export function lower(node: NodeSketch): { inputs: ValueMap; late: ScriptProgram } {
  const scripts: Record<string, string> = {};
  const stepsOf = (phase: Phase): ScriptStep[] =>
    Object.entries(node[phase] ?? {}).map(([key, sketch]) => {
      const { text, ...rest } = typeof sketch === 'string' ? { text: sketch } : sketch;
      const sha256 = createHash('sha256').update(text).digest('hex');
      scripts[sha256] = text;
      return {
        key,
        operation: `cloudify.interfaces.lifecycle.${key}`,
        runner: 'script',
        script: `scripts/${key}.sh`,
        sha256,
        inputs: {},
        settings: {},
        relationship: key.includes(':') ? { target: 'db_1', side: 'source' } : null,
        maxRetries: 0,
        retryInterval: 0,
        timeout: null,
        timeoutRecoverable: false,
        ...rest,
      };
    });
  const summarize = (steps: readonly ScriptStep[]): ValueMap =>
    Object.fromEntries(
      steps.map(({ key, runner, script, sha256, inputs }) => [
        key,
        { runner, script, sha256, inputs: isConstant(inputs) ? inputs : {} },
      ]),
    );
  const properties = node.properties ?? {};
  const steps = {
    install: stepsOf('install'),
    update: stepsOf('update'),
    uninstall: stepsOf('uninstall'),
  };
  const parties = {
    self: partyOf('web', properties),
    targets: { db_1: partyOf('db', { port: 5432 }) },
  };
  return {
    inputs: { node_type: 'app', contained_in: null, properties, ...mapMembers(steps, summarize) },
    late: { deployment: 'prod', blueprint: 'shop', scripts, files: {}, ...parties, ...steps },
  };
}

/** The driver in a scratch folder, with a stand-in for the engine that remembers what it is told. */
export async function startDriver() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'operation-test-')));
  const temporary = join(folder, "it's temporary");
  mkdirSync(temporary);
  const environment = { PATH: process.env['PATH'] ?? '', TMPDIR: temporary, INHERITED: 'yes' };
  const options = { environment, blueprintDirectory: folder, workingDirectory: folder };
  const driver = createOperationDriver(options);
  const session = await driver.open({}, subject.warn);
  onTestFinished(async () => {
    await driver.close();
    rmSync(folder, { recursive: true, force: true });
  });

  const logs: string[] = [];
  const checkpoints: ResourceObject[] = [];
  const values = new Map<string, Value>();
  const cancellation = new AbortController();
  const read = ({ address, path }: Reference): Value =>
    valueAt(values.get(address) ?? null, path) ?? null;
  const context: StepContext = {
    signal: cancellation.signal,
    log: (line, level) => {
      if (!line.startsWith('running ')) logs.push(level === 'info' ? line : `${level}: ${line}`);
    },
    idle: () => cancellation.signal,
    checkpoint: async (object) => {
      checkpoints.push(object);
      values.set(subject.address, object.value);
    },
    evaluate: (expression) => evaluate(expression, { read, secret: () => 'hunter2' }),
    peers: () => checkpoints.slice(-1),
    amend: async (address, path, value) => {
      values.set(
        address,
        amended(values.get(address) ?? null, [
          value === undefined ? { path, value: null, isRemoval: true } : { path, value },
        ]),
      );
    },
  };

  const apply = async (node: NodeSketch, prior: ResourceObject | null = null): Promise<Applied> => {
    const { inputs, late } = lower(node);
    const request = {
      prior,
      inputs: await driver.validate(subject, inputs, []),
      ignoreChanges: [],
    };
    const { object } = await session.plan(subject, request);
    return session.apply(subject, { prior, planned: { ...request, object }, late }, context);
  };
  const destroy = (node: NodeSketch, prior: ResourceObject | null): Promise<Applied> =>
    session.apply(subject, { prior, planned: null, late: lower(node).late }, context);

  return {
    folder,
    temporary,
    options,
    driver,
    session,
    context,
    cancellation,
    logs,
    checkpoints,
    values,
    apply,
    destroy,
    run: (create: StepSketch) => apply({ install: { create } }),
    file: (name: string) =>
      existsSync(join(folder, name)) ? readFileSync(join(folder, name), 'utf8') : '',
  };
}

export function isRunning(pid: number): boolean {
  try {
    process.kill(pid, 0);
    // Where nothing reaps orphans, a process that has ended lingers as a zombie.
    const status = `/proc/${pid}/stat`;
    return !existsSync(status) || !/\) Z /.test(readFileSync(status, 'utf8'));
  } catch {
    return false;
  }
}

/** For `expect.poll`: long enough for a busy machine. */
export const eventually = { timeout: 30_000 };
