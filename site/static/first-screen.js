// Shows a new visitor the example, as site/firstscreen drew it, until wasm/ui takes over. Whoever
// may be about to see something else keeps the outline.
window.kryoscopeFirstScreen = (async () => {
  const saved = await window.kryoscopeDrafts.list().catch(() => []);
  const plain = !location.hash && !new URLSearchParams(location.search).has("embed");
  // wasm/ui/route names in the history's state what a reload is to show.
  if (saved.length > 0 || !plain || (history.state ?? "first") !== "first") return;

  const outline = /** @type {HTMLElement} */ (document.getElementById("app"));
  const template = /** @type {HTMLTemplateElement} */ (document.getElementById("first-screen"));
  const screen = /** @type {HTMLElement} */ (template.content.firstElementChild);
  outline.replaceWith(screen);

  /**
   * The first render removes data-early.
   * @template {keyof WindowEventMap} K
   * @param {K} type
   * @param {(event: WindowEventMap[K]) => unknown} handle
   */
  const untilLive = (type, handle) => window.addEventListener(type, (event) => screen.dataset.early && !event.defaultPrevented && handle(event));

  untilLive("hashchange", () => screen.replaceWith(outline));
  untilLive("input", () => (screen.dataset.early = "edited"));
  untilLive("paste", (event) => {
    const overflow = event.target instanceof HTMLTextAreaElement && window.kryoscope.catchPaste(event, Number(screen.dataset.maxLength));
    if (!overflow) return;
    Object.assign(event.target, { overflow, readOnly: true, value: event.clipboardData?.getData("text/plain").slice(0, 4096) });
    screen.dataset.early = "edited";
  });
  // The browser would leave the page for a dropped file.
  untilLive("dragover", (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.dataTransfer.dropEffect = "none";
  });
})();
