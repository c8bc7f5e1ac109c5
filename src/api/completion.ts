import { failure } from '../model/diagnostic.js';

export const shells = ['bash', 'zsh', 'fish'] as const;

export type Shell = (typeof shells)[number];

/**
 * Each asks `topoplan __complete WORD...`, so that none goes out of date. That prints a candidate
 * and its description a line, with a tab between; where it prints none, files are offered.
 */
const scripts: Record<Shell, string> = {
  bash: `_topoplan() {
  local word
  COMPREPLY=()
  while IFS=$'\\t' read -r word _; do COMPREPLY+=("$word"); done \\
    < <(topoplan __complete "\${COMP_WORDS[@]:1:COMP_CWORD}" 2>/dev/null)
}
complete -o default -F _topoplan topoplan
`,
  zsh: `#compdef topoplan
_topoplan() {
  local -a found
  found=(\${(f)"$(topoplan __complete "\${(@)words[2,CURRENT]}" 2>/dev/null)"})
  found=(\${found/$'\\t'/:})
  if (( $#found )); then _describe topoplan found; else _files; fi
}
if [[ $funcstack[1] == _topoplan ]]; then _topoplan "$@"; else compdef _topoplan topoplan; fi
`,
  fish: `function __topoplan
    set -l current (commandline --current-token --cut-at-cursor)
    set -l words (commandline --current-process --cut-at-cursor --tokenize)
    set -l found (topoplan __complete $words[2..] "$current" 2>/dev/null)
    if set -q found[1]
        printf '%s\\n' $found
    else
        __fish_complete_path "$current"
    end
end
complete --command topoplan --no-files --arguments '(__topoplan)'
`,
};

/** The script that has a shell complete topoplan's commands and flags. */
export function completion(shell: Shell): string {
  if (shells.includes(shell)) return scripts[shell];
  throw failure('invalid-option', `The shells are ${shells.join(', ')}.`);
}
