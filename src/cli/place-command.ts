import type { Command } from 'commander';
import type { PlaceOptions } from '../api/index.js';
import { placementText } from '../report/placement-text.js';
import { painter } from '../report/style.js';
import { withPlacement } from './flags.js';
import { invoke } from './invocation.js';

export function addPlaceCommand(program: Command): void {
  const place = program.command('place').description('show which clusters each app gets, and why');
  withPlacement(place).action(() =>
    invoke<PlaceOptions>(place, async ({ flags, options, terminal }) => {
      const result = await (await import('../api/place.js')).place(options);
      if (flags.json) {
        // Joining the line's end to megabytes of text would copy them.
        for (const text of [JSON.stringify(result), '\n']) terminal.print(text);
      } else terminal.print(placementText(result, painter(terminal.color)));
    }),
  );
}
