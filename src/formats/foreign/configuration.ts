import type { Path } from '../../model/path.js';
import type { SurveyedProvider, Written } from '../../model/survey.js';
import { mapMembers, type Value, type ValueMap } from '../../model/value.js';
import { prefixOf, splitAddress, splitReference, type Step } from './addresses.js';
import { at, listAt, mapAt, textAt, textsAt } from './editing.js';
import { expressionsAt, isAllConstant, referencesIn, writtenValue } from './expressions.js';
import type { Source } from './source.js';

type Instance = { readonly address: string; readonly deposed?: string | undefined };

/** Where an expression is evaluated. */
interface Scope {
  readonly modules: readonly Step[];
  /** The block that holds the expression, and the key of its instance. */
  readonly block: Value;
  readonly key: string;
}

/** Answers from a plan's `configuration` how values were written. It indexes on first use. */
export class Configuration {
  readonly #plan: ValueMap;
  readonly #instances: readonly Instance[];
  readonly #blocks = new Map<Value, ReadonlyMap<string, Value>>();
  #keys: ReadonlyMap<string, ReadonlySet<string>> | undefined;

  constructor(plan: ValueMap, instances: readonly Instance[]) {
    this.#plan = plan;
    this.#instances = instances;
  }

  written(address: string, after: ValueMap | null): Omit<Written, 'locate'> {
    return this.#written(after, () => {
      const { modules, resource } = splitAddress(address);
      return { modules, block: this.#block(modules, resource.name), key: resource.key };
    });
  }

  /** What the resource's block names in `depends_on`. */
  dependsOn(address: string): string[] {
    const { modules, resource } = splitAddress(address);
    const names = textsAt(this.#block(modules, resource.name), 'depends_on');
    return names.map((name) => prefixOf(modules) + name);
  }

  providers(source: Source): SurveyedProvider[] {
    const path = ['configuration', 'provider_config'];
    return Object.entries(mapAt(this.#plan, ...path)).map(([key, block]) => {
      const module = textAt(block, 'module_address');
      const name = textAt(block, 'name') || key;
      const settings = mapMembers(mapAt(block, 'expressions'), writtenValue);
      return {
        address: [module, 'provider', name, textAt(block, 'alias')].filter(Boolean).join('.'),
        settings,
        ...this.#written(settings, () => ({
          modules: splitAddress(module).modules,
          block,
          key: '',
        })),
        locate: source.locator([...path, key], ['expressions']),
      };
    });
  }

  #written(value: ValueMap | null, findScope: () => Scope): Omit<Written, 'locate'> {
    const expressions = ({ block }: Scope, path: Path): Value[] =>
      value === null ? [] : expressionsAt(at(block, 'expressions'), value, path);
    return {
      isLiteral: (path) => isAllConstant(expressions(findScope(), path)),
      sourcesOf: (path) => {
        const scope = findScope();
        return [...new Set(this.#sources(expressions(scope, path), scope, new Set()))];
      },
    };
  }

  /** Follows references through the variables and outputs of modules. Plan JSON has no locals. */
  #sources(expression: Value, scope: Scope, seen: Set<string>, isPaired = false): string[] {
    const references = referencesIn(expression);
    // `other[count.index]` is listed as `other` and `count.index`. Our own plans describe a block
    // by its first instance.
    const usesKey = references.some((text) => /^(count|each)\./.test(text));
    const isOwn = Object.hasOwn(this.#plan, 'topoplan_version');
    const prefix = prefixOf(scope.modules);
    return references.flatMap((reference) => {
      const visit = JSON.stringify([prefix, scope.key, reference]);
      if (seen.has(visit)) return [];
      seen.add(visit);
      const { name, key, attribute } = splitReference(reference);
      if (name.startsWith('var.')) return this.#argument(name.slice('var.'.length), scope, seen);
      if (name === 'each.value') {
        return this.#sources(at(scope.block, 'for_each_expression'), scope, seen, true);
      }
      const keys = this.#keysOf(prefix + name);
      const isSibling = key === '' ? usesKey || isPaired : isOwn;
      const chosen = isSibling && keys.has(scope.key) ? [scope.key] : key ? [key] : [...keys];
      if (!name.startsWith('module.')) {
        return chosen.filter((it) => keys.has(it)).map((it) => prefix + name + it);
      }
      return (chosen.length > 0 ? chosen : ['']).flatMap((it) => {
        const modules = [...scope.modules, { name: name.slice('module.'.length), key: it }];
        const outputs = mapAt(this.#module(modules), 'outputs');
        const read = (attribute === undefined ? Object.keys(outputs) : [attribute]).map((output) =>
          at(outputs, output, 'expression'),
        );
        return this.#sources(read, { modules, block: null, key: '' }, seen);
      });
    });
  }

  #argument(variable: string, { modules }: Scope, seen: Set<string>): string[] {
    const call = modules.at(-1);
    if (!call) return [];
    const outer = modules.slice(0, -1);
    const block = at(this.#module(outer), 'module_calls', call.name);
    const scope = { modules: outer, block, key: call.key };
    return this.#sources(at(block, 'expressions', variable), scope, seen);
  }

  #module(modules: readonly Step[]): Value {
    const keys = modules.flatMap(({ name }) => ['module_calls', name, 'module']);
    return at(this.#plan, 'configuration', 'root_module', ...keys);
  }

  #block(modules: readonly Step[], name: string): Value {
    const module = this.#module(modules);
    const blocks =
      this.#blocks.get(module) ??
      new Map(listAt(module, 'resources').map((block) => [textAt(block, 'address'), block]));
    this.#blocks.set(module, blocks);
    return blocks.get(name) ?? null;
  }

  /** The keys of the instances of a resource or module call, given its address without the last key. */
  #keysOf(address: string): ReadonlySet<string> {
    this.#keys ??= keysByAddress(this.#instances);
    return this.#keys.get(address) ?? new Set();
  }
}

function keysByAddress(instances: readonly Instance[]): Map<string, Set<string>> {
  const keys = new Map<string, Set<string>>();
  for (const { address } of instances.filter(({ deposed }) => !deposed)) {
    const { modules, resource } = splitAddress(address);
    const calls = modules.map(({ name, key }) => ({ name: `module.${name}`, key }));
    for (const [depth, { name, key }] of [...calls, resource].entries()) {
      const holder = prefixOf(modules.slice(0, depth)) + name;
      keys.set(holder, (keys.get(holder) ?? new Set<string>()).add(key));
    }
  }
  return keys;
}
