import { basename } from 'node:path';
import { bindBlueprint } from '../../blueprint/bind.js';
import type { Blueprint } from '../../blueprint/parse.js';
import { InstanceIds } from '../../catalog/instance-ids.js';
import { ScaledCounts } from '../../catalog/scaled-counts.js';
import type { Answered } from '../../model/composition.js';
import type { Command } from '../command.js';
import type { Compilation } from '../compile.js';
import { learnSecretDefaults } from '../source.js';
import { recording } from './answers.js';
import { ChildBlueprints } from './child-blueprints.js';
import { compose, type Composed } from './compose.js';

/** Binds a blueprint and its Components. However often it does, each file and answer is read once. */
export class Assembly {
  readonly ids: InstanceIds;
  readonly counts: ScaledCounts;
  readonly #command: Command;
  readonly #compilation: Compilation;
  readonly #blueprint: Blueprint;
  readonly #children: ChildBlueprints;
  readonly #store: ReturnType<typeof recording> | undefined;

  constructor(command: Command, compilation: Compilation, blueprint: Blueprint) {
    const { source, state, deployment, ask } = compilation;
    const { decisions, resources } = state;
    const existing = resources.map(({ address }) => address.instance);
    this.ids = new InstanceIds(decisions.origin?.deployment ?? deployment, decisions, existing);
    this.counts = new ScaledCounts(decisions.counts);
    this.#command = command;
    this.#compilation = compilation;
    this.#blueprint = blueprint;
    this.#children = new ChildBlueprints(command, source);
    this.#store = ask && recording(ask);
  }

  /** What it has read of other deployments. */
  get answers(): Answered[] {
    return this.#store?.answered() ?? [];
  }

  /** `sensitiveInputs` are the inputs that are secret without being hidden. */
  async bind(sensitiveInputs: readonly string[]): Promise<Composed> {
    const [command, blueprint, { ids, counts }] = [this.#command, this.#blueprint, this];
    const { source, name, deployment, inputs, labels, placement, state, isStrict } =
      this.#compilation;
    const { topology, diagnostics } = bindBlueprint(blueprint, {
      given: inputs,
      sensitive: new Set(sensitiveInputs),
      missingInputs: isStrict ? 'error' : 'unknown',
      deployment,
      blueprintName: name,
      labels: new Map(Object.entries(labels ?? {})),
      placement,
      instanceId: (address, renamedFrom) => ids.idOf(address, renamedFrom),
      countOf: (scalable) => counts.countOf(scalable),
    });
    command.redactor.learn(topology?.inputs.map(({ value }) => value) ?? null);
    if (!topology) learnSecretDefaults(command, source, sensitiveInputs);
    command.check(diagnostics);
    if (!topology) throw new Error('A blueprint without errors was not bound.');

    const composing = {
      command,
      blueprints: this.#children,
      ask: this.#store?.ask,
      former: state.decisions.standing?.components ?? {},
      isStrict,
      sensitiveInputs,
      ids,
      counts,
    };
    const parsed = { main: basename(source.path), folder: '.', source, blueprint };
    return compose(composing, { ...parsed, id: deployment, topology, secrets: {} });
  }
}
