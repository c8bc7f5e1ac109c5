const directions = new Map([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
]);

/** Makes the matching elements one stop of the Tab key, among which the arrow keys move. */
export function moveByArrows(area: HTMLElement, selector: string): () => void {
  const members = (): HTMLElement[] => [...area.querySelectorAll<HTMLElement>(selector)];
  const settleOn = (current: Element | undefined): void => {
    for (const member of members()) member.tabIndex = member === current ? 0 : -1;
  };
  area.addEventListener('focusin', ({ target }) => {
    if (target instanceof Element && target.matches(selector)) settleOn(target);
  });
  area.addEventListener('keydown', (event) => {
    const [across = 0, down = 0] = directions.get(event.key) ?? [];
    if (across === down || event.altKey || !(event.target instanceof Element)) return;
    const here = event.target.getBoundingClientRect();
    const ahead = members().flatMap((member) => {
      const { left, top } = member.getBoundingClientRect();
      const [x, y] = [left - here.left, top - here.top];
      const [along, aside] = [x * across + y * down, Math.abs(x * down + y * across)];
      return along > 1 ? [{ member, cost: along + 2 * aside }] : [];
    });
    event.preventDefault();
    ahead.toSorted((a, b) => a.cost - b.cost)[0]?.member.focus();
  });
  return () => settleOn(members()[0]);
}
