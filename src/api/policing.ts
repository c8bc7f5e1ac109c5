import { pathToFileURL } from 'node:url';
import type { Reviewer } from '../engine/review.js';
import type { SavedPlan } from '../formats/saved-plan.js';
import { formatAddress } from '../model/address.js';
import { error, failure, warning, type Diagnostic } from '../model/diagnostic.js';
import { denies, type Analysis, type Finding } from '../model/finding.js';
import { appendTo } from '../model/graph.js';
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
    stop: command.stop,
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
  /** What has been denied during the apply, by address. */
  readonly #denials = new Map<string, Diagnostic[]>();
  readonly #told = new Set<string>();
  #survey: PlanSurvey | undefined;

  constructor(command: Command, gate: Gate, background: Omit<Background, 'drivers' | 'secret'>) {
    this.#command = command;
    this.#gate = gate;
    this.#surveyor = new Surveyor({
      ...background,
      drivers: command.drivers,
      secret: (name) => command.findSecret(name),
    });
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
    const findings = await this.#gate.review(this.#survey, this.#survey.update(change));
    if (this.#command.abort.aborted) throw failure('interrupted', 'The run was interrupted.');
    for (const finding of findings.filter((it) => !this.#told.has(JSON.stringify(it)))) {
      this.#told.add(JSON.stringify(finding));
      this.#command.emit({ kind: 'finding', finding });
      if (denies(finding)) appendTo(this.#denials, finding.address, diagnosticOf(finding));
      else this.#command.report([diagnosticOf(finding)]);
    }
    return findings.filter(denies).map(diagnosticOf);
  }

  denialsOf({ address, children }: Change): Diagnostic[] {
    const addresses = [address, ...children.map((child) => child.address)];
    return addresses.flatMap((it) => this.#denials.get(formatAddress(it)) ?? []);
  }

  learn(change: Change): void {
    this.#gate.learn(this.#survey?.update(change) ?? []);
  }
}

export function diagnosticOf(finding: Finding): Diagnostic {
  const { analyzer, rule, address, property, reason, file, line, column, waiver } = finding;
  const waived = waiver ? ` (waived: ${waiver.reason})` : '';
  const message = `${analyzer}/${rule}${property && ` at ${property}`}: ${reason}${waived}`;
  const details = { ...(address !== '' && { address }), file, line, column };
  return denies(finding) ? error('denied', message, details) : warning('finding', message, details);
}
