// Loads Python from the book's own files, and then runs each answer that it is sent.
const beside = (name) => new URL(name, import.meta.url).href;
const fail = () => postMessage({ kind: "failed" });
const BRIDGE = `
import builtins, json
from in_browser.cell import run

def no_input(prompt=""):
    raise RuntimeError("input() cannot be used on this page. Put the value in your code.")

builtins.input = no_input

def fetch(name):
    if (content := fetch_file(name)) is False:
        raise ConnectionError(name)
    return content.to_bytes()

lambda request: run(json.loads(request), fetch, lambda piece: tell(json.dumps(piece)))
`;
let run;

onmessage = async ({ data: { files, request } }) => {
  try {
    if (files) {
      run = await load(files);
      postMessage({ kind: "ready" });
    } else {
      postMessage({ kind: "running" });
      run(JSON.stringify(request));
      postMessage({ kind: "done" });
    }
  } catch (error) {
    console.warn(error);
    const isFetching = files || String(error).includes("ConnectionError");
    postMessage({ kind: "failed", how: isFetching ? "failed" : "crashed" });
  }
};

async function load(files) {
  reportDownloads(files.bytes);
  const runtime = beside(`${files.runtime}/`);
  const bytesOf = async (address) => (await fetch(address)).arrayBuffer();
  const [pyodide, numpy, course] = await Promise.all([
    import(`${runtime}pyodide.mjs`).then(({ loadPyodide }) => loadPyodide({ indexURL: runtime })),
    bytesOf(runtime + files.numpy),
    bytesOf(beside(files.course)),
  ]);
  const extractDir = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const archive of [numpy, course]) pyodide.unpackArchive(archive, "zip", { extractDir });
  pyodide.setStdin({ error: true });
  const tell = (piece) => postMessage(JSON.parse(piece));
  return pyodide.runPython(BRIDGE, { globals: pyodide.toPy({ tell, fetch_file: fetchFile }) });
}

// Pyodide fetches its own files, reports no progress, and waits for ever if one of them fails.
function reportDownloads(total) {
  const plainFetch = fetch;
  let arrived = 0;
  const count = (chunk, stream) => {
    arrived += chunk.length;
    postMessage({ kind: "loading", share: Math.min(arrived / total, 1) });
    stream.enqueue(chunk);
  };
  self.fetch = async (...request) => {
    const response = await plainFetch(...request).catch(fail);
    if (!response?.ok) fail();
    const counter = new TransformStream({ transform: count });
    response.body.pipeTo(counter.writable).catch(fail);
    return new Response(counter.readable, response);
  };
}

// One of the lesson's values. Python is waiting for it, so the request is not asynchronous.
function fetchFile(name) {
  postMessage({ kind: "fetching" });
  const request = new XMLHttpRequest();
  request.open("GET", beside(name), false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return false;
  }
  postMessage({ kind: "running" });
  return request.status === 200 && new Uint8Array(request.response);
}
