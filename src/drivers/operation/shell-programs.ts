import { quote } from './shell-text.js';

/**
 * Looks after a script's private folder, given as `$1`. It makes the pipes, says `ready`, and waits
 * for its input to close, which happens when the step ends and also when topoplan is killed. Then
 * it releases every `ctx` that is waiting, removes the folder and closes its output.
 *
 * It holds the script's output pipes open all along, and at the end empties them for as long as
 * anything writes. So a daemon that inherited them neither fills them nor gets SIGPIPE. Plain files
 * would do that too, but would put secrets on disk, and `echo >/dev/stderr` would truncate them.
 */
export const keeperProgram = `
PATH=$PATH:/usr/bin:/bin
trap '' PIPE
cd "$1" && mkfifo stdout stderr requests || exit
exec 3<>stdout 4<stdout 3<>stderr 5<stderr 3>&-
echo yes >serving
echo ready
read -r _
true >serving
for reply in call.*.reply; do
  [ -p "$reply" ] && echo ended 1<>"$reply"
done
cd /
rm -rf "$1" || rm -rf "$1"
exec >/dev/null 2>&1
{ read -r _ && exec cat; } <&4 &
{ read -r _ && exec cat; } <&5
`;

/**
 * The `ctx` command. It leaves its working folder and arguments in a file, each ended by NUL, sends
 * its process id down `requests`, and waits on a pipe of its own for one word. The file then holds
 * what to print.
 *
 * Python's `cloudify` does the same, with a longer number in the place of the process id.
 *
 * It opens that pipe before it looks at `serving`, and the keeper empties `serving` before it looks
 * for pipes, so no call is left waiting. The folder is private, so the open umask exposes nothing
 * and lets a call made under sudo be answered.
 */
export function ctxProgram(folder: string): string {
  return `#!/bin/sh
PATH=$PATH:/usr/bin:/bin
folder=${quote(folder)}
call=$folder/call.$$
ended() {
  echo 'ctx: the operation has ended' >&2
  exit 1
}
umask 0
[ -s "$folder/serving" ] || ended
[ -p "$call.reply" ] || mkfifo "$call.reply" || exit
exec 3<>"$call.reply"
[ -s "$folder/serving" ] || ended
printf '%s\\0' "$PWD" "$@" >"$call" || exit
echo $$ 1<>"$folder/requests" || exit
read -r answer <&3
case $answer in
  silent) ;;
  print) exec cat "$call" ;;
  fail) cat "$call" >&2; exit 1 ;;
  *) ended ;;
esac
`;
}

/** What `. ctx-sh` gives in Cloudify: a `ctx` whose failure ends the script. */
export const ctxFunction = `ctx() {
  command ctx "$@" || exit
}
`;
