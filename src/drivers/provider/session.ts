import type { ResourceObject, Session, Subject, Warn } from '../../model/driver.js';
import type { ValueMap } from '../../model/value.js';
import { apply, notApplied } from './calls/apply.js';
import { writeInputs } from './calls/configuration.js';
import { plan } from './calls/plan.js';
import { importResource, lookUp, read } from './calls/read.js';
import { asItIs, upgrade } from './calls/upgrade.js';
import { capabilities, type ProviderClient } from './protocol/client.js';
import { ask, type Exchange } from './protocol/exchange.js';
import type { ResourceType } from './resource-type.js';
import type { Schema } from './schema.js';

/** Providers switch features on by the host's version. This is the first with write-only values. */
const terraformVersion = '1.11.0';

/** Configures a process with converted settings. A process is configured only once. */
export async function configure(
  client: ProviderClient,
  schema: Schema,
  settings: ValueMap,
  warn: Warn,
): Promise<void> {
  const exchange = { client, warn, inputs: settings, given: [] };
  const config = writeInputs(schema, settings);
  await ask(exchange, 'validateSettings', { 1: config });
  await ask(exchange, 'configure', { 1: terraformVersion, 2: config, 3: capabilities });
}

/** The calls that need a configured process. */
export function sessionOf(
  client: ProviderClient,
  settings: ValueMap,
  findType: (subject: Subject) => ResourceType,
): Session {
  const about = (subject: Subject, inputs: ValueMap, prior: ResourceObject | null): Exchange => ({
    client,
    warn: subject.warn,
    inputs,
    given: [settings, prior?.value ?? null],
  });

  return {
    async upgrade(subject, stored, isOwn) {
      // A data source is looked up afresh, and providers have no upgrade for one.
      if (subject.mode === 'data') return stored;
      const type = findType(subject);
      const current = isOwn ? asItIs(type, stored) : undefined;
      return current ?? upgrade(about(subject, stored.inputs, stored), type, stored);
    },
    async read(subject, prior) {
      return read(about(subject, prior.inputs, prior), findType(subject), prior);
    },
    async lookUp(subject, inputs) {
      return lookUp(about(subject, inputs, null), findType(subject), inputs);
    },
    async import(subject, id) {
      return importResource(about(subject, {}, null), findType(subject), id);
    },
    async plan(subject, request) {
      return plan(about(subject, request.inputs, request.prior), findType(subject), request);
    },
    async apply(subject, request, { signal }) {
      let type: ResourceType;
      try {
        type = findType(subject);
      } catch (thrown) {
        return notApplied(request, thrown);
      }
      const inputs = (request.planned ?? request.prior)?.inputs ?? {};
      return apply(about(subject, inputs, request.prior), type, request, signal);
    },
  };
}
