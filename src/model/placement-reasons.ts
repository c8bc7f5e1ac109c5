/** Why each cluster does or does not get each app. */
export type PlacementReasons = {
  /** The clusters that get an app, in the order of their ids. */
  readonly apps: {
    readonly [app: string]: readonly { readonly cluster: string; readonly reason: string }[];
  };
  readonly passedOver: { readonly [app: string]: readonly PassedOver[] };
};

/** The clusters that do not get an app, for one reason. */
export type PassedOver = {
  readonly reason: string;
  readonly count: number;
  /** Their ids. Of those that no term matches, only the first few. */
  readonly clusters: readonly string[];
};
