// Appended to the splitter's loader by scripts/build-app.sh, which makes it call `joined`.
let download;

/**
 * One of the modules in joined.wasm, as if it had been fetched by itself.
 * @param {number} start
 * @param {number} end
 * @returns {Promise<Response>}
 */
// biome-ignore lint/correctness/noUnusedVariables: the loader calls it
async function joined(start, end) {
  download ??= fetch(new URL("./joined.wasm", import.meta.url))
    .then((answer) => (answer.ok ? answer.arrayBuffer() : Promise.reject(new Error(answer.statusText))))
    .catch((fault) => {
      download = undefined;
      throw fault;
    });
  return new Response((await download).slice(start, end), {
    headers: { "content-type": "application/wasm" },
  });
}
