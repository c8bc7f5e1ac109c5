import { expect, it } from 'vitest';
import { describeWith } from '../support/programs.js';
import { Project } from '../support/project.js';
import { Window } from './tmux.js';

const shells = [
  [['bash', '--norc', '--noprofile'], 'source <(topoplan completion bash)'],
  [
    ['zsh', '-f'],
    'topoplan completion zsh > _topoplan; fpath+=$PWD; autoload compinit; compinit -u -D',
  ],
  [['zsh', '-f'], 'autoload compinit; compinit -u -D; source <(topoplan completion zsh)'],
  [['fish', '--no-config'], 'topoplan completion fish | source'],
] as const;

const completions = [
  ['topoplan -d prod roll', 'rollback'],
  ['topoplan state exp', 'export'],
  ['topoplan plan --detai', '--detailed-exitcode'],
  ['topoplan show --format mark', 'markdown'],
  ['topoplan init --example=fl', '--example=fleet'],
  ['topoplan apply revi', 'reviewed.plan'],
] as const;

describeWith(['readers'], 'completion', () => {
  it.each(shells)('works in %j after "%s"', async (shell, loading) => {
    const window = new Window(new Project({ 'reviewed.plan': '' }), [...shell], 200);
    window.type(`${loading}; echo loaded-$SHLVL`, 'Enter');
    await window.shows(/^loaded-\d/m);
    for (const [typed, word] of completions) {
      window.type(typed, 'Tab');
      expect(await window.shows(new RegExp(` ${word}$`))).toContain(typed);
      window.type('', 'C-u');
    }
  });
});
