import { error, type Diagnostic, type Location } from '../model/diagnostic.js';

/** Go prints `<no value>` for a value that it was not given. */
export function holdsTemplate(text: string): boolean {
  return text.includes('{{') || text.includes('<no value>');
}

export function unfilledTemplate(location: Location | undefined): Diagnostic {
  return error('unfilled-template', 'This is a Go template that was never filled in.', {
    ...location,
    hint: 'topoplan runs no templates. Render the file with its values, and give the result.',
  });
}

/** Where a template is the likely cause of a syntax error, this says so in its place. */
export function blameTemplate(syntaxError: Diagnostic, text: string, file: string): Diagnostic {
  const isEmcoctl = /^\s*resourceContext\s*:/m.test(text);
  for (const [index, content] of text.split(/\r\n?|\n/).entries()) {
    const line = index + 1;
    if (!isEmcoctl && line !== syntaxError.line) continue;
    const before = /^[^#"']*?(?=\{\{)/.exec(content)?.[0];
    if (before !== undefined) return unfilledTemplate({ file, line, column: before.length + 1 });
  }
  return syntaxError;
}
