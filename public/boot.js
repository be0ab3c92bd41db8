// Starts one of the two WebAssembly bundles. The small one must have every address that this
// pattern gives it (see frontend/src/routes.rs); the build writes its hashed names on this script's tag.
const isFirst = /^\/(game\/[a-z]{8})?$/.test(location.pathname);
const tag = /** @type {HTMLScriptElement} */ (document.querySelector("script[data-wasm]"));
const { js, wasm } = isFirst ? tag.dataset : { js: "/whole.js", wasm: "/whole_bg.wasm" };
const module_or_path = fetch(String(wasm));
const app = await import(String(js));
await app.default({ module_or_path });
