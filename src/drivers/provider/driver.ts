import { diagnosticsOf, TopoplanError, type Diagnostic } from '../../model/diagnostic.js';
import type { Driver } from '../../model/driver.js';
import { sameValue } from '../../model/equality.js';
import type { Path } from '../../model/path.js';
import type { Shapes } from '../../model/shape.js';
import type { ValueMap } from '../../model/value.js';
import { writeInputs } from './calls/configuration.js';
import { departures } from './change/compatibility.js';
import { resolveIgnored } from './change/ignored-paths.js';
import { preview } from './change/preview.js';
import { identitySettings } from './identity-settings.js';
import { ProviderProcesses } from './processes.js';
import { capabilities } from './protocol/client.js';
import { ask } from './protocol/exchange.js';
import type { ProviderSchema } from './protocol/provider-schema.js';
import { requireSupported, typeFinder, type ResourceType } from './resource-type.js';
import { schemaCacheFile } from './schema-cache.js';
import { loadSchemas } from './schema-loading.js';
import { configure, sessionOf } from './session.js';
import { convertInputs } from './values/conversion.js';
import { concealInputs } from './values/sensitivity.js';
import { outlineUnknowns } from './values/unknowns.js';

export interface ProviderBinary {
  /** `host/namespace/type`. */
  readonly name: string;
  readonly version: string;
  readonly executable: string;
  /** Differs for every other binary. Schemas are cached by it. */
  readonly digest: string;
}

export interface ProviderOptions {
  readonly cacheDirectory: string;
  /** The provider's whole base environment. */
  readonly environment: Readonly<Record<string, string>>;
  readonly workingDirectory: string;
}

export type ProviderDriver = Driver & { readonly shapes: Shapes };

/** Hosts a Terraform or OpenTofu provider. The caller must `close` the result. */
export async function loadProviderDriver(
  provider: ProviderBinary,
  { cacheDirectory, environment, workingDirectory }: ProviderOptions,
): Promise<ProviderDriver> {
  const { name, executable, digest } = provider;
  const processes = new ProviderProcesses({ name, executable, environment, workingDirectory });
  try {
    const schemas = await loadSchemas(processes, schemaCacheFile(cacheDirectory, digest));
    return driverOf(provider, schemas, processes);
  } catch (thrown) {
    await processes.close();
    throw thrown;
  }
}

function driverOf(
  { name, version, digest }: ProviderBinary,
  schemas: ProviderSchema,
  processes: ProviderProcesses,
): ProviderDriver {
  const findType = typeFinder(schemas, `${name} ${version}`);
  const convertSettings = (settings: ValueMap): ValueMap => {
    const { fields } = requireSupported(schemas.settings, name);
    return concealInputs(fields, convertInputs(fields, settings, `The provider ${name}`));
  };

  return {
    origin: { name, version, digest },
    readsBack: true,
    isRepeatable: true,
    shapes: schemas,

    async validate(subject, written, ignoreChanges, accepted) {
      const type = findType(subject);
      const inputs = checkInputs(type, written, ignoreChanges);
      if (accepted && sameValue(inputs, accepted)) return inputs;
      const client = await processes.shared();
      const exchange = { client, warn: subject.warn, inputs: written, given: [inputs] };
      const request = { 1: type.name, 2: writeInputs(type.schema, inputs) };
      if (subject.mode === 'data') await ask(exchange, 'validateData', request);
      else await ask(exchange, 'validateResource', { ...request, 3: capabilities });
      return inputs;
    },

    identify: (settings) => identitySettings(convertSettings(settings)),

    preview(subject, inputs) {
      const { schema } = findType(subject);
      return outlineUnknowns(schema.type, preview(schema, subject.mode, inputs));
    },

    // The protocol does not bind a data source to give back even its own inputs.
    brokenPromises: (subject, promised, planned) =>
      subject.mode === 'data' ? [] : departures(findType(subject).schema, promised, planned),

    async open(written, warn) {
      const settings = convertSettings(written);
      const client = await processes.claim();
      await configure(client, schemas.settings, settings, warn);
      return sessionOf(client, settings, findType);
    },

    close: () => processes.close(),
  };
}

/** Converts inputs, and reports their mistakes together with those in `ignore_changes`. */
function checkInputs(
  { name, schema }: ResourceType,
  written: ValueMap,
  ignoreChanges: readonly Path[],
): ValueMap {
  const mistakes: Diagnostic[] = [];
  const attempt = <T>(check: () => T): T | undefined => {
    try {
      return check();
    } catch (thrown) {
      mistakes.push(...diagnosticsOf(thrown));
      return undefined;
    }
  };
  const inputs = attempt(() => convertInputs(schema.fields, written, name));
  attempt(() => resolveIgnored(schema, ignoreChanges));
  if (!inputs || mistakes.length > 0) throw new TopoplanError(mistakes);
  return concealInputs(schema.fields, inputs);
}
