import { failure, type Diagnostic } from '../model/diagnostic.js';
import { compareText } from '../model/equality.js';
import { failureRule, type Analysis, type Finding } from '../model/finding.js';
import { groupBy } from '../model/grouping.js';
import type { AnalyzerChoice, Policy } from '../model/policy.js';
import type { Redactor } from '../model/redaction.js';
import type { Survey, SurveyedResource, Written } from '../model/survey.js';
import type { Remark, Surroundings, Verdict } from './analyzer.js';
import { propertyText, readProperty } from './kit/property-path.js';
import { launchOf } from './launch.js';
import { matches } from './pattern.js';
import { Runner } from './runner.js';
import { Waivers } from './waivers.js';

export interface GateOptions extends Omit<Surroundings, 'config' | 'signal' | 'log'> {
  readonly redactor: Redactor;
  /** As a run's. With no step in flight, the first look at a plan ends at `stop` already. */
  readonly stop: AbortSignal;
  readonly abort: AbortSignal;
  /** A date such as `2027-06-30`. */
  readonly today: string;
  readonly log: (analyzer: string, line: string, level: 'info' | 'warning') => void;
}

interface Member {
  readonly choice: AnalyzerChoice;
  readonly runner: Runner;
}

interface Sorted {
  readonly byAddress: ReadonlyMap<string, Finding[]>;
  readonly elsewhere: readonly Finding[];
}

/** The analyzers of one command. They start at once, so that they are ready when the plan is. */
export class Gate {
  readonly #members: readonly Member[];
  readonly #waivers: Waivers;
  readonly #redactor: Redactor;
  readonly #stop: AbortSignal;
  /** The findings that have been given so far. */
  readonly #given = new Set<string>();
  /** A whole batch shares one verdict, which is gone through once. */
  readonly #sorted = new WeakMap<Verdict, Sorted>();

  constructor({ analyzers, waivers }: Policy, options: GateOptions) {
    const { redactor, stop, abort, today, log, ...surroundings } = options;
    this.#redactor = redactor;
    this.#stop = stop;
    this.#waivers = new Waivers(waivers, today);
    this.#members = analyzers.map((choice) => {
      const launch = launchOf(choice, {
        ...surroundings,
        log: (...said) => log(choice.use, ...said),
      });
      return { choice, runner: new Runner(launch, abort) };
    });
  }

  /** The warnings about waivers that have expired and, if the whole deployment was seen, are unused. */
  idleWaivers(isWhole: boolean): Diagnostic[] {
    return [...this.#waivers.expired, ...(isWhole ? this.#waivers.unused : [])];
  }

  anticipate(resource: SurveyedResource): void {
    for (const { runner } of this.#members) runner.anticipate(resource);
  }

  async analyze(survey: Survey): Promise<Analysis> {
    const end = (): void => void this.close();
    this.#stop.addEventListener('abort', end);
    if (this.#stop.aborted) end();
    const results = await Promise.all(
      this.#members.map(async (member) => {
        const { remarks, unseen = 0 } = await member.runner.analyze(survey);
        const findings = remarks.flatMap((remark) => this.#finding(member, remark, survey));
        return { name: member.runner.name, unseen, findings };
      }),
    );
    this.#stop.removeEventListener('abort', end);
    if (this.#stop.aborted)
      throw failure('interrupted', 'The analysis was interrupted. Nothing changed.');
    const findings = results.flatMap((result) => result.findings);
    for (const finding of findings) this.#given.add(keyOf(finding));
    return {
      resources: survey.resources.size,
      findings: inOrder(findings),
      analyzers: results.map(({ name, unseen }) => ({ name, unseen })),
    };
  }

  learn(resources: readonly SurveyedResource[]): void {
    for (const { runner } of this.#members) runner.learn(resources);
  }

  /**
   * The findings about resources that have changed in the survey, and those about anything else
   * that are new. What is new may come of any resource in a batch, so each of them is given it.
   */
  async review(survey: Survey, resources: readonly SurveyedResource[]): Promise<Finding[]> {
    const findings = await Promise.all(
      this.#members.map(async (member) => {
        const { verdict, focus } = await member.runner.review(survey, resources);
        const { byAddress, elsewhere } =
          this.#sorted.get(verdict) ?? this.#sort(member, verdict, focus, survey);
        return [...resources.flatMap(({ address }) => byAddress.get(address) ?? []), ...elsewhere];
      }),
    );
    return inOrder(findings.flat());
  }

  #sort(
    member: Member,
    verdict: Verdict,
    focus: readonly SurveyedResource[],
    survey: Survey,
  ): Sorted {
    const findings = verdict.remarks.flatMap((it) => this.#finding(member, it, survey));
    const inFocus = new Set(focus.map(({ address }) => address));
    const elsewhere = findings.filter(
      (it) => it.rule === failureRule || (!inFocus.has(it.address) && !this.#given.has(keyOf(it))),
    );
    for (const finding of findings) this.#given.add(keyOf(finding));
    const sorted = { byAddress: groupBy(findings, ({ address }) => address), elsewhere };
    this.#sorted.set(verdict, sorted);
    return sorted;
  }

  async close(): Promise<void> {
    await Promise.all(this.#members.map(({ runner }) => runner.close()));
  }

  #finding({ choice, runner }: Member, remark: Remark, survey: Survey): Finding[] {
    const { rule, address, property, reason } = remark;
    const set =
      rule === failureRule
        ? undefined
        : choice.levels.findLast(
            ([it]) => matches(it, rule) || matches(it, `${runner.name}/${rule}`),
          );
    const [, level = remark.level] = set ?? [];
    if (level === 'disabled') return [];
    const resource = survey.resources.get(address);
    const written: Written | undefined =
      resource ??
      (address === '' ? undefined : survey.providers().find((it) => it.address === address));
    const path = readProperty(property);
    const redact = (text: string): string => this.#redactor.redact(text);
    const finding = {
      analyzer: redact(runner.name),
      rule: rule === failureRule ? rule : redact(rule),
      level,
      address,
      property: redact(propertyText(property)),
      reason: redact(reason),
      ...written?.locate(typeof path === 'string' ? [] : path),
    };
    return [this.#waivers.apply(finding, resource)];
  }
}

function keyOf({ address, analyzer, rule, property, reason, level }: Finding): string {
  return [address, analyzer, rule, property, reason, level].join('\n');
}

/** Each once, and in an order that does not depend on which answer came first. */
function inOrder(findings: readonly Finding[]): Finding[] {
  const keyed = new Map(findings.map((finding) => [keyOf(finding), finding]));
  return [...keyed].toSorted(([a], [b]) => compareText(a, b)).map(([, finding]) => finding);
}
