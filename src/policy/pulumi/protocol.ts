/** The messages of `pulumirpc.Analyzer`, by the field numbers in Pulumi's analyzer.proto. */
import type { Fields, Message } from '../../plugin/protobuf.js';
import { decodeStruct, encodeStruct, type Struct } from '../../plugin/struct.js';
import type { Dependencies, Exhibit } from './exhibit.js';

/** In the order of their numbers. */
export const enforcements = ['advisory', 'mandatory', 'disabled', 'remediate'] as const;
export type Enforcement = (typeof enforcements)[number];

export interface Setting {
  readonly enforcement: Enforcement;
  readonly properties: Struct;
}

export interface Policy {
  readonly name: string;
  readonly enforcement: Enforcement;
  /** Older packs do not say. */
  readonly kind: 'resource' | 'stack' | undefined;
  readonly schema: { readonly properties: Struct; readonly required: string[] } | undefined;
}

export interface PackInfo {
  readonly name: string;
  readonly policies: readonly Policy[];
  readonly supportsConfig: boolean;
  /** What the pack's own code has configured. */
  readonly initialConfig: ReadonlyMap<string, Setting>;
}

export interface Violation {
  readonly policy: string;
  readonly description: string;
  readonly message: string;
  readonly enforcement: Enforcement;
  readonly urn: string;
}

export interface Remediation {
  readonly policy: string;
  readonly description: string;
  /** All of them, after this remediation and those before it. */
  readonly properties: Struct | undefined;
  readonly warning: string;
}

export function readInfo(info: Message): PackInfo {
  const initialConfig = info.messages(6).map((entry) => {
    const setting = entry.message(2);
    const properties = decodeStruct(setting.bytes(2));
    return [entry.text(1), { enforcement: enforcementAt(setting, 1), properties }] as const;
  });
  return {
    name: info.text(1),
    policies: info.messages(3).map(readPolicy),
    supportsConfig: info.flag(5),
    initialConfig: new Map(initialConfig),
  };
}

function readPolicy(policy: Message): Policy {
  const schema = policy.message(6);
  return {
    name: policy.text(1),
    enforcement: enforcementAt(policy, 5),
    kind: ([undefined, 'resource', 'stack'] as const)[policy.integer(7)],
    schema: policy.has(6)
      ? { properties: decodeStruct(schema.bytes(1)), required: schema.texts(2) }
      : undefined,
  };
}

/** A level from a later version of the protocol is not taken lightly. */
function enforcementAt(message: Message, field: number): Enforcement {
  return enforcements[message.integer(field)] ?? 'mandatory';
}

export function readViolations(response: Message): Violation[] {
  return response.messages(2).map((diagnostic) => ({
    policy: diagnostic.text(1),
    description: diagnostic.text(4),
    message: diagnostic.text(5),
    enforcement: enforcementAt(diagnostic, 7),
    urn: diagnostic.text(8),
  }));
}

export function readRemediations(response: Message): Remediation[] {
  return response.messages(1).map((remediation) => ({
    policy: remediation.text(1),
    description: remediation.text(4),
    properties: remediation.has(5) ? decodeStruct(remediation.bytes(5)) : undefined,
    warning: remediation.text(6),
  }));
}

export function configureRequest(settings: ReadonlyMap<string, Setting>): Fields {
  const entries = [...settings].map(([name, { enforcement, properties }]) => ({
    1: name,
    2: { 1: enforcements.indexOf(enforcement), 2: encodeStruct(properties) },
  }));
  return { 1: entries };
}

/** An `AnalyzeRequest`. A pack fails unless it has properties and options, be they empty. */
export function resourceRequest(exhibit: Exhibit, provider: Exhibit | undefined): Fields {
  return described(exhibit, exhibit.inputs, provider);
}

/** An `AnalyzerResource`, whose dependencies are URNs. */
export function stackEntry(
  exhibit: Exhibit,
  provider: Exhibit | undefined,
  { all, byProperty }: Dependencies,
): Fields {
  return {
    ...described(exhibit, exhibit.outputs, provider),
    7: exhibit.parent,
    8: all,
    9: byProperty.map(([name, urns]) => ({ 1: name, 2: { 1: urns } })),
  };
}

function described(exhibit: Exhibit, properties: Struct, provider: Exhibit | undefined): Fields {
  return {
    ...identified(exhibit, properties),
    5: exhibit.options ?? {},
    6: provider && identified(provider, provider.inputs),
  };
}

function identified({ type, urn, name }: Exhibit, properties: Struct): Fields {
  return { 1: type, 2: encodeStruct(properties), 3: urn, 4: name };
}
