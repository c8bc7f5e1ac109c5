import { error, warning, type Diagnostic } from '../../../model/diagnostic.js';
import { sameValue } from '../../../model/equality.js';
import { valueAt } from '../../../model/path.js';
import type { Value } from '../../../model/value.js';
import type { ApiResponse } from '../connection/api-server.js';
import { locateField } from './field-path.js';
import { listAt, textAt } from './fields.js';
import { describeName, type ObjectName } from './object-name.js';
import { changedMeanwhile } from './refusal.js';

export interface Conflict {
  readonly field: string;
  readonly manager: string;
  readonly isByHand: boolean;
}

/** Versions of one object's manifest, with nothing concealed. */
export interface Versions {
  readonly wanted: Value;
  /** What was last applied, or null. */
  readonly applied: Value;
  /** The live fields of that when the plan read them, and now. */
  readonly seen: Value;
  readonly current: Value;
}

const controllers = /^(kube-[\w-]+|kubelet|k3s|([\w-]+-)?cloud-controller-manager)$/;

/** The server writes `conflict with "NAME"`, and adds `using VERSION` unless NAME applied it. */
export function conflictsOf({ status, body }: ApiResponse): Conflict[] {
  const causes = status === 409 ? listAt(body, 'details', 'causes') : [];
  return causes
    .filter((cause) => textAt(cause, 'reason') === 'FieldManagerConflict')
    .map((cause) => {
      const message = textAt(cause, 'message') ?? '';
      const [, manager = message, rest = ''] = /"((?:[^"\\]|\\.)*)"(.*)/.exec(message) ?? [];
      const isAutomatic = controllers.test(manager) || rest.includes('subresource "scale"');
      const isByHand = manager.startsWith('kubectl') || (rest.includes(' using ') && !isAutomatic);
      return { field: textAt(cause, 'field') ?? '', manager, isByHand };
    });
}

/** A warning for a field that is to be taken back, and an error for one that must not be. */
export function judgeConflict(
  conflict: Conflict,
  name: ObjectName,
  versions: Versions,
): Diagnostic {
  const { field, manager, isByHand } = conflict;
  const path = ['manifest', ...locateField(versions.wanted, field).path];
  const subject = `${field.replace(/^\./, '')} of ${describeName(name)}`;
  if (!isByHand || !locateField(versions.applied, field).isWhole) {
    return error('field-conflict', `${subject} is managed by "${manager}", with another value.`, {
      path,
      hint:
        'To leave it to that manager, take it out of the manifest or list it in lifecycle.ignore_changes. ' +
        'To take it over, set options.force_conflicts: true.',
    });
  }
  const fieldOf = (manifest: Value): Value => {
    const found = locateField(manifest, field);
    return found.isWhole ? (valueAt(manifest, found.path) ?? null) : null;
  };
  if (!sameValue(fieldOf(versions.seen), fieldOf(versions.current))) {
    const message = `${subject} has been changed by "${manager}" since it was read.`;
    return { ...changedMeanwhile(name), message, path };
  }
  return warning('field-taken-back', `${subject} was changed by "${manager}", and is taken back.`, {
    path,
  });
}
