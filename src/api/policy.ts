import { canonicalText } from '../model/equality.js';
import type { AnalyzerChoice, Policy } from '../model/policy.js';
import { nothingDesired } from '../model/resource.js';
import type { Command } from './command.js';
import type { Compiled } from './compile.js';
import type { AnalyzerOptions } from './options.js';
import type { Policing } from './policing.js';
import type { Project } from './project.js';
import { findMainFile } from './source.js';

/**
 * The manifest's analyzers, then those that a saved plan was made with, then the options'. Waivers
 * are the manifest's as it is now, or the saved ones where there is no manifest.
 */
export function policyOf(project: Project, options: AnalyzerOptions, saved?: Policy): Policy {
  const asked = [options.analyzer ?? []]
    .flat()
    .map((use): AnalyzerChoice => ({ use, config: {}, timeout: null, levels: [] }));
  const listed = project.policy?.analyzers ?? [];
  const analyzers = [...new Map(listed.map((it) => [canonicalText(it), it])).values()];
  const isListed = (choice: AnalyzerChoice): boolean =>
    listed.some(({ use }) => use === choice.use);
  const more = (saved?.analyzers ?? []).filter((it) => !isListed(it));
  for (const choice of asked) {
    if (![...analyzers, ...more].some(({ use }) => use === choice.use)) more.push(choice);
  }
  const { analyzerTimeout } = options;
  return {
    analyzers: [...analyzers, ...more].map((it) => ({
      ...it,
      timeout: analyzerTimeout ?? it.timeout,
    })),
    waivers: (project.policy ?? saved)?.waivers ?? [],
  };
}

/** Starts the analyzers, if there are any. The result takes what the plan is made from. */
export async function startPolicing(
  command: Command,
  project: Project,
  policy: Policy,
  blueprint: string,
): Promise<((compiled: Compiled | undefined) => Policing) | undefined> {
  if (policy.analyzers.length + policy.waivers.length === 0) return undefined;
  const { openGate, Policing } = await import('./policing.js');
  const gate = openGate(command, project, policy, (await findMainFile(command, blueprint)).file);
  const nothing = { desired: nothingDesired, shapes: new Map(), defaulted: new Set<string>() };
  return (compiled) => new Policing(command, gate, compiled ?? nothing);
}
