import { defaultTenant } from '../../model/composition.js';
import { error, failure, type Diagnostic, type Locate } from '../../model/diagnostic.js';
import { fold } from '../../model/evaluation.js';
import { isConstant, partOf, type Expression, type ExpressionMap } from '../../model/expression.js';
import { membersOf } from '../../model/members.js';
import { formatPath, type Path } from '../../model/path.js';
import { pythonText } from '../../model/python-text.js';
import { isKnown, isMarked, isNull, reveal } from '../../model/secret.js';
import type { Instance } from '../../model/topology.js';
import { isList, isMap, Literal, meaningOf, Unknown, type Value } from '../../model/value.js';
import type { Kind } from './kinds.js';
import { settingOf } from './tasks.js';

/** One part of a node's `resource_config`, or another of its properties. */
export interface Setting {
  readonly path: Path;
  readonly expression: Expression;
  readonly locate: Locate;
}

/** Takes a path from the node's properties. A Blueprint node has no level `blueprint` in it. */
export function settingAt(instance: Instance, kind: Kind, ...whole: string[]): Setting {
  const path = kind === 'blueprint' ? whole.filter((step) => step !== 'blueprint') : whole;
  const [name = '', ...inner] = path;
  const reader = kind === 'shared' || kind === 'blueprint' ? 'create' : readerOf(whole);
  const expression = inner.reduce(
    (outer, key) => {
      const members = membersOf(outer);
      return partOf('lookup', members ?? outer, [key]);
    },
    settingOf(instance, name, reader),
  );
  return {
    path,
    expression,
    locate: (rest = []) => instance.locate(['properties', ...path, ...rest]),
  };
}

/** The operation whose task reads a Component's setting. */
function readerOf([, part]: readonly string[]): string {
  if (part === 'blueprint') return 'create';
  return part === 'executions_start_args' || part === 'reexecute' ? 'start' : 'configure';
}

/** Undefined where it rests on what only apply can tell, or is sensitive. */
export function constantOf({ expression }: Setting): Value | undefined {
  const folded = fold(expression);
  return isConstant(folded) && !isMarked(folded) ? folded : undefined;
}

/** A name or path that shapes the plan. It is empty where none is given. */
export function textOf(setting: Setting): string | Unknown {
  const value = constantOf(setting);
  if (value === undefined) throw notStatic(setting);
  if (value instanceof Unknown) return value;
  if (isMap(value) || isList(value)) {
    throw failure('wrong-type', `${formatPath(setting.path)} must be text.`, setting.locate());
  }
  return value === null ? '' : value instanceof Literal ? value.text : pythonText(value);
}

/** Blueprints hide such an input to keep it off a form, and a plan does not show where files are. */
export function locationOf(setting: Setting): string | Unknown {
  const folded = fold(setting.expression);
  return textOf(isConstant(folded) ? { ...setting, expression: reveal(folded).value } : setting);
}

export function flagOf(setting: Setting): boolean | Unknown {
  const folded = fold(setting.expression);
  if (!isConstant(folded)) throw notStatic(setting);
  const { value } = reveal(folded);
  return value instanceof Unknown ? value : Boolean(meaningOf(value));
}

/** A map whose keys are known, though its values need not be. */
export function mapAt(setting: Setting): ExpressionMap | Unknown {
  const members = membersOf(setting.expression);
  if (members) return members;
  const folded = fold(setting.expression);
  if (!isConstant(folded)) throw notStatic(setting, 'The keys of ');
  const { value } = reveal(folded);
  if (value instanceof Unknown) return value;
  if (isNull(value)) return {};
  throw failure('wrong-type', `${formatPath(setting.path)} must be a map.`, setting.locate());
}

/** Cloudify takes a list of maps with one key each. */
export function labelsOf(setting: Setting): Map<string, Expression[]> {
  const labels = new Map<string, Expression[]>();
  const written = fold(setting.expression);
  if (written === null || written instanceof Unknown) return labels;
  const items: readonly Expression[] = Array.isArray(written) ? written : [null];
  for (const item of items) {
    const [entry, ...others] = Object.entries(membersOf(item) ?? {});
    if (!entry || others.length > 0) {
      const message = 'The labels of a deployment must be a list of maps with one key each.';
      throw failure('invalid-label', message, setting.locate());
    }
    labels.set(entry[0], [...(labels.get(entry[0]) ?? []), entry[1]]);
  }
  return labels;
}

function notStatic({ path, locate }: Setting, subject = ''): Error {
  const message = `${subject}${formatPath(path)} must be known before apply, and cannot be sensitive.`;
  return failure('unsupported', message, {
    ...locate(),
    hint: 'It can use inputs, properties, labels and the capabilities of other deployments.',
  });
}

const thisManager: Readonly<Record<string, readonly Value[]>> = {
  host: [null, '', 'localhost', '127.0.0.1'],
  tenant: [null, '', defaultTenant],
};

/** Credentials for this manager mean nothing here. Any other manager is out of reach. */
export function clientRefusals(instance: Instance, kind: Kind): Diagnostic[] {
  return Object.entries(thisManager).flatMap(([key, allowed]) => {
    const setting = settingAt(instance, kind, 'client', key);
    const value = constantOf(setting);
    if (value !== undefined && isKnown(value) && allowed.includes(value)) return [];
    return error(
      'unsupported',
      `A client for another ${key === 'host' ? 'manager' : key} is not supported.`,
      {
        ...setting.locate(),
        hint: 'Leave "client" out, and keep both deployments in one store.',
      },
    );
  });
}
