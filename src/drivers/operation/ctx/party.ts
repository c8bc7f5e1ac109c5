import type { Expression } from '../../../model/expression.js';
import { pythonText } from '../../../model/python-text.js';
import type { ScriptLink, ScriptParty, ScriptProgram } from '../../../model/script-program.js';
import { mapOf, member, type Value, type ValueMap } from '../../../model/value.js';
import { membersOf } from '../fields.js';
import { misuse } from './command-line.js';
import { accessProperties, readOnly, type Dict } from './properties.js';
import { branch, field, fields, type Part, type Parts } from './tree.js';

/** Where the instances that a script sees come from. */
export interface Cast {
  readonly targets: ScriptProgram['targets'];
  evaluate(expression: Expression): Value;
  record(): Promise<void>;
}

/** A node and its instance, as `ctx` shows them. */
export class Party {
  readonly runtimeProperties: Dict;
  readonly #party: ScriptParty;
  readonly #cast: Cast;

  /** With no dict of its own, its runtime properties are the stored ones, and read-only. */
  constructor(party: ScriptParty, cast: Cast, runtimeProperties?: Dict) {
    this.#party = party;
    this.#cast = cast;
    this.runtimeProperties =
      runtimeProperties ??
      readOnly(
        () => membersOf(cast.evaluate(party.attributes)),
        "only a relationship's own operation may write on its target",
      );
  }

  parts(): Parts {
    const properties = readOnly(() => this.#properties(), "a node's properties are read-only");
    const node = branch({
      ...fields(this.#nodeFacts()),
      properties: (args) => accessProperties(properties, args),
    });
    const instance = branch({
      ...fields(this.#instanceFacts()),
      host_ip: field(() => this.#cast.evaluate(this.#party.hostIp)),
      runtime_properties: (args) => accessProperties(this.runtimeProperties, args),
      relationships: this.#relationships(),
      update: () => this.#cast.record().then(() => null),
    });
    return { node, instance };
  }

  /** All of it as data, with so many levels of relationships. */
  describe(levels: number): ValueMap {
    const instance = {
      ...this.#instanceFacts(),
      host_ip: this.#cast.evaluate(this.#party.hostIp),
      runtime_properties: this.runtimeProperties.read(),
      ...(levels > 0 && { relationships: this.#describeLinks(levels - 1) }),
    };
    return { node: { ...this.#nodeFacts(), properties: this.#properties() }, instance };
  }

  /** The runtime properties of each target, by its id. */
  capabilities(): ValueMap {
    return mapOf(
      this.#links().map((link) => [link.target, this.#targetOf(link).runtimeProperties.read()]),
    );
  }

  #nodeFacts(): ValueMap {
    const { node, type, hierarchy } = this.#party;
    return { id: node, name: node, type, type_hierarchy: hierarchy };
  }

  #instanceFacts(): ValueMap {
    return { id: this.#party.id, index: this.#party.index };
  }

  #properties(): ValueMap {
    return membersOf(this.#cast.evaluate(this.#party.properties));
  }

  #relationships(): Part {
    return ([index, ...rest], trail) => {
      if (index === undefined) return this.#describeLinks(0);
      if (index === 'count') return this.#links().length;
      const text = pythonText(index);
      const link = /^\d+$/.test(text) ? this.#links()[Number(text)] : undefined;
      if (!link) throw misuse(`${trail} has no item ${text}`);
      const target = branch(this.#targetOf(link).parts());
      return branch({ ...fields(factsOf(link)), target })(rest, `${trail} ${text}`);
    };
  }

  #describeLinks(levels: number): Value {
    return this.#links().map((link) => ({
      ...factsOf(link),
      target: this.#targetOf(link).describe(levels),
    }));
  }

  #links(): readonly ScriptLink[] {
    const { node, relationships } = this.#party;
    if (relationships) return relationships;
    throw misuse(
      `the relationships of ${node} were not planned, as the script is not seen to read them. ` +
        'Mention "target.instance.relationships" in it, if only in a comment',
    );
  }

  #targetOf({ target }: ScriptLink): Party {
    const party = member(this.#cast.targets, target);
    if (!party) throw misuse(`state holds nothing of ${target}`);
    return new Party(party, this.#cast);
  }
}

function factsOf({ type, hierarchy }: ScriptLink): ValueMap {
  return { type, type_hierarchy: hierarchy };
}

/** Cloudify's older way to the targets' runtime properties: by a key that only one of them has. */
export function capabilitiesPart(party: Party): Part {
  return ([key, ...rest], trail) => {
    if (typeof key !== 'string' || rest.length > 0) throw misuse(`${trail} takes a key or get_all`);
    const all = party.capabilities();
    if (/^get[-_]all$/.test(key)) return all;
    const holders = Object.values(all).filter((it) => Object.hasOwn(membersOf(it), key));
    const [holder = null] = holders;
    if (holders.length === 1) return member(membersOf(holder), key) ?? null;
    throw misuse(`${holders.length} targets have the capability ${key}`);
  };
}
