/** Go's runtime, from wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** What the worker sends. A reply is JSON, as wasm/protocol defines it. */
type EngineMessage = { ready: true } | { died: string } | { reply: string; download?: BlobPart[] };

/** What boot.js offers to wasm/ui/dom. */
interface Glue {
  /** Ends any engine and starts another. */
  startEngine(onMessage: (message: EngineMessage) => void): void;
  send(request: string, text?: Uint8Array, records?: Blob, file?: Blob): void;
  /** Gives all of a file's text, or else its start and a blob for the engine to read. */
  decode(file: Blob, encoding: string, maxBytes: number): Promise<{ text: string; blob?: Blob }>;
  /** Joins the sources among files, dropped folders and chosen ones, or gives null past a limit. */
  pack(given: (File | FileSystemEntry | File[])[], takes: (path: string) => boolean, maxFiles: number, maxBytes: number): Promise<Blob | null>;
  /** Cancels a paste that would overfill its box, and gives the text that it would have made. */
  catchPaste(event: ClipboardEvent, maxLength: number): Blob | null;
  save(name: string, type: string, content: BlobPart | BlobPart[]): void;
  copy(content: BlobPart | BlobPart[]): Promise<void>;
}

interface Window {
  kryoscope: Glue;
}
