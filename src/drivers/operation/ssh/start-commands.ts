import { quote, quotePath } from '../shell-text.js';
import type { Launch, Script } from '../site.js';
import type { Session } from './session.js';

/**
 * The commands that run a script from its private folder. They pass on its two outputs, and put
 * these marks among them: `pid N` as it starts, `call ID` for each call of `ctx`, and `exit N` on
 * both at its end. A daemon may keep the pipes open, so their closing would tell nothing. The mark
 * `no-folder` means that the script did not start.
 *
 * The script runs in the foreground, because a shell makes its background jobs ignore SIGINT. It
 * leads a process group by `setsid` or, on systems that lack it, by job control.
 */
export function startCommands(
  session: Session,
  script: Script,
  launch: Launch,
  folder: string,
): string {
  const stdout = script.stdout === 'log' ? '>&3' : '>/dev/null';
  const stderr = { log: '2>&4', merge: '2>&1', discard: '2>/dev/null' }[script.stderr];
  const pipe = (name: string): string => quote(`${folder}/${name}`);
  const entering = script.cwd === undefined ? 'true' : `cd -- ${quotePath(script.cwd)}`;
  return `
    ${entering} >/dev/null 2>&1 || { ${session.marking('no-folder')}; exec cat >/dev/null; }
    exec 3>${pipe('stdout')} 4>${pipe('stderr')} 5<${pipe('stdout')} 6<${pipe('stderr')}
    cat <&5 3>&- 4>&- 6<&- &
    cat <&6 >&2 3>&- 4>&- 5<&- &
    exec 5<>${pipe('requests')} 6<${pipe('requests')}
    while read -r id; do ${session.marking('call $id')}; done <&6 >&3 4>&- 5>&- &
    if command -v setsid >/dev/null; then set -- "$(command -v setsid)"; else set -m; fi
    (
      /bin/sh -c ${quote(session.marking('pid $PPID'))} >&3
      ${exportsOf(launch).join('\n')}
      exec "$@" ${launch.argv.map(quote).join(' ')} ${stdout} ${stderr} 3>&- 4>&- 5>&- 6<&-
    ) </dev/null
    status=$?
    ${session.marking('exit $status')} >&3
    ${session.marking('exit $status')} >&4`;
}

/** A shell can pass on no other name, and keeps some of these for itself, as bash does `UID`. */
function exportsOf({ variables, searchPaths }: Launch): string[] {
  const own = [...variables].map(([name, value]) => {
    const warning = `echo ${quote(`The host's shell cannot set the variable ${name}.`)} >&4`;
    const isName = /^[A-Za-z_]\w*$/.test(name);
    return isName ? `command export ${name}=${quote(value)} 2>/dev/null || ${warning}` : warning;
  });
  const extended = [...searchPaths].map(
    ([name, first]) => `export ${name}=${quote(first)}"\${${name}:+:$${name}}"`,
  );
  return [...own, ...extended];
}
