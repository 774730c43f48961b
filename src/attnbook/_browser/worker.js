// Starts Pyodide from files that the page has downloaded, and passes each request to _worker.py.

const MOST_MEMORY = 2 ** 30;
const WASM_PAGE = 2 ** 16;

// Past this limit Python raises MemoryError. Without one, a phone would close the tab instead.
const { grow } = WebAssembly.Memory.prototype;
WebAssembly.Memory.prototype.grow = function (pages) {
  if (this.buffer.byteLength + pages * WASM_PAGE > MOST_MEMORY) throw new RangeError("out of memory");
  return grow.call(this, pages);
};

/** Python cannot wait for a promise in the middle of a cell, and a worker may block. */
function fetchNow(address) {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

async function start({ files, folder, language }) {
  // Pyodide asks for its own files by address. Answering from memory lets it restart with no network.
  self.fetch = async (address) => new Response(files[String(address).split("/").pop()]);
  const [{ loadPyodide }, core] = await Promise.all(
    ["pyodide.mjs", "pyodide.asm.mjs"].map((name) => import(URL.createObjectURL(files[name]))),
  );
  const pyodide = await loadPyodide({ indexURL: folder, createPyodideModule: core.default });
  const extractDir = pyodide.pyimport("site").getsitepackages()[0];
  for (const name of ["packages.zip", "attnbook.zip"]) {
    pyodide.unpackArchive(await files[name].arrayBuffer(), "zip", { extractDir });
  }
  const post = (message) => postMessage({ event: JSON.parse(message) });
  const worker = pyodide.pyimport("attnbook._browser._worker");
  const answer = worker.start(language, post, (name) => fetchNow(folder + name));
  // Nothing is written here, but Python keeps calling out to look. WebKit ends a Worker only in JavaScript.
  pyodide.setInterruptBuffer(new Uint8Array(1));
  return answer;
}

let answer;
self.onmessage = async ({ data }) => {
  try {
    if (answer) return postMessage({ reply: JSON.parse(answer(JSON.stringify(data))) });
    answer = await start(data);
    postMessage({ reply: null });
  } catch (error) {
    postMessage({ crash: String(error) });
  }
};
