import { failure } from '../../model/diagnostic.js';
import { Call, type ExpressionMap } from '../../model/expression.js';
import type { FileTree } from '../../model/files.js';
import { isUrl } from '../../model/files.js';
import { lift } from '../../model/secret.js';
import type { Instance } from '../../model/topology.js';
import { Unknown, type Value } from '../../model/value.js';
import type { MappingContext } from '../mapping.js';
import { oncePerLowering } from '../mapping/once.js';
import { normalPath } from '../mapping/paths.js';
import { filledMembers, peek } from '../written/preview.js';
import { earlyText, mistyped, type Written } from '../written/written.js';
import { flagInputs, type Flag } from './flags.js';
import { withLoginConcealed } from './logins.js';
import { repositoryFor, type Repository } from './suppliers.js';

export interface Chart {
  /** `chart`, and `repository` or `chart_files` where it has one. */
  readonly inputs: ExpressionMap;
  readonly repository?: Repository;
}

const treeOnce = oncePerLowering<Promise<FileTree | undefined>>();

/** Where a release's chart comes from. `repoFlag` is its `repo` flag, which holds a URL. */
export async function chartOf(
  release: Instance,
  chart: Written,
  repoFlag: Flag | undefined,
  context: MappingContext,
): Promise<Chart> {
  const text = peek(chart.value);
  if (!(text instanceof Unknown) && (typeof text !== 'string' || text === ''))
    throw mistyped(chart, 'text');
  const asWritten = { inputs: { chart: withLoginConcealed(chart.value) } };
  if (typeof text === 'string' && isUrl(text)) return asWritten;

  const repository = repoFlag
    ? { name: null, url: withLoginConcealed(repoFlag.value.value), flags: [] }
    : namedRepository(release, text, context);
  if (repository) {
    const name = new Call('chart_name', [chart.value], chart.locate, withoutPrefix);
    const source = filledMembers({ url: repository.url, flags: flagInputs(repository.flags) });
    return { inputs: { chart: name, repository: source }, repository };
  }
  if (text instanceof Unknown) return asWritten;

  const path = normalPath(earlyText(chart) ?? '');
  const files = await treeOnce(context, path, () => context.files.readTree(path));
  if (files) return { inputs: { chart: chart.value, chart_files: files } };
  throw failure('missing-chart', `The chart ${path} is in no Repo, and is no folder or archive.`, {
    ...chart.locate(),
    hint: "Write REPO/NAME with the name of a Repo node, a URL, or a path from the blueprint's folder.",
  });
}

function namedRepository(
  release: Instance,
  chart: Value,
  context: MappingContext,
): Repository | undefined {
  if (typeof chart !== 'string') return repositoryFor(release, undefined, context);
  const prefix = /^([^./][^/]*)\/[^/]+(?<!\.tgz|\.tar\.gz)$/.exec(chart)?.[1];
  return prefix === undefined ? undefined : repositoryFor(release, prefix, context);
}

function withoutPrefix(args: readonly Value[]): Value {
  return lift(args, ([chart = null]) =>
    typeof chart === 'string' && !isUrl(chart) ? chart.slice(chart.indexOf('/') + 1) : chart,
  );
}
