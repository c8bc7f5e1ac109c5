import { groupBy } from '../model/grouping.js';
import type { Outline } from '../model/outline.js';
import { fatesByGravity, tally, type PicturedResource } from '../model/picture.js';
import { button, counts, countsText, element } from './elements.js';
import { moveByArrows } from './keyboard.js';
import { compareNames } from './names.js';
import type { Page } from './subject.js';

/** With more clusters than this, those that fare alike share a row. */
const mostRows = 20;

interface Row {
  readonly clusters: readonly string[];
  /** By app. */
  readonly cells: ReadonlyMap<string, readonly PicturedResource[]>;
}

/** What becomes of each app on each cluster. */
export class MatrixView {
  readonly element = element('section', { className: 'matrix scroller', ariaLabel: 'Clusters' });
  readonly #page: Page;
  readonly #resetTabStop = moveByArrows(this.element, 'button');

  constructor(page: Page) {
    this.#page = page;
  }

  show(nodes: Outline, resources: readonly PicturedResource[]): void {
    const appByNode = new Map(nodes.map(({ name, app }) => [name, app]));
    const appOf = ({ node }: PicturedResource): string => appByNode.get(node) ?? node;
    const placed = resources.filter(({ cluster }) => cluster !== undefined);
    const apps = [...new Set(placed.map(appOf))].toSorted();
    const rows = [...groupBy(placed, ({ cluster = '' }) => cluster)]
      .toSorted(([a], [b]) => compareNames(a, b))
      .map(([cluster, held]): Row => ({ clusters: [cluster], cells: groupBy(held, appOf) }));
    const likeness = (row: Row): Row | string =>
      rows.length > mostRows
        ? apps.map((app) => countsText(row.cells.get(app) ?? [])).join(';')
        : row;
    const groups = [...groupBy(rows, likeness).values()];
    if (rows.length > mostRows) groups.sort((a, b) => gravityOf(a) - gravityOf(b));

    const heads = ['Cluster', ...apps].map((it) => element('th', { scope: 'col' }, it));
    const table = element(
      'table',
      {},
      element('thead', {}, element('tr', {}, ...heads)),
      ...groups.map((group) => this.#body(group, apps)),
    );
    this.element.replaceChildren(
      rows.length > 0 ? table : element('p', { className: 'faint' }, 'Nothing to show.'),
    );
    this.#resetTabStop();
  }

  #body(group: readonly Row[], apps: readonly string[]): HTMLElement {
    const single = (row: Row): HTMLElement => this.#row(row, apps, row.clusters.join());
    if (group.length === 1) return element('tbody', {}, ...group.map(single));
    const whole: Row = {
      clusters: group.flatMap(({ clusters }) => clusters),
      cells: new Map(apps.map((app) => [app, group.flatMap(({ cells }) => cells.get(app) ?? [])])),
    };
    const toggle = button(
      'link',
      () => {
        const wasOpen = toggle.ariaExpanded === 'true';
        toggle.ariaExpanded = String(!wasOpen);
        while (summary.nextSibling) summary.nextSibling.remove();
        if (!wasOpen) summary.after(...group.map(single));
        toggle.focus();
      },
      `${whole.clusters[0]} and ${group.length - 1} alike`,
    );
    toggle.ariaExpanded = 'false';
    const summary = this.#row(whole, apps, toggle);
    return element('tbody', { className: 'alike' }, summary);
  }

  #row({ clusters, cells }: Row, apps: readonly string[], head: Node | string): HTMLElement {
    const where = clusters.length > 1 ? `${clusters.length} clusters` : clusters.join();
    const data = apps.map((app) => {
      const resources = cells.get(app) ?? [];
      const [[fate] = []] = tally(resources);
      if (!fate) return element('td', {});
      const title = `${app} on ${where}`;
      const cell = button(
        `cell ${fate}`,
        () => this.#page.pick({ title, resources }),
        counts(resources),
      );
      cell.ariaLabel = `${title}, ${countsText(resources)}`;
      return element('td', {}, cell);
    });
    return element('tr', {}, element('th', { scope: 'row' }, head), ...data);
  }
}

function gravityOf([row]: readonly Row[]): number {
  const [gravest] = tally([...(row?.cells.values() ?? [])].flat());
  return fatesByGravity.indexOf(gravest?.[0] ?? 'unchanged');
}
