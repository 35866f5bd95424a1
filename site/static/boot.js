// Starts the page's WASM, and gives it the few calls that are shorter in JavaScript than in Go.
(() => {
  const here = /** @type {HTMLScriptElement} */ (document.currentScript).src;

  // The page and its worker each run an instance of this.
  const compiled = fetch(new URL("kryoscope.wasm", here)).then(async (response) =>
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()),
  );
  /** @type {Worker | undefined} */
  let worker;

  /** @type {Glue["startEngine"]} */
  function startEngine(onMessage) {
    worker?.terminate();
    const own = (worker = new Worker(new URL("worker.js", here)));
    /** @param {EngineMessage} message */
    const pass = (message) => own === worker && onMessage(message);
    own.onerror = (event) => pass({ died: event.message || "worker.js did not load" });
    own.onmessage = ({ data }) => {
      // No event tells of a worker that the browser has ended, but its lock comes free.
      if (data.lock) navigator.locks.request(data.lock, () => pass({ died: "the browser ended it" }));
      else pass(data);
    };
    compiled.then((module) => own.postMessage(module));
  }

  /** @type {Glue["decode"]} */
  async function decode(file, encoding, maxBytes) {
    /** @param {ReadableStream<Uint8Array>} stream */
    const magic = async (stream) => (await stream.getReader().read()).value?.subarray(0, 2).join() ?? "";
    const gzipped = (await magic(file.slice(0, 2).stream())) === "31,139";
    const bytes = () => (gzipped ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream());
    const label = encoding || { "255,254": "utf-16le", "254,255": "utf-16be" }[await magic(bytes())];
    const text = () => bytes().pipeThrough(new TextDecoderStream(label ?? "utf-8", { fatal: true, ignoreBOM: true }));
    if (label) return decode(await new Response(text().pipeThrough(new TextEncoderStream())).blob(), "", maxBytes);

    // The engine names the line of a bad byte, and knows that Spark cannot split a gzipped file.
    const whole = !gzipped && file.size <= maxBytes;
    const reader = text().getReader();
    let read = "";
    try {
      for (let part; (whole || !read) && !(part = await reader.read()).done; ) read += part.value;
      await reader.cancel();
    } catch {
      return { text: "", blob: file };
    }
    return whole ? { text: read } : { text: read.slice(0, 4096), blob: file };
  }

  /** @type {Glue["pack"]} */
  async function pack(given, takes, maxFiles, maxBytes) {
    /** @type {[string, File][]} */
    const found = [];
    // What cannot be read is skipped, since the root may well not need it.
    /** @type {(entry: FileSystemEntry, path: string) => Promise<void>} */
    const walk = async (entry, path) => {
      if (!takes(entry.isFile ? path : path + "A.scala")) return;
      if (entry.isFile) return new Promise((done) => /** @type {FileSystemFileEntry} */ (entry).file((f) => done(void found.push([path, f])), () => done()));
      const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
      /** @type {() => Promise<FileSystemEntry[]>} */
      const next = () => new Promise((done) => reader.readEntries(done, () => done([])));
      for (let batch; (batch = await next()).length; ) {
        await Promise.all(batch.map((e) => e.isFile && walk(e, path + e.name)));
        for (const e of batch) if (!e.isFile) await walk(e, path + e.name + "/"); // All at once would stall the page.
      }
    };
    // A path starts below a folder that is given alone, whatever that is called.
    for (const item of given) {
      if (item instanceof File) found.push([item.name, item]);
      else if (!Array.isArray(item)) await walk(item, given.length > 1 ? item.name + "/" : "");
      else
        for (const [i, file] of item.entries()) {
          const path = file.webkitRelativePath.replace(/^.*?\//, "");
          if (takes(path)) found.push([path, file]);
          if (i % 500 === 0) await new Promise((go) => setTimeout(go));
        }
    }
    if (found.length > maxFiles || found.reduce((sum, [, file]) => sum + file.size, 0) > maxBytes) return null;
    // These are copies, since the files may be edited while the page is open.
    const parts = [];
    while (found.length) {
      const read = found.splice(0, 64).map(([path, file]) => file.arrayBuffer().then((b) => [`${path}\0${b.byteLength}\0`, b], () => []));
      parts.push(new Blob((await Promise.all(read)).flat()));
    }
    return new Blob(parts);
  }

  window.kryoscope = {
    startEngine,
    decode,
    pack,
    send: (request, text, records, file) => worker?.postMessage({ request, text, records, file }),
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
  compiled
    .then((module) => WebAssembly.instantiate(module, go.importObject))
    .then((instance) => go.run(instance))
    .catch(console.error)
    .then(() => document.getElementById("broken")?.removeAttribute("hidden"));
})();
