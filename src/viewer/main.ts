// The script of the page that `show --format html` writes.
import { groupBy } from '../model/grouping.js';
import type { Picture } from '../model/picture.js';
import { button, element } from './elements.js';
import { Filters } from './filters.js';
import { GraphView } from './graph-view.js';
import { MatrixView } from './matrix-view.js';
import { Panel } from './panel.js';
import type { Page } from './subject.js';

const picture = JSON.parse(document.querySelector('#picture')?.textContent ?? '') as Picture;
const findings = groupBy(picture.findings, ({ address }) => address);
const ranks = new Map(picture.findings.map((it, index) => [it, index]));

const page: Page = {
  findingsOf: (resources) =>
    resources
      .flatMap(({ address }) => findings.get(address) ?? [])
      .toSorted((a, b) => (ranks.get(a) ?? 0) - (ranks.get(b) ?? 0)),
  pick: (subject) => panel.show(subject),
};
const filters = new Filters(picture, page, refresh);
const graph = new GraphView(page);
const matrix = new MatrixView(page);
const panel: Panel = new Panel(picture, page, {
  toResource(resource) {
    graph.reveal((box) => box.resource === resource);
    panel.show({ title: resource.address, resource, resources: [resource] });
  },
  toNode(node) {
    if (shown !== picture.resources) clearFilters();
    graph.reveal((box) => box.node === node);
    const resources = shown.filter((it) => it.node === node.name);
    const resource = resources.length === 1 ? resources[0] : undefined;
    panel.show({ title: node.label, node, resource, resources });
  },
  toOverview,
});
const status = element('span', { className: 'faint', role: 'status' });
let shown = picture.resources;

function toOverview(): void {
  graph.reveal(() => false);
  panel.showOverview(shown, shown === picture.resources);
}

function clearFilters(): void {
  filters.clear();
  refresh();
}

function refresh(): void {
  shown = filters.shown;
  const isWhole = shown === picture.resources;
  status.textContent = isWhole ? '' : `${shown.length} of ${picture.resources.length} resources`;
  if (matrix.element.hidden) graph.show(picture.nodes, shown, isWhole);
  else matrix.show(picture.nodes, shown);
  panel.showOverview(shown, isWhole);
}

const views = [graph.element, matrix.element];
const tabs = views.map((view, index) => button('tab', () => turnTo(index), view.ariaLabel ?? ''));

function turnTo(chosen: number): void {
  for (const [index, view] of views.entries()) view.hidden = index !== chosen;
  for (const [index, tab] of tabs.entries()) tab.ariaPressed = String(index === chosen);
  refresh();
}

const root = document.documentElement;
root.classList.toggle('dark', matchMedia('(prefers-color-scheme: dark)').matches);
const theme = button('theme', () => root.classList.toggle('dark'), '◐');
theme.ariaLabel = theme.title = 'Light or dark';

document.addEventListener('keydown', (event) => {
  if (event.key === 'Escape' && event.target !== filters.search) toOverview();
  if (event.key !== '/' || event.target === filters.search) return;
  event.preventDefault();
  filters.search.focus();
});

const isPlaced = picture.resources.some(({ cluster }) => cluster !== undefined);
const isDenied = picture.findings.some(({ standing }) => standing === 'denied');
document.title = `${picture.title} · topoplan`;
document.body.append(
  element(
    'header',
    {},
    element('h1', {}, picture.title),
    isDenied && element('strong', { className: 'chip delete' }, 'Denied by policy'),
    element('p', {}, picture.verdict),
    theme,
  ),
  element(
    'nav',
    {},
    isPlaced && element('div', { className: 'tabs' }, ...tabs),
    filters.element,
    status,
  ),
  element('main', {}, ...views, panel.element),
  element(
    'footer',
    { className: 'faint' },
    'An arrow points to what a node needs. A frame holds what it contains. Keys: arrows move, Enter opens and folds, / searches, Esc goes back.',
  ),
);
turnTo(0);
