const secondsIn = new Map([
  ['ms', 0.001],
  ['', 1],
  ['s', 1],
  ['m', 60],
  ['h', 3600],
]);

/** The seconds in a time such as `30s`, `5m` or `90`. Undefined for any other text. */
export function secondsOf(text: string): number | undefined {
  const [, amount, unit = ''] = /^(\d+(?:\.\d+)?)([a-z]*)$/.exec(text) ?? [];
  const seconds = Number(amount) * (secondsIn.get(unit) ?? Number.NaN);
  return Number.isNaN(seconds) ? undefined : seconds;
}
