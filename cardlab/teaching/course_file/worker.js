// Runs the course's Python, off the page's thread. The first message is the bundle, and each later one an action.
// It uses no `Blob`: WebKit cannot read one in a worker that was made from a data: address.

const LIBRARY = "/course";
const post = (message) => postMessage(JSON.stringify(message));

/** The files that bundle.py packed. */
async function unpack(base64) {
  const letters = atob(base64);
  const zipped = new Uint8Array(letters.length);
  for (let at = 0; at < letters.length; at++) zipped[at] = letters.charCodeAt(at);
  const unzipped = new Response(new Response(zipped).body.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await unzipped.arrayBuffer());
  let at = bytes.indexOf(10) + 1;
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(0, at)));
  return new Map(index.map(([name, size]) => [name, bytes.subarray(at, (at += size))]));
}

async function startPython(files) {
  const file = (name) => files.get(`runtime/${name}`);
  const module = (name) => import(`data:text/javascript,${encodeURIComponent(new TextDecoder().decode(file(name)))}`);
  // Pyodide fetches its other files by name.
  const headers = { "Content-Type": "application/wasm" };
  self.fetch = async (url) => new Response(file(String(url).split("/").pop()), { headers });
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map(module));
  function fsInit(disk) {
    for (const [name, bytes] of files) {
      if (name.startsWith("runtime/")) continue;
      disk.mkdirTree(`${LIBRARY}/${name}`.replace(/\/[^/]*$/, ""));
      disk.writeFile(`${LIBRARY}/${name}`, bytes, { canOwn: true });
    }
  }
  return loadPyodide({ indexURL: "file:///runtime/", createPyodideModule, fsInit, env: { PYTHONPATH: LIBRARY } });
}

async function start(base64) {
  post({ stage: "Opening the box…", percent: 8 });
  const files = await unpack(base64);
  post({ stage: "Setting up the table…", percent: 15 });
  const python = (self.python = await startPython(files));
  post({ stage: "Counting the cards…", percent: 45 });
  python.pyimport("numpy");
  post({ stage: "Reading the rules…", percent: 65 });
  const standalone = python.pyimport("cardlab.teaching.course_file.standalone");
  post({ stage: "Shuffling…", percent: 85 });
  return standalone.start(`${LIBRARY}/plan.pickle`, (text) => postMessage(text));
}

let answer;
self.onmessage = async ({ data }) => {
  try {
    if (answer) answer(data);
    else answer = await start(data);
  } catch (error) {
    console.error(error);
    post({ failure: String(error.message).trim().split("\n").pop() });
  }
};
