/** Go's runtime, from wasm_exec.js. */
declare class Go {
  importObject: WebAssembly.Imports;
  run(instance: WebAssembly.Instance): Promise<void>;
}

/** What the worker sends. A reply is JSON, as wasm/protocol defines it. */
type EngineMessage = { ready: true } | { died: string } | { reply: string; download?: BlobPart[] };

/** A worker that runs wasm/engine. Once it is ended, nothing more is heard of it. */
type Engine = { send(message: { request: string; text?: Uint8Array; records?: Blob; file?: Blob }): void; end(): void };

/** Files with their paths, their sizes together, and the path of one that could not be read. */
type Found = { files: [string, File][]; bytes: number; unread: string };

/** What boot.js offers to wasm/ui/dom. */
interface Glue {
  /** Ends any engine and starts another. */
  startEngine(onMessage: (message: EngineMessage) => void): void;
  send(request: string, text?: Uint8Array, records?: Blob, file?: Blob): void;
  /** Downloads the module that engines start on from then on. */
  fetchEngine(name: string): Promise<void>;
  fetchFile(name: string): Promise<File>;
  /** Gives a file's text as UTF-8. */
  transcode(file: Blob, gzipped: boolean, encoding: string): Promise<Blob>;
  /** Gives all of a file's UTF-8 text, or else its start. */
  readText(file: Blob, gzipped: boolean, whole: boolean): Promise<string>;
  /** Lists files, and what it takes in dropped folders and chosen ones. A folder's path ends in a slash. It stops once past the most. */
  find(given: (File | FileSystemEntry | File[])[], takes: (path: string) => boolean, most: number): Promise<Found>;
  /** Copies sources into a blob, as protocol.Derive reads it. What cannot be read is skipped, since the root may well not need it. */
  pack(found: Found): Promise<Blob>;
  /** Strings files together without reading them, as protocol.Folder describes. */
  join(found: Found): Promise<{ blob: Blob; largest: File }>;
  /** Cancels a paste that would overfill its box, and gives the text that it would have made. */
  catchPaste(event: ClipboardEvent, maxLength: number): Blob | null;
  save(name: string, type: string, content: BlobPart | BlobPart[]): void;
  copy(content: BlobPart | BlobPart[]): Promise<void>;
}

interface Window {
  kryoscope: Glue;
  spawnEngine(address: URL | string, module: WebAssembly.Module | Promise<WebAssembly.Module>, onMessage: (message: EngineMessage) => void): Engine;
  /** What worker.js offers to wasm/engine: another of its kind. */
  startHelper(onMessage: (message: EngineMessage) => void): Engine;
  /** Settles once first-screen.js has shown the first screen, or decided not to. */
  kryoscopeFirstScreen: Promise<void>;
}
