// Appended to the splitter's loader by scripts/build-app.sh, which makes it call `asPart` and `joined`.
const downloads = new Map();
const HEADER_BYTES = 16;
let part;

/**
 * A part asks for all that it lacks before it first waits, so `joined` knows whose files to use.
 * @param {string} name
 * @returns {(load: () => Promise<unknown>) => Function}
 */
// biome-ignore lint/correctness/noUnusedVariables: the loader calls it
function asPart(name) {
  return (load) =>
    wrapAsyncCb(() => {
      part = name;
      return load();
    });
}

/**
 * Each module follows its number and its length, as text.
 * @param {string} file
 * @returns {Promise<Map<number, ArrayBuffer>>}
 */
async function download(file) {
  const answer = await fetch(new URL(file, import.meta.url));
  if (!answer.ok) throw new Error(answer.statusText);
  const [bytes, modules] = [await answer.arrayBuffer(), new Map()];
  for (let at = HEADER_BYTES; at < bytes.byteLength; ) {
    const header = new TextDecoder().decode(bytes.slice(at - HEADER_BYTES, at));
    const [number, length] = header.split(":").map(Number);
    modules.set(number, bytes.slice(at, at + length));
    at += length + HEADER_BYTES;
  }
  return modules;
}

/**
 * One of the modules that parts share, as if it had been fetched by itself.
 * @param {number} number
 * @param {string} kind
 * @returns {Promise<Response>}
 */
// biome-ignore lint/correctness/noUnusedVariables: the loader calls it
async function joined(number, kind) {
  const file = `./${kind}_${part}.wasm`;
  if (!downloads.has(file)) downloads.set(file, download(file));
  try {
    const bytes = (await downloads.get(file)).get(number);
    return new Response(bytes, { headers: { "content-type": "application/wasm" } });
  } catch (fault) {
    downloads.delete(file);
    throw fault;
  }
}
