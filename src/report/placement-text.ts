import type { PassedOver, PlacementReasons } from '../model/placement-reasons.js';
import { member } from '../model/value.js';
import { briefList } from './listing.js';
import { plural, printable, type Paint } from './style.js';

/** Beyond this, the clusters that are passed over for one reason share a line. */
const mostLines = 20;

const widestColumn = 40;

/** For each app, the clusters that get it and those that do not, each with its reason. */
export function placementText({ apps, passedOver }: PlacementReasons, paint: Paint): string {
  const names = [...new Set([...Object.keys(apps), ...Object.keys(passedOver)])];
  if (names.length === 0) return 'No app is placed.\n';
  const blocks = names.map((name) => {
    const placed = member(apps, name) ?? [];
    const others = (member(passedOver, name) ?? []).flatMap(rowsOf);
    const width = [...placed, ...others].reduce(
      (widest, { cluster: { length } }) =>
        length > widestColumn ? widest : Math.max(widest, length),
      0,
    );
    const lines = (sign: string, rows: typeof placed): string =>
      rows.map(({ cluster, reason }) => `  ${sign} ${cluster.padEnd(width)}  ${reason}\n`).join('');
    const title = `${paint('bold', printable(name))}: ${plural(placed.length, 'cluster')}\n`;
    return title + lines(paint('green', '+'), placed) + lines(paint('dim', '-'), others);
  });
  return blocks.join('\n');
}

function rowsOf({ reason, count, clusters }: PassedOver): { cluster: string; reason: string }[] {
  if (count > mostLines) return [{ cluster: briefList(clusters, 2, count), reason }];
  return clusters.map((cluster) => ({ cluster: printable(cluster), reason }));
}
