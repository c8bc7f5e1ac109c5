import { Call, isExpressionList, isExpressionMap, mapOperands } from '../../model/expression.js';
import type { Expression, ExpressionMap } from '../../model/expression.js';
import { mapOf } from '../../model/value.js';
import { limitExceeded, limits } from '../../model/limits.js';
import type { Report } from '../report.js';
import type { Copy, Expansion } from '../scaling/expansion.js';
import { attributeFunctions } from './references.js';
import type { Sizes } from './sizes.js';

/** Who reads an attribute: an instance, the two ends of a relationship, an output or a provider. */
export interface Reader {
  readonly self?: Copy;
  /** The instances that `self` has relationships to, by node. */
  readonly related?: (node: string) => ReadonlySet<Copy>;
  readonly target?: Copy;
  /** Cloudify deploys a blueprint whose outputs cannot be worked out. */
  readonly isOutput?: boolean;
}

/** Turns the attribute functions that a `Resolver` left into `attribute` calls on instances. */
export class AttributeBinder {
  readonly #expansion: Expansion;
  readonly #idOf: (copy: Copy) => string;
  readonly #sizes: Sizes;
  readonly #report: Report;
  #made = 0;

  constructor(expansion: Expansion, idOf: (copy: Copy) => string, sizes: Sizes, report: Report) {
    this.#expansion = expansion;
    this.#idOf = idOf;
    this.#sizes = sizes;
    this.#report = report;
  }

  reportingTo(report: Report): AttributeBinder {
    return new AttributeBinder(this.#expansion, this.#idOf, this.#sizes, report);
  }

  bind(expression: ExpressionMap, reader: Reader): ExpressionMap;
  bind(expression: Expression, reader: Reader): Expression;
  bind(expression: Expression, reader: Reader): Expression {
    if (typeof expression !== 'object' || !this.#sizes.of(expression).readsAttributes) {
      return expression;
    }
    const bound = mapOperands(expression, (operand) => {
      this.#made++;
      return this.bind(operand, reader);
    });
    const isAttribute = bound instanceof Call && attributeFunctions.has(bound.name);
    return isAttribute ? this.#bindCall(bound, reader) : bound;
  }

  #bindCall(call: Call, reader: Reader): Expression {
    const [first, ...path] = call.args;
    const node = typeof first === 'string' ? first : '';
    const copies = this.#expansion.of(node);
    this.#made += call.name === 'get_attribute' ? 0 : copies.length * (call.args.length + 2);
    if (this.#made > limits.attributeValues) {
      const subject = 'values in the expressions that read attributes';
      throw limitExceeded(limits.attributeValues, subject, call.locate);
    }
    const attribute = (copy: Copy, steps: readonly Expression[]): Call =>
      new Call('attribute', [copy.text, ...steps], call.locate);

    if (call.name === 'get_attributes_list') return copies.map((copy) => attribute(copy, path));
    if (call.name === 'get_attributes_dict') {
      const attributesOf = (copy: Copy): ExpressionMap =>
        mapOf(
          path
            .filter(isExpressionMap)
            .flatMap(({ key, path: steps }) =>
              typeof key === 'string' && isExpressionList(steps)
                ? [[key, attribute(copy, steps)]]
                : [],
            ),
        );
      return mapOf(copies.map((copy) => [this.#idOf(copy), attributesOf(copy)]));
    }
    const chosen = copies.length === 1 ? copies[0] : this.#choose(node, reader);
    if (chosen) return attribute(chosen, path);
    this.#reportAmbiguous(call, node, copies.length, reader);
    return null;
  }

  /**
   * The reader itself, else the one instance that it is related to, else the one in its group
   * or on its cluster.
   */
  #choose(node: string, { self, related, target }: Reader): Copy | undefined {
    if (self?.address.node === node) return self;
    if (target?.address.node === node) return target;
    const only = (copies: Iterable<Copy> = []): Copy | undefined => {
      const [first, second] = copies;
      return second ? undefined : first;
    };
    const inGroupOf = (copy?: Copy) =>
      copy && only(this.#expansion.alongside(copy, node) ?? this.#expansion.near(copy, node));
    if (!target) return only(related?.(node)) ?? inGroupOf(self);
    return inGroupOf(self) ?? inGroupOf(target) ?? only(related?.(node));
  }

  #reportAmbiguous(call: Call, node: string, count: number, { isOutput }: Reader): void {
    const cause =
      count === 0
        ? `Node "${node}" has no instance to read an attribute of`
        : `Node "${node}" has ${count} instances, and nothing tells which one to read`;
    const hint = 'get_attributes_list reads all the instances of a node.';
    const code = 'ambiguous-instance';
    if (isOutput) this.#report.warning(code, `${cause}, so this is null.`, call.locate, hint);
    else this.#report.error(code, `${cause}.`, call.locate, hint);
  }
}
