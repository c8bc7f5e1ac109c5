import { candidatesText } from './candidates.js';
import { exitCodes } from './exit-codes.js';
import { pointersFor } from './pointers.js';
import { createProgram } from './program.js';
import { Terminal } from './terminal.js';

// A reader that goes away, such as `head`, must not end a run between an effect and its record.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => {});

const program = createProgram();
const words = process.argv.slice(2);
const pointers = pointersFor(program, words);
if (words[0] === '__complete') {
  process.stdout.write(candidatesText(program, words.slice(1)));
} else if (pointers.length > 0) {
  new Terminal({ color: !words.some((word) => word.endsWith('-no-color')) }).report(pointers);
  process.exitCode = exitCodes.error;
} else {
  // The parser's own `help` knows no command below another.
  void program.parseAsync(words[0] === 'help' ? [...words.slice(1), '--help'] : words, {
    from: 'user',
  });
}
