// The course file's page. It shows what worker.js draws, and sends it the clicks.

const byId = (id) => document.getElementById(id);
const [course, starting] = [byId("course"), byId("starting")];
const scripts = JSON.parse(byId("scripts").textContent);

function say(words, percent) {
  starting.querySelector("span").textContent = words;
  starting.querySelector("progress").value = percent;
}

function fail(reason) {
  say(`The course cannot run here. Try a recent Chrome, Edge, Firefox or Safari, or a fresh copy of the file. (${reason})`, 0);
  starting.className = "failed";
  starting.style.display = "";
}

try {
  localStorage.length;
} catch {
  byId("forgetful").hidden = false;
}

// Files on one disk or one host share the browser's storage, so each keeps its progress under its own name.
// A page that is its whole site, as under `cardlab teach`, needs none.
const identity = JSON.parse(byId("identity").textContent);
const ownKey = (key) => (location.pathname !== "/" && /^cardlab(-place)?:/.test(key) ? `${identity.name}/${key}` : key);

/** What a file without such a name stored, unless its bookmarks show that it had other options. None had a teacher's code. */
function unnamed(key) {
  if (!identity.options && ownKey(key) !== key) return null;
  const start = `${key.replace("cardlab:", "cardlab-place:")}:`;
  const places = Object.keys(localStorage).filter((each) => each.startsWith(start));
  return !places.length || places.includes(start + identity.options) ? localStorage.getItem(key) : null;
}

const storage = {
  getItem: (key) => localStorage.getItem(ownKey(key)) ?? unnamed(key),
  setItem: (key, value) => localStorage.setItem(ownKey(key), value),
};

const { mount, download } = await import(scripts.cardlab);
let worker;
let draw;
let tick;
let waiting = 1; // actions that have no frame yet

function send(action) {
  course.ariaBusy = ++waiting > 0;
  worker.postMessage(JSON.stringify({ ...action, tick }));
}

function show({ frame, styles }) {
  course.ariaBusy = --waiting > 0;
  if (styles) byId("styles").textContent = styles;
  if (frame.tick === tick) return; // the action came too late, and was dropped
  tick = frame.tick;
  byId("bundle")?.remove();
  draw ??= mount(course, send, storage);
  draw(frame.html, frame.failed);
  if (course.inert && !waiting) {
    course.inert = false; // not before the stored place has been recalled
    starting.style.display = "none";
  }
}

/** Now and then a browser's WebAssembly crashes as Python starts, so a start that fails is tried once more. */
function start(isLastTry) {
  worker = new Worker(scripts.worker, { type: "module" }); // From a file, a blob: address would be refused.
  worker.onerror = (event) => fail(event.message ?? "its worker did not start");
  worker.onmessage = ({ data }) => {
    const message = JSON.parse(data);
    if (message.frame) show(message);
    else if (message.download) download(message);
    else if (!message.failure) say(message.stage, message.percent);
    else if (draw || isLastTry) fail(message.failure);
    else {
      worker.terminate();
      start(true);
    }
  };
  worker.postMessage(byId("bundle")?.textContent ?? "");
}

start(false);
