import type { Remark } from '../analyzer.js';
import type { Handlers } from '../cocorpc/server.js';
import { decodeDeployment, decodeResource, type Failure } from '../cocorpc/wire.js';
import { plainMap } from './plain.js';
import { propertyText } from './property-path.js';
import { Rulebook } from './rulebook.js';
import type { AnalyzerDefinition, Context, Resource } from './types.js';

const resourceLacks = [
  'address',
  'name',
  'action',
  'before',
  'isSensitive',
  'isLiteral',
  'sourcesOf',
];
const contextLacks = [
  'resources',
  'ofType',
  'byAddress',
  'providers',
  'format',
  'isDestroy',
  'url',
];

/** The methods that stand for a definition's rules. Advisory findings go to `advise`. */
export function handlersOf(
  definition: AnalyzerDefinition,
  advise: (line: string) => void,
): Handlers {
  const rulebook = new Rulebook(definition);
  const failuresOf = (remarks: readonly Remark[]): Failure[] =>
    remarks.flatMap(({ rule, level, address, property, reason }) => {
      const failure = { property: propertyText(property), reason: `${rule}: ${reason}` };
      if (level === 'mandatory') return [failure];
      // Every failure denies, so one that is only advice must not be sent as one.
      advise(`Advisory on ${address || 'the deployment'}: ${failure.reason}`);
      return [];
    });

  const checkDeployment = async (request: Uint8Array): Promise<Failure[]> => {
    const gaps = new Gaps();
    const known = { config: {}, url: decodeDeployment(request) };
    const remarks = await rulebook.checkDeployment(gaps.around<Context>(known, contextLacks));
    gaps.checkUntouched();
    return failuresOf(remarks);
  };
  const checkResource = async (request: Uint8Array): Promise<Failure[]> => {
    const gaps = new Gaps();
    const { type, properties } = decodeResource(request);
    const after = plainMap(properties);
    const resource = gaps.around<Resource>({ type, mode: 'managed', after }, resourceLacks);
    const context = gaps.around<Context>({ config: {} }, contextLacks);
    const remarks = await rulebook.checkResources([resource], context, () => type);
    gaps.checkUntouched();
    return failuresOf(remarks);
  };
  return {
    Analyze: rulebook.deploymentRules.length > 0 ? checkDeployment : undefined,
    AnalyzeResource: rulebook.resourceRules.length > 0 ? checkResource : undefined,
  };
}

/** What the protocol does not carry. A made-up value would let a rule pass that should not. */
class Gaps {
  #touched: Error | undefined;

  /** An object with these members, whose other ones throw when they are read. */
  around<Whole>(known: Partial<Whole>, lacking: readonly string[]): Whole {
    for (const name of lacking.filter((lacked) => !(lacked in known))) {
      const get = (): never => {
        this.#touched = new Error(
          `"${name}" was read, which the analyzer protocol does not carry. A module that is not executable is shown it.`,
        );
        throw this.#touched;
      };
      Object.defineProperty(known, name, { get });
    }
    return known as Whole;
  }

  /** Throws even if the rule has caught the error. */
  checkUntouched(): void {
    if (this.#touched) throw this.#touched;
  }
}
