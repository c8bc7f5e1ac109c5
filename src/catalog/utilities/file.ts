import type { Instance } from '../../model/topology.js';
import { fileType } from '../../model/utility.js';
import { earlyBoolean } from '../written/written.js';
import type { Mapped, MappingContext } from '../mapping.js';
import { fileSettingOf, fileSourceOf } from './file-source.js';
import { isOnHost } from './host-file.js';
import { resourceOf, utilityNodeOf } from './utility-node.js';

/** A File on the machine that applies, which stands for Cloudify's manager. */
export async function mapFile(
  instance: Instance,
  context: MappingContext,
): Promise<Mapped | undefined> {
  const node = isOnHost(instance)
    ? undefined
    : utilityNodeOf(instance, 'cfy_files', ['resource_config']);
  if (!node) return undefined;
  const { standsFor } = node;
  const setting = fileSettingOf(instance, node.inputs);
  const source = await fileSourceOf(setting, instance, context);
  if (!source) return { standsFor, resources: [], attributes: new Map() };
  const [path, owner, mode] = [setting('file_path'), setting('owner'), setting('mode')];
  const origins = [setting('resource_path'), setting('template_variables')];
  const file = resourceOf(instance, {
    type: fileType,
    inputs: {
      path: path.value,
      content: source.content,
      encoding: source.encoding,
      owner: owner.value,
      mode: mode.value,
      use_sudo: earlyBoolean(setting('use_sudo')) ?? false,
    },
    sources: { path: [path], content: origins, encoding: origins, owner: [owner], mode: [mode] },
  });
  return { standsFor, resources: [file], attributes: new Map() };
}
