import {
  Call,
  isExpressionList,
  isExpressionMap,
  type Expression,
} from '../../model/expression.js';
import type { Instance } from '../../model/topology.js';
import { readFile } from '../kubernetes/source-file.js';
import type { Mapped, MappedResource, MappingContext } from '../mapping.js';
import { givenAttribute } from '../mapping/attributes.js';
import { bindingsOf, refuseRelationshipTasks } from '../mapping/bindings.js';
import { isEmpty, opened, peek } from '../written/preview.js';
import {
  earlyItems,
  earlyText,
  inside,
  propertyOf,
  requireKeys,
  type Written,
} from '../written/written.js';
import { hasTemplateSyntax, kept, renderingOf } from './template.js';

const plugin = 'cloudinit';

/** Attributes alone, but for a resource for each template among its files. */
export async function mapCloudConfig(
  instance: Instance,
  context: MappingContext,
): Promise<Mapped | undefined> {
  const bindings = bindingsOf(instance, plugin);
  const updates = ['create', 'configure', 'start'].flatMap((operation) =>
    bindings.filter(({ name, task }) => name === operation && task === 'update'),
  );
  if (updates.length === 0) return undefined;
  refuseRelationshipTasks(instance, plugin);
  for (const binding of bindings) {
    requireKeys(binding.inputs, updates.includes(binding) ? ['resource_config'] : []);
  }
  const layers = [
    propertyOf(instance, 'resource_config'),
    ...updates.map(({ inputs }) => inside(inputs, 'resource_config')),
  ].filter(({ value }) => !isEmpty(value));
  const merged = opened(
    new Call(
      'merge',
      layers.map(({ value }) => value),
    ),
  );

  const resources: MappedResource[] = [];
  const files = layers.map((it) => inside(it, 'write_files')).findLast((it) => it.value !== null);
  let config = merged;
  if (files && isExpressionList(opened(files.value))) {
    const entries: Expression[] = [];
    for (const entry of earlyItems(files)) {
      entries.push(await withContent(entry, resources, instance, context));
    }
    config = opened(new Call('merge', [merged, { write_files: entries }]));
  }
  const options = ['header', 'encode_base64'].map((name) => propertyOf(instance, name).value);
  const locate = layers[0]?.locate;
  const attributes = new Map([
    ['resource_config', givenAttribute(config)],
    ['cloud_config', givenAttribute(new Call('cloud_config', [config, ...options], locate))],
    ['json_config', givenAttribute(new Call('python_json', [config]))],
  ]);
  return { standsFor: 'create', resources, attributes };
}

/** An entry of `write_files`, with the text of the blueprint's file that it names, if it names one. */
async function withContent(
  entry: Written,
  resources: MappedResource[],
  instance: Instance,
  context: MappingContext,
): Promise<Expression> {
  const [members, content] = [opened(entry.value), inside(entry, 'content')];
  if (!isExpressionMap(members) || !isExpressionMap(opened(content.value))) return entry.value;
  const kind = peek(inside(content, 'resource_type').value);
  if (kind !== 'file_resource' && kind !== 'file_template') return entry.value;
  requireKeys(content, ['resource_type', 'resource_name', 'template_variables']);
  const source = inside(content, 'resource_name');
  const path = earlyText(source);
  if (path === undefined) return { ...members, content: source.value };

  // A checkout on Windows must neither break a script nor replace a machine.
  const text = (await readFile(path, source, context)).replaceAll('\r\n', '\n');
  const variables = inside(content, 'template_variables');
  const isTemplate = kind === 'file_template' || !isEmpty(variables.value);
  if (!isTemplate || !hasTemplateSyntax(text)) return { ...members, content: text };
  const rendering = await renderingOf({ path, text, variables }, instance, context);
  const held = kept(instance, `file-${entry.path.at(-1)}`, rendering);
  resources.push(held.resource);
  return { ...members, content: held.content };
}
