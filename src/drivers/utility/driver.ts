import { failure, TopoplanError } from '../../model/diagnostic.js';
import type {
  Applied,
  ApplyRequest,
  Driver,
  ResourceObject,
  Session,
  StepContext,
} from '../../model/driver.js';
import { brokenPromises } from '../../model/equality.js';
import { keepPrior } from '../../model/ignored-changes.js';
import {
  fileType,
  keyType,
  passwordType,
  secretType,
  textType,
  type SecretStore,
} from '../../model/utility.js';
import { Disk } from './disk.js';
import { entryContent } from './entry.js';
import { FileResource, isBorrowed } from './file.js';
import { Holder } from './holder.js';
import { keyContent } from './key.js';
import { passwordContent } from './password.js';
import { schemaVersion, type ResourceType } from './resource-type.js';
import { textResource } from './text.js';

export interface UtilityOptions {
  readonly environment: Readonly<Record<string, string>>;
  /** Where a relative path starts. */
  readonly workingDirectory: string;
  /** Validating needs none. */
  readonly secrets: SecretStore | undefined;
}

/** Raise this when a saved plan would come to do something else. */
const revision = '1';

/** The driver of keys, passwords, stored secrets, and files on this machine. */
export function createUtilityDriver(options: UtilityOptions): Driver {
  const types = typesFor(options);
  const typeOf = (name: string): ResourceType => {
    const type = types.get(name);
    if (!type) throw newerState();
    return type;
  };
  const session: Session = {
    upgrade: async (_subject, stored) => {
      if (stored.schemaVersion > schemaVersion) throw newerState();
      return stored;
    },
    read: ({ type }, prior) => typeOf(type).read(prior),
    lookUp: async ({ type }) => {
      throw failure('unsupported', `${type} is not a data source.`);
    },
    import: ({ type }, id) => typeOf(type).import(id),
    adopt: async (subject, inputs, properties) => {
      const type = typeOf(subject.type);
      if (type.adopt) return type.adopt(inputs, properties);
      const creation = { prior: null, inputs, ignoreChanges: [], isVacated: false };
      return (await type.plan(subject, creation)).object;
    },
    plan: (subject, { prior, inputs: given, ignoreChanges, isVacated = false }) => {
      // An import has few inputs.
      const inputs = keepPrior(given, { ...given, ...prior?.inputs }, ignoreChanges);
      return typeOf(subject.type).plan(subject, { prior, inputs, ignoreChanges, isVacated });
    },
    apply: ({ type }, request, context) => apply(typeOf(type), request, context),
  };
  return {
    origin: { name: 'topoplan', version: revision, digest: `utility-${revision}` },
    readsBack: true,
    naming: {
      claim: (_identity, type, inputs) => {
        const name = typeOf(type).claim(inputs);
        return name === undefined ? undefined : `${type} ${name}`;
      },
      footprint: () => ({ holds: [], needs: [] }),
      owns: (object) => !isBorrowed(object),
    },
    validate: async ({ type }, inputs) => typeOf(type).validate(inputs),
    identify: () => ({}),
    // It has no settings that could be unknown.
    preview: () => ({}),
    brokenPromises: (_subject, promised, planned) => brokenPromises(promised, planned),
    open: async () => session,
    close: async () => {},
  };
}

function typesFor(options: UtilityOptions): ReadonlyMap<string, ResourceType> {
  const disk = new Disk(options.environment, options.workingDirectory);
  const store = (): SecretStore => {
    if (!options.secrets) throw new Error('Secrets were asked for before state was read.');
    return options.secrets;
  };
  const key = keyContent((path) => disk.resolve(path));
  return new Map<string, ResourceType>([
    [keyType, new Holder(key, store)],
    [passwordType, new Holder(passwordContent, store)],
    [secretType, new Holder(entryContent, store)],
    [fileType, new FileResource(disk)],
    [textType, textResource],
  ]);
}

/** A failure leaves the last checkpoint standing, and the next refresh tells the rest. */
async function apply(
  type: ResourceType,
  request: ApplyRequest,
  context: StepContext,
): Promise<Applied> {
  let object = request.prior;
  const checkpoint = (reached: ResourceObject): Promise<void> => {
    object = reached;
    return context.checkpoint(reached);
  };
  try {
    return await type.apply(request, { ...context, checkpoint });
  } catch (thrown) {
    if (!(thrown instanceof TopoplanError)) throw thrown;
    return { object, diagnostics: thrown.diagnostics };
  }
}

function newerState(): Error {
  return failure('newer-state', 'A newer topoplan recorded this.', { hint: 'Upgrade topoplan.' });
}
