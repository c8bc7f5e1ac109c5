interface Issued {
  readonly certificateFile: string;
  readonly keyFile: string;
}

export function createAuthority(folder: string): {
  readonly caFile: string;
  readonly serving: Issued;
  readonly issueCertificate: (user: string) => Issued;
};
