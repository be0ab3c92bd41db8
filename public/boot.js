// Starts the WebAssembly app. The build writes the hashed file names onto this script's tag.
const tag = /** @type {HTMLScriptElement} */ (document.querySelector("script[data-wasm]"));
const app = await import(String(tag.dataset.js));
await app.default({ module_or_path: tag.dataset.wasm });
