// Fetch Python and the page's code. What has arrived is kept, so neither a retry nor a restart repeats it.

import { settings } from "./page.js";

export class DownloadError extends Error {}

export const folder = new URL("../../../_python/", import.meta.url).href;

const TYPES = { js: "text/javascript", mjs: "text/javascript", wasm: "application/wasm" };
const files = {};
let index, program;
let cache = "force-cache"; // each address names its version

async function get(address, options) {
  const response = await fetch(address, options);
  if (!response.ok) throw new Error(`${address}: ${response.status}`);
  return response;
}

async function fetchFile({ name, version }, signal, count) {
  const response = await get(`${folder}${name}.gzip?v=${version}`, { signal, cache });
  const counter = new TransformStream({
    transform(chunk, output) {
      count(chunk.length);
      output.enqueue(chunk);
    },
  });
  const content = response.body.pipeThrough(counter).pipeThrough(new DecompressionStream("gzip"));
  const type = TYPES[name.split(".").at(-1)];
  files[name] = new Blob([await new Response(content).arrayBuffer()], { type });
}

/** `progress` hears what share has arrived. */
export async function download(signal, progress) {
  const failure = new AbortController();
  try {
    program ??= await (await get(settings.program, { signal, cache })).json();
    index ??= await (await get(`${folder}index.json`, { signal, cache: "no-cache" })).json();
    const missing = index.filter(({ name }) => !files[name]);
    const total = (some) => some.reduce((sum, { size }) => sum + size, 0);
    let left = total(missing);
    const count = (bytes) => {
      left -= bytes;
      progress(1 - left / total(index));
    };
    signal.addEventListener("abort", () => failure.abort());
    await Promise.all(missing.map((file) => fetchFile(file, failure.signal, count)));
  } catch (cause) {
    failure.abort();
    signal.throwIfAborted();
    cache = "reload"; // the cache may hold an error page
    throw new DownloadError("", { cause });
  }
  return { files, program };
}
