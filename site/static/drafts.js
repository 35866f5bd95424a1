// Keeps drafts in IndexedDB, for wasm/ui/route. Each part has a store of its own, so that
// neither a change of setting nor a list of the drafts touches any records.
(() => {
  const stores = ["labels", "settings", "records"];
  // The store of records also has a draft's given bytes and its log, under these keys.
  const keysOf = (/** @type {string} */ id) => [id, id + " bytes", id + " log"];
  const patienceMs = 5000;

  /** @type {IDBDatabase | undefined} */
  let database;
  const opened = new Promise((resolve, reject) => {
    // Playgrounds under different paths of one host keep apart.
    const request = indexedDB.open("kryoscope " + new URL(".", location.href).pathname);
    request.onupgradeneeded = () => stores.forEach((name) => request.result.createObjectStore(name));
    request.onsuccess = () => resolve((database = request.result));
    request.onerror = () => reject(request.error);
    setTimeout(reject, patienceMs, new Error("it does not answer"));
  });
  opened.catch(() => {}); // Each use reports it.

  /**
   * Once the database is open this does not wait, so a reload just after a key finds the write begun.
   * @template T
   * @param {IDBTransactionMode} mode
   * @param {(...stores: IDBObjectStore[]) => T} use
   * @returns {Promise<T>}
   */
  async function transact(mode, use) {
    const transaction = (database ?? (await opened)).transaction(stores, mode);
    const result = use(...stores.map((name) => transaction.objectStore(name)));
    transaction.commit();
    return new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(result);
      transaction.onabort = () => reject(transaction.error);
    });
  }

  window.kryoscopeDrafts = {
    list: async () => (await transact("readonly", (labels) => labels.getAll())).result,
    async load(id) {
      const requests = await transact("readonly", (labels, settings, parts) => [labels.get(id), settings.get(id), ...keysOf(id).map((key) => parts.get(key))]);
      return requests.map((request) => request.result);
    },
    async save(id, label, settings, contents) {
      const kept = await transact("readwrite", (labels, allSettings, parts) => {
        labels.put(label, id);
        allSettings.put(settings, id);
        keysOf(id).forEach((key, i) => (contents[i] ? parts.put(contents[i], key) : contents[i] === null && parts.delete(key)));
        return parts.count(id);
      });
      return kept.result > 0;
    },
    remove: (ids) => transact("readwrite", (...all) => all.forEach((store) => ids.flatMap(keysOf).forEach((key) => store.delete(key)))),
    async clear() {
      await transact("readwrite", (...all) => all.forEach((store) => store.clear()));
      const home = new URL(".", location.href).href;
      const registration = await navigator.serviceWorker?.getRegistration(home);
      if (registration?.scope === home) await registration.unregister();
      for (const name of (await window.caches?.keys()) ?? []) {
        if (name.startsWith(home + "assets/")) await caches.delete(name);
      }
    },
  };
})();
