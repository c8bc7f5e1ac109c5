import { failure } from '../../model/diagnostic.js';
import { Call, type Expression, type PureFunction } from '../../model/expression.js';
import { isUrl } from '../../model/files.js';
import { rendererFor } from '../../model/jinja.js';
import { piecesOf } from '../../model/jinja/tags.js';
import { conceal, isMarked, lift } from '../../model/secret.js';
import type { Instance } from '../../model/topology.js';
import { textType } from '../../model/utility.js';
import { isMap, mapMembers } from '../../model/value.js';
import type { Written } from '../written/written.js';
import type { MappedResource, MappingContext } from '../mapping.js';
import { referenceTo, resourceOf } from './utility-node.js';

export interface Template {
  /** As the blueprint names it. */
  readonly path: string;
  readonly text: string;
  readonly variables: Written;
}

const useOfCtx = /(?<![\w.'"])ctx\b(?:\.\w+){0,2}/g;
const partOfCtx = /^ctx\.(node\.(id|name|type|properties)|instance\.id|deployment\.id)$/;

/** Cloudify leaves any other text as it is, last line break included. */
export function hasTemplateSyntax(text: string): boolean {
  return /\{[{%#]/.test(text);
}

/** The rendered text. State cannot store this expression, so it belongs in a resource's inputs. */
export async function renderingOf(
  { path, text, variables }: Template,
  instance: Instance,
  context: MappingContext,
): Promise<Expression> {
  const file = isUrl(path) ? path : context.projectPath(path);
  const render = await rendererFor(text);
  const compute: PureFunction = (args) =>
    lift(args, ([given = null, ctx = null]) => {
      const own = given ?? {};
      if (!isMap(own)) throw failure('invalid-property', 'template_variables must be a map.');
      const all = { ...own, ctx };
      // The renderer's errors quote no value when it is given a secret.
      return render(text, args.some(isMarked) ? mapMembers(all, conceal) : all, file);
    });
  const ctx = ctxFor(text, file, instance, context);
  return new Call('template', [variables.value, ctx], variables.locate, compute);
}

/** Gives a rendering a resource, through which scripts and attributes can read it. */
export function kept(
  instance: Instance,
  part: string,
  content: Expression,
): { readonly resource: MappedResource; readonly content: Expression } {
  const resource = resourceOf(instance, { type: textType, part, inputs: { content }, sources: {} });
  return { resource, content: referenceTo(instance, resource, 'content') };
}

/** The properties are there only if they are read, as they may be secret or unknown. */
function ctxFor(
  text: string,
  file: string,
  instance: Instance,
  context: MappingContext,
): Expression {
  const uses = piecesOf(text).flatMap(({ code }) => code.match(useOfCtx) ?? []);
  const lacking = uses.find((use) => !partOfCtx.test(use));
  if (lacking !== undefined) {
    throw failure('unsupported-operation', `${lacking} is not supported in a file's template.`, {
      file,
      hint: 'Pass the value in template_variables.',
    });
  }
  const { node } = instance.address;
  const properties = uses.includes('ctx.node.properties') ? instance.properties : {};
  return {
    node: { id: node, name: node, type: instance.type, properties },
    instance: { id: instance.id },
    deployment: { id: context.deployment },
  };
}
