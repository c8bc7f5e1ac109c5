/** In seconds: for a new host to answer, and for it to be given its authorized keys. */
const patience = { answer: 600, login: 120 };
const longestPause = 15;

export interface Miss {
  /** Counts from 1. */
  readonly attempt: number;
  /** The input `number_of_attempts`. */
  readonly allowed: number;
  /** The seconds since the first attempt began. */
  readonly elapsed: number;
  /** What a host that the deployment had never met has failed to give, if one has. */
  readonly awaited: keyof typeof patience | undefined;
}

/** The seconds to wait after a run that could not reach a host, or undefined to give up. */
export function pauseAfter({ attempt, allowed, elapsed, awaited }: Miss): number | undefined {
  const isStarting = allowed > 1 && awaited !== undefined && elapsed < patience[awaited];
  return attempt < allowed || isStarting ? Math.min(2 ** (attempt - 1), longestPause) : undefined;
}
