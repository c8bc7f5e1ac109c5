import type { Rectangle } from './columns.js';
import { card, type Layout } from './layout.js';
import type { Link } from './links.js';

const namespace = 'http://www.w3.org/2000/svg';
const tip = 7;

/** The arrow of each link, in one image as large as the layout. */
export function drawArrows({ width, height, places, routes }: Layout): {
  image: SVGElement;
  arrows: Map<Link, SVGElement>;
} {
  const image = document.createElementNS(namespace, 'svg');
  image.setAttribute('width', String(width));
  image.setAttribute('height', String(height));
  image.ariaHidden = 'true';
  const arrows = new Map<Link, SVGElement>();
  for (const [link, lanes] of routes) {
    const [from, to] = [link.from, link.to].map((trail) => {
      const box = trail.at(-1);
      return box && places.get(box);
    });
    if (!from || !to) continue;
    const arrow = document.createElementNS(namespace, 'path');
    arrow.setAttribute('d', pathOf(from, lanes, to));
    image.append(arrow);
    arrows.set(link, arrow);
  }
  return { image, arrows };
}

/** It leaves by the left side and arrives at the right one, unless folding has tied a knot. */
function pathOf(from: Rectangle, lanes: readonly Rectangle[], to: Rectangle): string {
  const isLeftward = to.x < from.x;
  const heading = isLeftward ? -1 : 1;
  const levelOf = ({ y, height }: Rectangle): number =>
    y + Math.min(height, card.height) / 2 + (isLeftward ? 0 : 10);
  const entryOf = ({ x, width }: Rectangle): number => (isLeftward ? x + width : x);
  const exitOf = ({ x, width }: Rectangle): number => (isLeftward ? x : x + width);
  let [x, y] = [exitOf(from), levelOf(from)];
  const steps = [`M${x} ${y}`];
  for (const stop of [...lanes, to]) {
    const [entry, level] = [entryOf(stop) - (stop === to ? heading * tip : 0), levelOf(stop)];
    const middle = (x + entry) / 2;
    steps.push(`C${middle} ${y} ${middle} ${level} ${entry} ${level}`);
    [x, y] = [stop === to ? entryOf(to) : exitOf(stop), level];
    steps.push(`H${x}`);
  }
  return `${steps.join('')}m${-heading * tip} -4l${heading * tip} 4l${-heading * tip} 4`;
}
