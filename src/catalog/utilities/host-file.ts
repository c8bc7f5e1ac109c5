import { failure } from '../../model/diagnostic.js';
import type { Task } from '../../model/task.js';
import type { Instance } from '../../model/topology.js';
import { Literal } from '../../model/value.js';
import type { Site } from '../binder.js';
import { lifecycle } from '../declare/names.js';
import type { Mapped, MappingContext } from '../mapping.js';
import { bindingsOf, functionOf } from '../mapping/bindings.js';
import { scriptTaskOf } from '../script/task.js';
import { onItsHost } from '../ssh/host.js';
import { preview } from '../written/preview.js';
import { earlyBoolean, requireKeys } from '../written/written.js';
import { fileSettingOf, fileSourceOf, type FileSetting } from './file-source.js';
import { kept } from './template.js';

/** Linux takes no longer variable. */
const largestContent = 128_000;

const prelude = `#!/bin/sh
set -e
as_owner() { if [ "$use_sudo" = true ]; then sudo -n -- "$@"; else "$@"; fi; }
`;

const writing = `${prelude}
decode() { if [ "$encoding" = base64 ]; then base64 -d; else cat; fi; }
printf %s "$content" | decode | as_owner /bin/sh -ec '
  draft=$(mktemp -- "$1.XXXXXX")
  trap "rm -f -- \\"\\$draft\\"" EXIT
  cat > "$draft"
  chown -- "$2" "$draft"
  chmod -- "$3" "$draft"
  [ ! -d "$1" ]
  mv -f -- "$draft" "$1"' sh "$file_path" "$owner" "$mode"
`;

const removing = `${prelude}as_owner rm -f -- "$file_path"\n`;

/** The plugin's own executor is the manager, so a File goes to its host only if the node says so. */
export function isOnHost({ host, operations }: Instance): boolean {
  const creation = operations.get(`${lifecycle}.create`);
  const isOurs =
    creation?.implementation.kind === 'plugin' && creation.implementation.plugin === 'cfy_files';
  return isOurs && host !== undefined && creation.executor === 'host_agent';
}

/** Scripts write the file. A template needs a resource as well, from which they read its text. */
export async function mapHostFile(
  instance: Instance,
  context: MappingContext,
): Promise<Mapped | undefined> {
  if (!isOnHost(instance)) return undefined;
  const source = await fileSourceOf(settingOf(instance), instance, context);
  const resources = source?.isRendered ? [kept(instance, '', source.content).resource] : [];
  return { standsFor: 'create', resources, attributes: new Map() };
}

export async function bindHostFile(site: Site, context: MappingContext): Promise<Task | null> {
  const { instance, operation } = site;
  const { implementation } = operation;
  if (!isOnHost(instance) || implementation.kind !== 'plugin' || site.relationship) {
    throw failure('unsupported-operation', "A File's task is not supported without its create.");
  }
  const setting = settingOf(instance);
  const source = await fileSourceOf(setting, instance, context);
  if (!source) return null;
  const { encoding, isRendered } = source;
  const content = isRendered ? kept(instance, '', source.content).content : source.content;
  if (typeof content === 'string' && Buffer.byteLength(content) > largestContent) {
    const message = `A File of over ${largestContent} bytes is not supported on a host.`;
    throw failure('unsupported-operation', message, { hint: 'Fetch it with ctx in a script.' });
  }
  const place = {
    file_path: setting('file_path').value,
    use_sudo: earlyBoolean(setting('use_sudo')) ?? false,
  };
  const typed = preview(setting('mode').value);
  const mode = typed instanceof Literal ? typed.text : setting('mode').value;
  const file = { ...place, content, encoding, owner: setting('owner').value, mode };
  const task = await (functionOf(implementation.task) === 'create'
    ? scriptTaskOf({ text: writing }, file, context)
    : scriptTaskOf({ text: removing }, place, context));
  // The file is deleted where it was written.
  const onHost = { ...site, operation: { ...operation, executor: 'host_agent' as const } };
  return onItsHost({ ...task, name: '(file)' }, onHost, context);
}

function settingOf(instance: Instance): FileSetting {
  const bindings = bindingsOf(instance, 'cfy_files');
  for (const { name, inputs } of bindings) {
    requireKeys(inputs, name === 'create' ? ['resource_config'] : []);
  }
  const creation = bindings.find(({ name }) => name === 'create');
  if (!creation) throw new Error('A File on a host has no create.');
  return fileSettingOf(instance, creation.inputs);
}
