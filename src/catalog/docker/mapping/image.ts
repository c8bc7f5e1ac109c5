import { posix } from 'node:path';
import { failure } from '../../../model/diagnostic.js';
import { sha256 } from '../../../model/digest.js';
import { Call, type Expression } from '../../../model/expression.js';
import { isUrl } from '../../../model/files.js';
import { pythonText } from '../../../model/python-text.js';
import { fileType } from '../../../model/utility.js';
import type { Value } from '../../../model/value.js';
import type { CloudNode } from '../../cloud/cloud-node.js';
import type { CloudType } from '../../cloud/cloud-type.js';
import { computed, translate, unsupported } from '../../cloud/field-table.js';
import { preview } from '../../written/preview.js';
import { earlyBoolean, type Written } from '../../written/written.js';
import { patience } from './patience.js';

const resource = 'docker_image';

/** From the project's folder, where providers run, so that state names no machine's own path. */
const contexts = '.topoplan-build';

/** The provider imports no image. */
const importId = (): null => null;

export const image: CloudType = {
  resource,
  creation: 'build_image',
  deletion: 'remove_image',
  tested: 'planned',
  notes: `A pulled image stays at destroy. The Dockerfile of a built one is a ${fileType}.`,
  build: async (node) => {
    const { config } = node;
    const content = config.written('image_content');
    const [tag, pulls] = [config.take('tag'), config.written('pull_image')];
    if (content.value !== null) {
      config.ignore('all_tags');
      if (tag === null) throw node.mistake('An image that is built needs a tag.');
      return build(node, tag, await dockerfileOf(content, node));
    }
    translate(config, { all_tags: { only: [false] } });
    if (earlyBoolean(pulls) === false || pulls.value === null || tag === null) return;
    // The plugin removes only what it has pulled, and the provider cannot tell what was there.
    const inputs = { name: tag, keep_locally: true, timeouts: patience };
    node.give({ image_id: node.resource(resource, inputs, { importId })('image_id') });
  },
};

/** The plugin sends a Dockerfile and no other file. Its folder is named after it, so an edit rebuilds. */
function build(node: CloudNode, tag: Expression, content: Expression): void {
  const owner = `${node.context.deployment}\n${node.instance.id}\n`;
  const folderFor = (text: Value = null): string =>
    `${contexts}/${sha256(owner + pythonText(text)).slice(0, 16)}`;
  const context = computed(folderFor, content);
  const path = new Call('concat', [context, '/Dockerfile']);
  const file = node.resource(
    fileType,
    { path, content, mode: '600', has_own_folder: true },
    { part: 'Dockerfile', isUtility: true, importId },
  );
  const inputs = {
    name: tag,
    // Buildx would use the builder that the applying machine has selected, and not the node's engine.
    build: { context, use_legacy_builder: true },
    force_remove: true,
    timeouts: patience,
  };
  node.give({ image_id: node.resource(resource, inputs, { importId, after: [file] })('image_id') });
}

async function dockerfileOf(written: Written, { context }: CloudNode): Promise<Expression> {
  const known = preview(written.value);
  if (typeof known === 'string' && namesFile(known)) {
    const text = await context.files.read(isUrl(known) ? known : posix.normalize(known));
    if (text !== undefined) return text.replaceAll('\r\n', '\n');
    throw failure('missing-file', `The Dockerfile ${known} does not exist.`, written.locate());
  }
  return computed((value = null) => {
    const text = pythonText(value);
    if (!namesFile(text)) return text.replaceAll('\\n', '\n');
    throw unsupported(written, 'The path or URL of a Dockerfile must be in plain sight at plan.');
  }, written.value);
}

/** Each Dockerfile has a FROM, which starts a line. */
function namesFile(text: string): boolean {
  return !/(^|\n|\\n)\s*FROM\s/i.test(text) && !text.includes('\n');
}
