/** A file or a page that was not read, and why. */
export interface Omission {
  /** With its folders, or a URL. */
  path: string;
  /** Stable, for programs. */
  code: string;
  reason: string;
}
