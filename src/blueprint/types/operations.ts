import type { Expression, ExpressionMap } from '../../model/expression.js';
import type { Executor } from '../../model/library.js';
import { suggest } from '../../model/suggestion.js';
import { mapOf } from '../../model/value.js';
import { expressionMapOf } from '../functions/intrinsic.js';
import type { Report } from '../report.js';
import type { Fragment } from '../syntax/fragment.js';
import type { Property } from './properties.js';

/** An operation as a type or a template writes it. */
export interface OperationDefinition {
  /** Absent when it names no implementation. */
  readonly implementation?: Fragment;
  readonly inputs: ExpressionMap;
  /** Inputs that a type declares without a default. */
  readonly wanted: readonly string[];
  readonly settings: OperationSettings;
  readonly fragment: Fragment;
}

/** It has a key only for what was written. */
export interface OperationSettings {
  executor?: Executor;
  maxRetries?: number;
  retryInterval?: number;
  timeout?: number;
  timeoutRecoverable?: boolean;
}

/** Operations by full name: `cloudify.interfaces.lifecycle.create`. */
export type Interfaces = ReadonlyMap<string, OperationDefinition>;

/** A type's operations. Each that it writes replaces the inherited one whole. */
export function typeInterfaces(
  inherited: Interfaces,
  written: Fragment,
  readInput: (name: string, declaration: Fragment) => Property,
  report: Report,
): Interfaces {
  return overlay(inherited, written, (fragment) => {
    const inputs: [string, Expression][] = [];
    const wanted: string[] = [];
    for (const [name, declaration] of fragment.get('inputs').entries()) {
      const input = readInput(name, declaration);
      if (input.default !== undefined) inputs.push([name, input.default]);
      // Cloudify wants a value even for an input that says it is not required.
      else if (input.isRequired || !declaration.source.isBuiltIn) wanted.push(name);
    }
    return read(fragment, mapOf(inputs), wanted, report);
  });
}

/** A template's operations. Each adds to its type's, unless it names another implementation. */
export function templateInterfaces(
  inherited: Interfaces,
  written: Fragment,
  report: Report,
): Interfaces {
  return overlay(inherited, written, (fragment, base) => {
    const own = read(fragment, expressionMapOf(fragment.get('inputs')), [], report);
    if (!own || !base) return own;
    if (own.implementation && own.implementation.name !== base.implementation?.name) return own;
    return {
      implementation: base.implementation,
      inputs: { ...base.inputs, ...own.inputs },
      wanted: base.wanted.filter((name) => !Object.hasOwn(own.inputs, name)),
      settings: { ...base.settings, ...own.settings },
      fragment,
    };
  });
}

function overlay(
  inherited: Interfaces,
  written: Fragment,
  define: (fragment: Fragment, base?: OperationDefinition) => OperationDefinition | undefined,
): Interfaces {
  if (!written.isSet) return inherited;
  const operations = new Map(inherited);
  for (const [interfaceName, section] of written.entries()) {
    for (const [operationName, fragment] of section.entries()) {
      const name = `${interfaceName}.${operationName}`;
      const operation = define(fragment, inherited.get(name));
      if (operation) operations.set(name, operation);
      else operations.delete(name);
    }
  }
  return operations;
}

/** `undefined` for an operation that says nothing, which disables the inherited one. */
function read(
  fragment: Fragment,
  inputs: ExpressionMap,
  wanted: readonly string[],
  report: Report,
): OperationDefinition | undefined {
  const field = fragment.text === undefined ? fragment.get('implementation') : fragment;
  const implementation = field.text ? field : undefined;
  const settings = fragment.text === undefined ? readSettings(fragment, report) : {};
  const isEmpty = Object.keys(inputs).length + wanted.length + Object.keys(settings).length === 0;
  return !implementation && isEmpty
    ? undefined
    : { implementation, inputs, wanted, settings, fragment };
}

const numericSettings = [
  ['max_retries', 'maxRetries', -1],
  ['retry_interval', 'retryInterval', 0],
  ['timeout', 'timeout', 0],
] as const;

function readSettings(operation: Fragment, report: Report): OperationSettings {
  const settings: OperationSettings = {};
  const executor = readExecutor(operation.get('executor'), report);
  if (executor) settings.executor = executor;
  for (const [key, setting, least] of numericSettings) {
    const field = operation.get(key);
    const { number } = field;
    if (number === undefined) continue;
    settings[setting] = number;
    if (number >= least && Number.isFinite(number)) continue;
    report.error('out-of-range', `${key} must be ${least} or more.`, field.locateValue);
  }
  const isRecoverable = operation.get('timeout_recoverable').boolean;
  if (isRecoverable !== undefined) settings.timeoutRecoverable = isRecoverable;
  return settings;
}

const executors: readonly Executor[] = ['central_deployment_agent', 'host_agent'];

export function readExecutor(field: Fragment, report: Report): Executor | undefined {
  const { text } = field;
  const executor = executors.find((known) => known === text);
  if (text !== undefined && !executor) {
    const message = `An executor is ${executors.join(' or ')}, not "${text}".`;
    report.error('invalid-executor', message, field.locateValue, suggest(text, executors));
  }
  return executor;
}
