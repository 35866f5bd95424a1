/** What drafts.js offers to wasm/ui/route. Labels and settings are JSON. */
interface Drafts {
  list(): Promise<string[]>;
  /** Gives a draft's label, settings, records, given bytes and log, each undefined if it is not there. */
  load(id: string): Promise<unknown[]>;
  /** Stores a draft, all or nothing, and tells whether it then has records. Undefined leaves a part as it is, and null removes it. */
  save(id: string, label: string, settings: string, contents: (Blob | Uint8Array | null | undefined)[]): Promise<boolean>;
  remove(ids: string[]): Promise<void>;
  /** Removes every draft, and the copy of the page that is kept for use offline. */
  clear(): Promise<void>;
}

interface Window {
  kryoscopeDrafts: Drafts;
}
