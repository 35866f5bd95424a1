// Runs the engine. The first message is the compiled module; wasm/engine takes all the others.
importScripts("wasm_exec.js", "spawn.js");

const lock = `engine ${Math.random()}`;
navigator.locks?.request(lock, () => new Promise(() => self.postMessage({ lock }))).catch(() => {});

/** @param {MessageEvent<WebAssembly.Module>} event */
self.onmessage = async ({ data }) => {
  self.startHelper = (onMessage) => self.spawnEngine("worker.js", data, onMessage);
  const go = new Go();
  try {
    await go.run(await WebAssembly.instantiate(data, go.importObject));
    self.postMessage({ died: "it ran out of memory, or met a fault" });
  } catch (error) {
    self.postMessage({ died: String(error) });
  }
};
