import type { Survey, SurveyedResource } from '../../model/survey.js';
import { member } from '../../model/value.js';
import type { Analyzer, Remark, Verdict } from '../analyzer.js';
import type { Exhibit } from './exhibit.js';
import type { Gallery } from './gallery.js';
import {
  levelOf,
  remediationObjections,
  violationObjection,
  type Objection,
} from './objections.js';
import type { PackServer } from './pack-server.js';
import {
  readRemediations,
  readViolations,
  resourceRequest,
  type PackInfo,
  type Policy,
  type Setting,
} from './protocol.js';
import { Stack } from './stack.js';
import { holdsUnknown } from './wire-value.js';

const callsAtOnce = 16;

/** A pack that is running and configured. */
export class Pack implements Analyzer {
  readonly name: string;
  readonly #server: PackServer;
  readonly #gallery: Gallery;
  readonly #policies: readonly Policy[];
  readonly #answers = new WeakMap<Exhibit, Promise<Objection[]>>();
  /** The last call in each of the queues that take turns. */
  readonly #queues: Promise<unknown>[] = [];
  #asked = 0;

  constructor(
    server: PackServer,
    gallery: Gallery,
    info: PackInfo,
    settings: ReadonlyMap<string, Setting>,
  ) {
    this.name = info.name;
    this.#server = server;
    this.#gallery = gallery;
    this.#policies = info.policies
      .map((policy) => ({ ...policy, ...settings.get(policy.name) }))
      .filter(({ enforcement }) => enforcement !== 'disabled');
  }

  anticipate(resource: SurveyedResource): void {
    // An entry of a Pulumi state is shown with its provider, which only the survey has.
    if (resource.pulumi) return;
    const begin = async () => {
      const { exhibits } = this.#gallery.show(resource);
      await Promise.all(exhibits.map((exhibit) => this.#answerFor(exhibit, undefined)));
    };
    // `analyze` meets the same failure, and reports it.
    begin().catch(() => {});
  }

  async analyze(survey: Survey, focus?: readonly SurveyedResource[]): Promise<Verdict> {
    const stack = new Stack(survey, this.#gallery);
    const resources = focus ?? [...survey.resources.values()];
    const remarks = await Promise.all([
      ...resources.map((resource) => this.#judge(resource, stack, focus !== undefined)),
      this.#judgeStack(stack, focus),
    ]);
    const unseen = resources.filter((resource) => this.#gallery.show(resource).isUnseen);
    return { remarks: remarks.flat(), unseen: unseen.length };
  }

  close(): Promise<void> {
    return this.#server.close();
  }

  /** When the resource is about to be applied, a policy that cannot run keeps its own level. */
  async #judge(resource: SurveyedResource, stack: Stack, isLast: boolean): Promise<Remark[]> {
    const remarks = this.#gallery.show(resource).exhibits.map(async (exhibit) => {
      const objections = await this.#answerFor(exhibit, stack.providerOf(exhibit));
      return objections.map((objection) => this.#remark(objection, resource, exhibit, isLast));
    });
    return (await Promise.all(remarks)).flat();
  }

  async #judgeStack(stack: Stack, focus?: readonly SurveyedResource[]): Promise<Remark[]> {
    if (this.#policies.every(({ kind }) => kind === 'resource')) return [];
    const response = await this.#server.call('AnalyzeStack', stack.request());
    return readViolations(response).flatMap((violation) => {
      const objection = violationObjection(violation);
      const { rule, level, reason, unknownAt } = objection;
      if (focus && unknownAt !== undefined) return this.#stoppedRemarks(objection, focus);
      const owner = stack.ownerOf(violation.urn);
      if (owner) return [this.#remark(objection, owner.resource, owner.exhibit, false)];
      const named = violation.urn === '' ? reason : `${reason} (${violation.urn})`;
      return [{ rule, level, address: '', property: [], reason: named }];
    });
  }

  /**
   * A stack policy does not say whose value stopped it. It keeps its level for a resource with such
   * an unknown input. Any other value is an output, or is asked about before its own step.
   */
  #stoppedRemarks(objection: Objection, focus: readonly SurveyedResource[]): Remark[] {
    const [key = ''] = objection.unknownAt?.split('.') ?? [];
    return focus.flatMap((resource) =>
      this.#gallery.show(resource).exhibits.map((exhibit) => {
        const isInput = holdsUnknown(member(exhibit.inputs, key) ?? null);
        return this.#remark(objection, resource, exhibit, isInput);
      }),
    );
  }

  #remark(
    { rule, level, reason, unknownAt }: Objection,
    { address }: SurveyedResource,
    { part = [] }: Exhibit,
    isLast: boolean,
  ): Remark {
    const remark = { rule, level, address, property: part, reason };
    if (unknownAt === undefined || !isLast) return remark;
    const policy = this.#policies.find(({ name }) => name === rule);
    return { ...remark, level: levelOf(policy?.enforcement) };
  }

  #answerFor(exhibit: Exhibit, provider: Exhibit | undefined): Promise<Objection[]> {
    const known = this.#answers.get(exhibit);
    if (known) return known;
    const queue = this.#asked++ % callsAtOnce;
    const turn = this.#queues[queue] ?? Promise.resolve();
    const answer = turn.then(() => this.#ask(exhibit, provider));
    this.#queues[queue] = answer.catch(() => {});
    this.#answers.set(exhibit, answer);
    return answer;
  }

  async #ask(exhibit: Exhibit, provider: Exhibit | undefined): Promise<Objection[]> {
    if (this.#policies.every(({ kind }) => kind === 'stack')) return [];
    const request = resourceRequest(exhibit, provider);
    const violations = readViolations(await this.#server.call('Analyze', request));
    const objections = violations.map(violationObjection);
    if (this.#policies.every(({ enforcement }) => enforcement !== 'remediate')) return objections;
    const remediations = readRemediations(await this.#server.call('Remediate', request));
    const unsaid = remediationObjections(exhibit.inputs, remediations).filter(
      ({ rule, level }) => !objections.some((said) => said.rule === rule && said.level === level),
    );
    return [...objections, ...unsaid];
  }
}
