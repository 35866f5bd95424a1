// Starts an engine in a worker: the page's own, or one that helps it.
self.spawnEngine = (address, module, onMessage) => {
  const worker = new Worker(address);
  let ended = false;
  /** @param {EngineMessage} message */
  const pass = (message) => ended || onMessage(message);
  worker.onerror = (event) => (event.preventDefault(), pass({ died: event.message || "worker.js did not load" }));
  worker.onmessage = ({ data }) => {
    // No event tells of a worker that the browser has ended, but its lock comes free.
    if (data.lock) navigator.locks.request(data.lock, () => pass({ died: "the browser ended it" }));
    else pass(data);
  };
  Promise.resolve(module).then((compiled) => worker.postMessage(compiled));
  return { send: (message) => worker.postMessage(message), end: () => ((ended = true), worker.terminate()) };
};
