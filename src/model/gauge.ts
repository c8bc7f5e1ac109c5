/** Shows how far one piece of work is. Unlike events, what it is told is kept nowhere. */
export interface Gauge {
  /** One of its items is now running. */
  begin(label: string): void;
  /** One of its items is over, whether or not it began. */
  end(label: string): void;
  /** For a download. The size is undefined where the server does not tell it. */
  measure(bytes: number, size: number | undefined): void;
  close(): void;
}

/** The title is what is being done: "Applying". */
export type OpenGauge = (title: string, items?: number) => Gauge;
