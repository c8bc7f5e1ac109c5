import { readFile, writeFile } from 'node:fs/promises';
import { resolve } from 'node:path';
import { unlessAbsent } from '../../model/absence.js';
import { failure } from '../../model/diagnostic.js';
import type { ResourceObject, Session, Subject } from '../../model/driver.js';
import type { ValueMap } from '../../model/value.js';
import { applyModule } from './apply.js';
import { onOneLine } from './backend.js';
import { at, plainAt, textAt } from './fields.js';
import type { ModuleOptions } from './options.js';
import { planModule } from './plan.js';
import { readModule } from './read.js';
import { notesOf, objectOf, schemaVersion, setupOf, variablesOf, type Notes } from './record.js';
import { withOldSecretsConcealed } from './secrecy.js';
import { accessOf, placeOf } from './settings.js';
import { contentsOf, noContents } from './shown.js';
import type { Code } from './source.js';
import type { Workspace } from './workspace.js';
import type { Workspaces } from './workspaces.js';

/** A workspace that has a module's state, with the arguments that give the module its variables. */
export interface Stage {
  readonly workspace: Workspace;
  readonly variables: readonly string[];
  /** The object as the state is now, with these contents or else those that the program shows. */
  object(contents?: ValueMap): Promise<ResourceObject>;
}

export interface Staging {
  codeOf(inputs: ValueMap): Promise<Code>;
  /** `isStored` is for inputs from state, whose secret variables may have been rotated since. */
  on<T>(
    subject: Subject,
    module: {
      inputs: ValueMap;
      notes: Notes & { code: Code };
      prior: ResourceObject | null;
      isStored: boolean;
    },
    work: (stage: Stage) => Promise<T>,
  ): Promise<T>;
}

export function openSession(
  settings: ValueMap,
  workspaces: Workspaces,
  options: ModuleOptions,
): Session {
  const access = accessOf(settings);
  const place = placeOf(settings, options.environment);
  const staging: Staging = {
    codeOf: (inputs) => workspaces.codeOf(inputs),
    async on({ address }, { inputs, notes: { code, lock, state }, prior, isStored }, work) {
      const workspace = await workspaces.of(address, settings, setupOf(inputs, code, lock, access));
      return workspace.turns.run(async () => {
        workspace.state.text = state;
        const file = workspace.file('variables.tfvars.json');
        await writeFile(file, variablesOf(inputs, code, isStored ? access.secretVariables : {}));
        const files = [file, textAt(inputs, 'tfvars')].filter(Boolean);
        const object: Stage['object'] = async (given) => {
          const contents = given ?? contentsOf(at(await workspace.show(), 'values'));
          return objectOf(inputs, withOldSecretsConcealed(contents, prior), {
            code,
            place,
            lock: workspace.lock,
            state: workspace.state.text,
          });
        };
        return work({ workspace, variables: files.map((it) => `-var-file=${it}`), object });
      });
    },
  };
  const onStored = <T>(
    subject: Subject,
    stored: ResourceObject,
    work: (stage: Stage) => Promise<T>,
  ): Promise<T | ResourceObject> => {
    const { code, ...notes } = notesOf(stored);
    if (!code) return Promise.resolve(stored);
    return staging.on(
      subject,
      { inputs: stored.inputs, notes: { ...notes, code }, prior: stored, isStored: true },
      work,
    );
  };

  return {
    upgrade: async (subject, stored) => {
      if (stored.schemaVersion > schemaVersion) {
        throw failure('newer-state', 'A newer topoplan recorded this module.', {
          hint: 'Upgrade topoplan.',
        });
      }
      // A checkpoint holds the module's state, and little more than the ids of what that has in it.
      const isCheckpoint = plainAt(stored.value, 'unfinished') === true;
      return isCheckpoint ? onStored(subject, stored, (stage) => stage.object()) : stored;
    },
    read: (subject, prior) => onStored(subject, prior, (stage) => readModule(stage, prior, place)),
    lookUp: async () => {
      throw failure('unsupported', 'A module is not a data source.');
    },
    import: async (_subject, path) => {
      const state = await unlessAbsent(readFile(resolve(options.workingDirectory, path), 'utf8'));
      if (state === undefined || !/"lineage"\s*:/.test(state)) {
        throw failure('invalid-import', `${path} is no Terraform state file.`, {
          hint: 'Save one with "tofu state pull > FILE".',
        });
      }
      return objectOf({}, noContents, {
        state: onOneLine(state),
        lock: undefined,
        code: undefined,
      });
    },
    plan: (subject, request) => planModule(staging, subject, request),
    apply: (subject, request, context) => applyModule(staging, subject, request, context),
  };
}
