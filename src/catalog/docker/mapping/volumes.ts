import { failure } from '../../../model/diagnostic.js';
import { isExpressionList, type Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import { isMap, member, type Value, type ValueMap } from '../../../model/value.js';
import { itemsOf } from '../../cloud/conversions.js';
import { computed, unsupported } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import { opened } from '../../written/preview.js';
import type { Written } from '../../written/written.js';
import { malformed } from './argument-forms.js';

/**
 * The provider's `volumes`. The plugin pairs `volumes` with `volumes_mapping` by position, and puts
 * the pairs in the place of `host_config.volumes`.
 */
export function volumesOf(args: Fields, hostConfig: Fields): Expression {
  const [targets, sources] = [args.written('volumes'), args.written('volumes_mapping')];
  const direct = hostConfig.written('volumes');
  if (targets.value === null && sources.value === null) {
    return direct.value === null ? null : computed(bindsOf, direct.value);
  }
  if (hostConfig.has('volumes')) {
    throw unsupported(direct, 'The plugin drops it beside volumes. Keep one of the two.');
  }
  const [inner, outer] = [opened(targets.value), opened(sources.value)];
  if (!isExpressionList(inner) || !isExpressionList(outer)) {
    return computed(
      (a = null, b = null) =>
        paired(itemsOf(a), itemsOf(b), targets).map(([target, source]) => bindOf(source, target)),
      inner,
      outer,
    );
  }
  // A plan shows the container's path while the host's is still unknown.
  return paired(inner, outer, targets).map(([target, source]) => {
    const from = (name: string, part: (value: Value) => ValueMap, value: Expression): Expression =>
      computed((known = null) => member(part(known), name) ?? null, value);
    return {
      host_path: from('host_path', sourceOf, source),
      volume_name: from('volume_name', sourceOf, source),
      container_path: from('container_path', targetOf, target),
      read_only: from('read_only', targetOf, target),
      selinux_relabel: from('selinux_relabel', targetOf, target),
    };
  });
}

function paired<T>(targets: readonly T[], sources: readonly T[], { locate }: Written) {
  if (targets.length === sources.length) {
    return targets.map((target, index) => [target, sources[index] ?? null] as const);
  }
  throw failure('invalid-property', 'volumes and volumes_mapping must be of one length.', {
    ...locate(),
    hint: "The plugin drops what has no partner. Give the container's paths in volumes and the host's in volumes_mapping, or whole binds in host_config.volumes.",
  });
}

/** From a list of `SOURCE:PATH[:MODE]`, or a map from each source to its `bind` and `mode`. */
function bindsOf(binds: Value = null): Value {
  if (isMap(binds)) {
    return Object.entries(binds).map(([source, bind]) => {
      if (!isMap(bind)) return bindOf(source, bind);
      const { bind: path = null, mode = 'rw', ...others } = bind;
      if (Object.keys(others).length > 0) throw malformed('A volume', 'a map of bind and mode');
      return bindOf(source, `${pythonText(path)}:${pythonText(mode)}`);
    });
  }
  return itemsOf(binds).map((bind) => {
    const [source = '', ...target] = pythonText(bind).split(':');
    return target.length === 0 ? targetOf(source) : bindOf(source, target.join(':'));
  });
}

function bindOf(source: Value, target: Value): ValueMap {
  return { ...sourceOf(source), ...targetOf(target) };
}

function sourceOf(source: Value): ValueMap {
  const text = source === null ? '' : pythonText(source);
  if (text === '') throw malformed("A volume's source", "a path on the host or a volume's name");
  return text.startsWith('/') ? { host_path: text } : { volume_name: text };
}

function targetOf(target: Value): ValueMap {
  const [, path, mode = ''] = /^(\/[^:]*)(?::(.*))?$/.exec(pythonText(target)) ?? [];
  const flags = mode.split(',').filter((it) => it !== '');
  if (path === undefined || flags.some((it) => !/^(r[ow]|z|Z)$/.test(it))) {
    throw malformed("A volume's target", 'an absolute path, with no mode but ro, rw, z and Z');
  }
  return {
    container_path: path,
    read_only: flags.includes('ro'),
    selinux_relabel: flags.find((it) => it.toLowerCase() === 'z') ?? null,
  };
}
