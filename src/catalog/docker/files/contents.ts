import { posix } from 'node:path';
import { concealCredentials, isCredentialName, type Naming } from '../../../model/credentials.js';
import { failure } from '../../../model/diagnostic.js';
import { isUrl, type FileTree } from '../../../model/files.js';
import type { Task } from '../../../model/task.js';
import { translate } from '../../cloud/field-table.js';
import type { Fields } from '../../cloud/fields.js';
import type { MappingContext } from '../../mapping.js';
import { filledMembers, preview } from '../../written/preview.js';
import type { Written } from '../../written/written.js';

/** State holds a copy for each instance. */
const mostBytes = 16 * 1024 ** 2;

const inventoryNaming: Naming = (name) => {
  if (/private_key(_file)?$/.test(name)) return 'key';
  return isCredentialName(name) ? 'secret' : 'plain';
};

/** What goes into the folder, and where that is. */
export async function contentsOf(
  config: Fields,
  context: MappingContext,
): Promise<Pick<Task, 'inputs' | 'files'>> {
  translate(config, {
    terraform_sources: {
      refused:
        'No plan would show what the container then makes. Use cloudify.nodes.terraform.Module.',
    },
  });
  const source = config.written('source');
  const files = await carried(source, context);
  const inputs = filledMembers({
    source: source.value,
    destination: config.take('destination'),
    extra_files: config.take('extra_files'),
    ansible_sources: concealCredentials(config.take('ansible_sources'), '', inventoryNaming),
  });
  return { inputs, ...(files && { files }) };
}

/** One of the blueprint's files or folders. Any other source is read when the task runs. */
async function carried(source: Written, { files }: MappingContext): Promise<FileTree | undefined> {
  const path = preview(source.value);
  if (typeof path !== 'string' || isUrl(path) || posix.isAbsolute(path)) return undefined;
  const tree = await files.readTree(posix.normalize(path), mostBytes);
  if (tree) return tree;
  throw failure('missing-file', `The source ${path} does not exist.`, source.locate());
}
