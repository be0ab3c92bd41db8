// Starts one of the two WebAssembly bundles. The small one must have every address that this
// pattern gives it, and names the window if it needs the other (see frontend/src/routes.rs).
// The build writes its hashed names on this script's tag.
document.documentElement.lang = chooseLanguage();
const isFirst = /^\/(game\/[a-z]{8})?$/.test(location.pathname) && window.name !== "rookery-whole";
const tag = /** @type {HTMLScriptElement} */ (document.querySelector("script[data-wasm]"));
const { js, wasm } = isFirst ? tag.dataset : { js: "/whole.js", wasm: "/whole_bg.wasm" };
const module_or_path = fetch(String(wasm));
const [app] = await Promise.all([import(String(js)), isFirst || addFurtherStyles()]);
await app.default({ module_or_path });

/** The language from Settings, or else the first of the browser's that Rookery speaks. */
function chooseLanguage() {
  const wanted = [storedLanguage(), ...navigator.languages].find((tag) => /^(en|zh)\b/.test(tag));
  if (wanted?.startsWith("zh")) return "zh-CN";
  // The region decides how dates are written.
  return navigator.languages.find((tag) => /^en-[A-Z]{2}$/.test(tag)) ?? "en";
}

/** @returns {string} */
function storedLanguage() {
  try {
    return String(JSON.parse(localStorage["rookery.settings"]).language);
  } catch {
    return "";
  }
}

/** @returns {Promise<unknown>} */
function addFurtherStyles() {
  const { content } = /** @type {HTMLTemplateElement} */ (document.querySelector("#further-styles"));
  const loading = [...content.querySelectorAll("link")].map(
    (link) =>
      new Promise((settle) => {
        link.onload = link.onerror = settle;
      }),
  );
  document.head.append(content);
  return Promise.all(loading);
}
