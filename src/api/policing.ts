import { pathToFileURL } from 'node:url';
import type { Reviewer } from '../engine/review.js';
import type { SavedPlan } from '../formats/saved-plan.js';
import { error, warning, type Diagnostic } from '../model/diagnostic.js';
import { denies, type Analysis, type Finding } from '../model/finding.js';
import type { Change } from '../model/plan.js';
import type { Policy } from '../model/policy.js';
import { Gate } from '../policy/gate.js';
import { PlanSurvey, Surveyor, type Background } from '../policy/plan-survey.js';
import type { Command } from './command.js';
import { homeFolders } from './home.js';
import type { Project } from './project.js';

/** Starts the analyzers, for as long as the command lasts. `file` is absolute. */
export function openGate(command: Command, project: Project, policy: Policy, file: string): Gate {
  const gate = new Gate(policy, {
    directory: command.directory,
    environment: command.childEnvironment,
    cacheDirectory: homeFolders(command.environment).cache,
    url: pathToFileURL(file).href,
    project: project.name,
    deployment: project.deployment,
    redactor: command.redactor,
    abort: command.abort,
    today: new Date().toISOString().slice(0, 10),
    log: (address, line, level) => command.emit({ kind: 'log', address, level, line }),
  });
  command.closers.push(() => gate.close());
  return gate;
}

/** Shows one plan to the analyzers: as it is made, as a whole, and again as it is applied. */
export class Policing implements Reviewer {
  readonly #command: Command;
  readonly #gate: Gate;
  readonly #surveyor: Surveyor;
  readonly #told = new Set<string>();
  #survey: PlanSurvey | undefined;

  constructor(command: Command, gate: Gate, background: Omit<Background, 'drivers'>) {
    this.#command = command;
    this.#gate = gate;
    this.#surveyor = new Surveyor({ ...background, drivers: command.drivers });
  }

  anticipate(change: Change): void {
    for (const resource of this.#surveyor.resourcesOf(change)) this.#gate.anticipate(resource);
  }

  /** `isWhole` tells whether the plan has every resource, so that a waiver can be seen to be unused. */
  async analyze(saved: SavedPlan, isWhole: boolean): Promise<Analysis> {
    this.#survey = new PlanSurvey(saved, this.#surveyor);
    const analysis = await this.#gate.analyze(this.#survey);
    for (const finding of analysis.findings) this.#told.add(JSON.stringify(finding));
    this.#command.report(this.#gate.idleWaivers(isWhole));
    this.#command.emit({ kind: 'analyzed', ...analysis });
    return analysis;
  }

  async review(change: Change): Promise<Diagnostic[]> {
    if (!this.#survey) throw new Error('A plan is applied that was not analyzed.');
    const { own, others } = await this.#gate.review(this.#survey, this.#survey.update(change));
    const news = [...own, ...others].filter((it) => !this.#told.has(JSON.stringify(it)));
    for (const finding of news) {
      this.#told.add(JSON.stringify(finding));
      this.#command.emit({ kind: 'finding', finding });
    }
    const denials = own.filter(denies);
    const warnings = news.filter((it) => !denials.includes(it));
    this.#command.report(warnings.map((it) => diagnosticOf(it, false)));
    return denials.map((it) => diagnosticOf(it, true));
  }

  learn(change: Change): void {
    this.#gate.learn(this.#survey?.update(change) ?? []);
  }
}

export function diagnosticOf(finding: Finding, isDenial: boolean): Diagnostic {
  const { analyzer, rule, address, property, reason, file, line, column, waiver } = finding;
  const waived = waiver ? ` (waived: ${waiver.reason})` : '';
  const message = `${analyzer}/${rule}${property && ` at ${property}`}: ${reason}${waived}`;
  const details = { ...(address !== '' && { address }), file, line, column };
  return isDenial ? error('denied', message, details) : warning('finding', message, details);
}
