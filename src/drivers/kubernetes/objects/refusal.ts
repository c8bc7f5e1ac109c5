import { error, type Diagnostic } from '../../../model/diagnostic.js';
import type { Value } from '../../../model/value.js';
import type { ApiResponse } from '../connection/api-server.js';
import { locateField } from './field-path.js';
import { listAt, textAt } from './fields.js';
import { describeName, type ObjectName } from './object-name.js';

export interface Refusal {
  /**
   * `immutable`: only a new object can be so. `premature`: something else must exist first.
   * `uncertain`: the server failed, and may have stored the object.
   */
  readonly kind: 'invalid' | 'immutable' | 'premature' | 'uncertain';
  readonly diagnostics: readonly Diagnostic[];
}

const immutable = new RegExp(
  [
    'immutable',
    'updates to .* are forbidden',
    'cannot change roleRef',
    'may not change (once set|fields)',
    'may not be changed',
    '(cannot|can not|must not) be (changed|modified|updated)',
    'self ?== ?oldSelf|oldSelf ?== ?self',
  ].join('|'),
  'i',
);

const premature = new RegExp(
  [
    'failed calling webhook',
    '(namespaces?|serviceaccount|RuntimeClass) "[^"]*" not found',
    'because it is being terminated',
    'custom resource definition is terminating',
    'no PriorityClass with name',
    'attempting to grant RBAC permissions not currently held',
  ].join('|'),
);

/** These are the manifest's fault, though their status is 500. */
const malformed =
  /failed to create typed patch object|failed to convert new object|admission webhook/;

/** The start of a field's complaint, with the value that it quotes. */
const quotation =
  /^(Invalid value|Unsupported value|Duplicate value|Not found): ("(?:[^"\\]|\\.)*"|\{.*\}|\[.*\]|[\w.&]+\{.*\}|[^:]*)(?=: |$)/;

export function causeOf({ status, body }: ApiResponse): string {
  return textAt(body, 'message') ?? `HTTP status ${status}`;
}

/** What an answer other than success means. With `isSecret`, no value that it quotes is repeated. */
export function refusalOf(
  response: ApiResponse,
  name: ObjectName,
  manifest: Value,
  isSecret: boolean,
): Refusal {
  const { status, body } = response;
  const lead = `The cluster refuses ${describeName(name)}`;
  const causes = status === 422 ? listAt(body, 'details', 'causes') : [];
  if (causes.length === 0) {
    const cause = causeOf(response);
    const diagnostics = [error('kubernetes-refused', `${lead}: ${cause}`, { path: ['manifest'] })];
    if (status === 404 || premature.test(cause)) return { kind: 'premature', diagnostics };
    return { kind: status >= 500 && !malformed.test(cause) ? 'uncertain' : 'invalid', diagnostics };
  }

  const complaints = causes.map((cause) => {
    const field = (textAt(cause, 'field') ?? '').replace('<nil>', '');
    // A pod's complaint goes on with a comparison of its whole specification.
    const [text = ''] = (textAt(cause, 'message') ?? '').split('\n');
    const unquoted = text.replace(quotation, '$1');
    const shown = isSecret || text.length - unquoted.length > 100 ? unquoted : text;
    const code = immutable.test(unquoted) ? 'immutable-field' : 'kubernetes-refused';
    const path = ['manifest', ...locateField(manifest, field).path];
    const diagnostic = error(code, `${lead}: ${field && `${field}: `}${shown}`, { path });
    return field === 'metadata.uid' ? changedMeanwhile(name) : diagnostic;
  });
  const distinct = [...new Map(complaints.map((it) => [it.message, it])).values()];
  const invalid = distinct.filter(({ code }) => code !== 'immutable-field');
  return invalid.length > 0
    ? { kind: 'invalid', diagnostics: invalid }
    : { kind: 'immutable', diagnostics: distinct };
}

export function changedMeanwhile(name: ObjectName): Diagnostic {
  return error('object-changed', `${describeName(name)} has changed since it was read.`, {
    hint: 'Plan again, to see the change as it is now.',
  });
}

export function notServed({ apiVersion, kind }: ObjectName, others: readonly string[]): Diagnostic {
  return error('unknown-kind', `The cluster does not serve ${kind} in ${apiVersion}.`, {
    path: ['manifest', others.length > 0 ? 'apiVersion' : 'kind'],
    hint:
      others.length > 0
        ? `It serves that kind in ${others.join(', ')}.`
        : 'Check the spelling. A custom resource must come after its definition.',
  });
}
