import { failure } from '../../model/diagnostic.js';
import { pythonText } from '../../model/python-text.js';
import { isList, type Value } from '../../model/value.js';

/** Fabric 1's groups of output, as the plugin maps them onto the two streams. */
const groups = new Map([
  ...['stdout', 'status', 'aborts', 'warnings', 'running', 'user'].map(
    (name): [string, string[]] => [name, ['stdout']],
  ),
  ['stderr', ['stderr']],
  ['everything', ['stdout', 'stderr']],
  ['both', ['stdout', 'stderr']],
  ['None', []],
]);

/** The streams that `hide_output` keeps out of the log. */
export function hiddenStreamsOf(hidden: Value): string[] {
  const names = isList(hidden) ? hidden : [hidden];
  return names.flatMap((name) => {
    const streams = groups.get(pythonText(name));
    if (streams) return streams;
    throw failure('invalid-operation-input', 'hide_output must be a list that is known at plan.', {
      hint: `It may hold ${[...groups.keys()].join(', ')}.`,
    });
  });
}
