// Starts the page's WASM, and gives it the few calls that are shorter in JavaScript than in Go.
(() => {
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;

  const pause = () => new Promise((go) => setTimeout(go));
  /** @param {Response} response */
  const compile = async (response) =>
    response.headers.get("Content-Type") === "application/wasm" ? WebAssembly.compileStreaming(response) : WebAssembly.compile(await response.arrayBuffer());

  /**
   * Fetches a file that only some visits need, and keeps it with its release once it has proved good.
   * @template T
   * @param {string} name
   * @param {(response: Response) => Promise<T>} read
   */
  async function fetchLater(name, read) {
    const address = new URL(name, here);
    const response = await fetch(address);
    if (!response.ok) throw new Error(`HTTP ${response.status}`);
    const content = await read(response.clone());
    // With storage blocked or full, it works online only.
    window.caches?.open(new URL(".", here).href).then((cache) => cache.put(address, response)).catch(() => {});
    return content;
  }

  // The page and its worker each run an instance of this, until the worker needs a larger one.
  const compiled = fetch(new URL("kryoscope.wasm", here)).then(compile);
  let engine = compiled;
  /** @type {Engine | undefined} */
  let running;

  /** @type {Glue["startEngine"]} */
  function startEngine(onMessage) {
    running?.end();
    running = self.spawnEngine(new URL("worker.js", here), engine, onMessage);
  }

  /** @type {(file: Blob, gzipped: boolean, encoding: string) => ReadableStream<string>} */
  const textOf = (file, gzipped, encoding) =>
    (gzipped ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream()).pipeThrough(new TextDecoderStream(encoding, { fatal: true, ignoreBOM: true }));

  /** @type {Glue["readText"]} */
  async function readText(file, gzipped, whole) {
    const reader = textOf(file, gzipped, "utf-8").getReader();
    let read = "";
    for (let part; (whole || !read) && !(part = await reader.read()).done; ) read += part.value;
    await reader.cancel();
    return whole ? read : read.slice(0, 4096);
  }

  /** @type {Glue["find"]} */
  async function find(given, takes, most) {
    /** @type {Found} */
    const found = { files: [], bytes: 0, unread: "" };
    const add = (/** @type {string} */ path, /** @type {File} */ file) => (found.files.push([path, file]), (found.bytes += file.size));
    /** @type {(entry: FileSystemEntry, path: string) => Promise<unknown>} */
    const walk = async (entry, path) => {
      if (found.files.length > most || (path && !takes(path))) return;
      const fail = () => void (found.unread = path || entry.name);
      if (entry.isFile) return new Promise((done) => /** @type {FileSystemFileEntry} */ (entry).file((f) => done(add(path, f)), () => done(fail())));
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[] | undefined>} */
      const next = () => new Promise((done) => reader.readEntries(done, () => done(fail())));
      for (let batch; found.files.length <= most && (batch = await next())?.length; ) {
        await Promise.all(batch.map((e) => e.isFile && walk(e, path + e.name)));
        for (const e of batch) if (!e.isFile) await walk(e, path + e.name + "/"); // All at once would stall the page.
      }
    };
    // A path starts below a folder that is given alone, whatever that is called.
    for (const item of given) {
      if (item instanceof File) add(item.name, item);
      else if (!Array.isArray(item)) await walk(item, given.length > 1 ? item.name + "/" : "");
      else
        for (let i = 0; i < item.length && found.files.length <= most; i++) {
          const path = item[i].webkitRelativePath.replace(/^.*?\//, "");
          if (takes(path)) add(path, item[i]);
          if (i % 200 === 199) await pause();
        }
    }
    return found;
  }

  /** @type {Glue["pack"]} */
  async function pack({ files }) {
    // These are copies, since the files may be edited while the page is open.
    const parts = [];
    while (files.length) {
      const read = files.splice(0, 64).map(([path, file]) => file.arrayBuffer().then((b) => [`${path}\0${b.byteLength}\0`, b], () => []));
      parts.push(new Blob((await Promise.all(read)).flat()));
    }
    return new Blob(parts);
  }

  /** @type {Glue["join"]} */
  async function join({ files }) {
    files.sort(([a], [b]) => (a < b ? -1 : 1));
    const parts = [new Blob(files.map(([path, file]) => `${path}\0${file.size}\0`))];
    for (let i = 0; i < files.length; i += 200, await pause()) parts.push(new Blob(files.slice(i, i + 200).map(([, file]) => file)));
    return { blob: new Blob(parts), largest: files.reduce((a, b) => (b[1].size > a[1].size ? b : a))[1] };
  }

  window.kryoscope = {
    startEngine,
    fetchEngine: async (name) => void (engine = Promise.resolve(await fetchLater(name, compile))),
    fetchFile: (name) => fetchLater(name, async (response) => new File([await response.blob()], name.replace(/.*\//, ""))),
    transcode: async (file, gzipped, encoding) => new Response(textOf(file, gzipped, encoding).pipeThrough(new TextEncoderStream())).blob(),
    readText,
    find,
    pack,
    join,
    send: (request, text, records, file) => running?.send({ request, text, records, file }),
    catchPaste(event, maxLength) {
      const box = /** @type {HTMLTextAreaElement} */ (event.target);
      const pasted = event.clipboardData?.getData("text/plain") ?? "";
      // A read-only box holds a preview, which a paste replaces.
      const [before, after] = box.readOnly ? ["", ""] : [box.value.slice(0, box.selectionStart), box.value.slice(box.selectionEnd)];
      if (!pasted || (!box.readOnly && before.length + pasted.length + after.length <= maxLength)) return null;
      event.preventDefault();
      return new Blob([before, pasted, after]);
    },
    save(name, type, content) {
      const href = URL.createObjectURL(new Blob([content].flat(), { type }));
      Object.assign(document.createElement("a"), { href, download: name }).click();
      setTimeout(() => URL.revokeObjectURL(href), 60_000);
    },
    copy: async (content) => navigator.clipboard.writeText(await new Blob([content].flat()).text()),
  };

  const go = new Go();
  Promise.all([compiled, window.kryoscopeFirstScreen])
    .then(([module]) => WebAssembly.instantiate(module, go.importObject))
    .then((instance) => go.run(instance))
    .catch(console.error)
    .then(() => document.getElementById("broken")?.removeAttribute("hidden"));
})();
