// Starts the app, from the folder that the build names on this script's tag.
// It must run on browsers too old for the app, to tell them so.
const WORDS = {
  en: {
    loading: "Loading Rookery…",
    unsupported: "Rookery needs WebAssembly, which this browser lacks or has switched off.",
    old: "This browser is too old for Rookery. It needs Safari 15.4, Chrome 108, Firefox 121 or later.",
    download: "Rookery could not be downloaded. Check the connection, and that the server is running.",
    failed: "Rookery could not start in this browser.",
    retry: "Try again",
  },
  zh: {
    loading: "正在加载 Rookery…",
    unsupported: "Rookery 需要 WebAssembly，但这个浏览器不支持或已将其关闭。",
    old: "这个浏览器太旧了。Rookery 需要 Safari 15.4、Chrome 108、Firefox 121 或更高版本。",
    download: "无法下载 Rookery。请检查网络连接，并确认服务器正在运行。",
    failed: "Rookery 无法在这个浏览器中启动。",
    retry: "重试",
  },
};

document.documentElement.lang = chooseLanguage();
const words = document.documentElement.lang.startsWith("zh") ? WORDS.zh : WORDS.en;
const notice = /** @type {HTMLElement} */ (document.querySelector("#starting"));
notice.replaceChildren?.(element("p", words.loading));
start().then(
  (problem) => (problem ? fail(problem) : notice.remove()),
  (cause) => fail(words.failed, String(cause)),
);

/** @returns {Promise<string | undefined>} Why the app did not start. */
async function start() {
  if (typeof WebAssembly !== "object") return words.unsupported;
  if (!CSS.supports("height: 1svh") || !CSS.supports("selector(:has(a))")) return words.old;
  const folder = /** @type {HTMLScriptElement} */ (document.querySelector("script[data-app]")).dataset.app;
  const parts = Promise.all([import(`${folder}/main.js`), fetch(`${folder}/main_bg.wasm`)]);
  const [app, module_or_path] = await parts.catch(() => []);
  if (!module_or_path?.ok) return words.download;
  await app.default({ module_or_path });
}

/**
 * @param {string} problem
 * @param {string} [detail]
 */
function fail(problem, detail = "") {
  const retry = element("button", words.retry);
  retry.className = "button primary";
  retry.onclick = () => location.reload();
  notice.textContent = "";
  notice.className = "state";
  notice.setAttribute("role", "alert");
  notice.append(element("h2", problem), element("p", detail), retry);
}

/**
 * @param {string} name
 * @param {string} text
 * @returns {HTMLElement}
 */
function element(name, text) {
  return Object.assign(document.createElement(name), { textContent: text });
}

/**
 * The language from Settings, or else the first of the browser's that Rookery speaks.
 * @returns {string}
 */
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
