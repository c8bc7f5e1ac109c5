import { failure, messageOf } from '../../model/diagnostic.js';
import type { Remark } from '../analyzer.js';
import { deploymentObjectionKeys, objectionKeys, remarksOf } from './outcome.js';
import type {
  AnalyzerDefinition,
  Context,
  DeploymentRule,
  Resource,
  ResourceRule,
} from './types.js';

type Named<Rule> = readonly [name: string, rule: Rule];

/** Runs the rules of a definition one at a time, in the order in which they are written. */
export class Rulebook {
  readonly deploymentRules: Named<DeploymentRule>[] = [];
  readonly resourceRules: Named<ResourceRule>[] = [];
  readonly #byType = new Map<string, Named<ResourceRule>[]>();

  constructor({ rules }: AnalyzerDefinition) {
    for (const [name, rule] of Object.entries(rules)) {
      if ('check' in rule) this.resourceRules.push([name, rule]);
      else this.deploymentRules.push([name, rule]);
    }
  }

  /** `addressOf` is for resources that cannot be asked their own. */
  async checkResources(
    resources: Iterable<Resource>,
    context: Context,
    addressOf = ({ address }: Resource): string => address,
  ): Promise<Remark[]> {
    const remarks: Remark[] = [];
    for (const resource of resources) {
      for (const [name, rule] of this.#rulesFor(resource.type)) {
        try {
          const outcome = rule.check(resource, context);
          if (outcome === undefined) continue;
          const defaults = { rule: name, level: rule.level, address: addressOf(resource) };
          remarks.push(...remarksOf(await outcome, defaults, objectionKeys));
        } catch (cause) {
          throw ruleFailure(name, addressOf(resource), cause);
        }
      }
    }
    return remarks;
  }

  async checkDeployment(context: Context): Promise<Remark[]> {
    const remarks: Remark[] = [];
    for (const [name, rule] of this.deploymentRules) {
      try {
        const defaults = { rule: name, level: rule.level, address: '' };
        const outcome = await rule.checkDeployment(context);
        for (const remark of remarksOf(outcome, defaults, deploymentObjectionKeys)) {
          checkAddress(remark.address, context);
          remarks.push(remark);
        }
      } catch (cause) {
        throw ruleFailure(name, 'the deployment', cause);
      }
    }
    return remarks;
  }

  #rulesFor(type: string): readonly Named<ResourceRule>[] {
    let rules = this.#byType.get(type);
    if (!rules) {
      rules = this.resourceRules.filter(([, { types }]) => types?.includes(type) ?? true);
      this.#byType.set(type, rules);
    }
    return rules;
  }
}

function checkAddress(address: string, context: Context): void {
  if (address === '' || context.byAddress(address)) return;
  if (context.providers.some((provider) => provider.address === address)) return;
  throw new Error(`It named "${address}", which is no resource or provider.`);
}

function ruleFailure(rule: string, subject: string, cause: unknown): Error {
  const message = `The rule "${rule}" failed on ${subject}: ${messageOf(cause)}`;
  return failure('rule-failed', message, { cause });
}
