import { Argument, type Command } from 'commander';
import { completion, shells, type Shell } from '../api/completion.js';
import { typeListText, typeText } from '../report/type-text.js';
import { invoke } from './invocation.js';

/** The commands that describe the language and the command. They need no project. */
export function addReferenceCommands(program: Command): void {
  const types = program
    .command('types')
    .description('list node and relationship types, or describe one')
    .argument('[type]', "a type's name, or a part of the names to list");
  types.action((type: string | undefined) =>
    invoke(types, async ({ flags, options, terminal }) => {
      const result = await (await import('../api/types.js')).types({ ...options, type });
      if (flags.json) terminal.printJson(result);
      else if (result.kind === 'list') terminal.print(typeListText(result.types, terminal.color));
      else terminal.print(typeText(result.type, terminal.color));
    }),
  );

  const schema = program
    .command('schema')
    .description('print a JSON Schema of blueprints, for editors');
  schema.action(() =>
    invoke(schema, async ({ terminal }) => {
      terminal.printJson(await (await import('../api/schema.js')).schema());
    }),
  );

  const complete = program
    .command('completion')
    .description('print the script that has a shell complete commands and flags')
    .addArgument(new Argument('<shell>').choices(shells));
  complete.action((shell: Shell) =>
    invoke(complete, ({ terminal }) => Promise.resolve(terminal.print(completion(shell)))),
  );
}
