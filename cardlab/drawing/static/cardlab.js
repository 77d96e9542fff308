// Shows HTML that Python drew, and sends clicks back. It knows no game and no rule.
// Widgets and the course file use `mount`, and pages with no kernel `replayAll`.

const GLIDE = { duration: 420, easing: "cubic-bezier(.2,.7,.3,1)" };
const AUTOPLAY_PAUSE = 1500;
const BUILDING = ["pick", "go"]; // actions that the next click builds on
const MAX_UPLOAD = 7e6; // what a kernel's socket takes in one message

const keyOf = (node) => node.dataset?.key;
const sameKind = (a, b) => a.nodeName === b.nodeName && keyOf(a) === keyOf(b);

/** Make `old` look like `fresh`, keeping its nodes so that focus, scrolling and open folds survive. */
function morph(old, fresh) {
  let at = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    let match = at;
    while (match && !sameKind(match, wanted)) match = match.nextSibling;
    if (!match) {
      old.insertBefore(wanted, at);
      continue;
    }
    while (at !== match) {
      const passed = at;
      at = at.nextSibling;
      passed.remove();
    }
    at = match.nextSibling;
    if (match.nodeType === Node.ELEMENT_NODE) update(match, wanted);
    else if (match.data !== wanted.data) match.data = wanted.data;
  }
  while (at) {
    const passed = at;
    at = at.nextSibling;
    passed.remove();
  }
}

function update(old, fresh) {
  const { value, checked } = fresh;
  const typing = old.matches("input:focus") && old.getAttribute("value") === fresh.getAttribute("value") && !old.sent;
  for (const name of new Set([...old.getAttributeNames(), ...fresh.getAttributeNames()])) {
    if (name === "open") continue;
    if (!fresh.hasAttribute(name)) old.removeAttribute(name);
    else if (old.getAttribute(name) !== fresh.getAttribute(name)) old.setAttribute(name, fresh.getAttribute(name));
  }
  morph(old, fresh);
  if (old.matches("input:not([type=file]), select") && !(typing && old.type !== "checkbox")) {
    Object.assign(old, { value, checked, sent: false });
  }
}

/** Where each keyed thing on the table lies. */
function places(el) {
  const found = new Map();
  for (const felt of el.querySelectorAll(".cl-felt")) {
    const corner = felt.getBoundingClientRect();
    for (const node of felt.querySelectorAll("[data-key]")) {
      const box = node.getBoundingClientRect();
      const [x, y] = [box.x + box.width / 2 - corner.x, box.y + box.height / 2 - corner.y];
      found.set(keyOf(node), { node, x, y });
    }
  }
  return found;
}

function glide(before, after) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  let arrivals = 0;
  for (const [key, { node, x, y }] of after) {
    const isNew = !before.has(key);
    const from = before.get(isNew ? node.dataset.origin : key);
    if (!from || Math.hypot(from.x - x, from.y - y) < 2) continue;
    if (!isNew && node.parentElement.closest(".cl-felt [data-key]")?.getAnimations().length) continue;
    const delay = isNew ? Math.min(arrivals++ * 45, 500) : 0;
    node.animate({ translate: [`${from.x - x}px ${from.y - y}px`, "0 0"] }, { ...GLIDE, delay, fill: "backwards" });
  }
}

async function valueOf(field) {
  if (field.type === "checkbox") return field.checked;
  if (field.type !== "file") return field.value;
  const [file] = field.files;
  const url = await new Promise((done) => {
    const reader = Object.assign(new FileReader(), { onload: () => done(reader.result) });
    reader.readAsDataURL(file);
  });
  field.value = "";
  return { name: file.name, base64: url.split(",")[1] ?? "" };
}

const actionOf = (node) => node?.dataset.do && JSON.parse(node.dataset.do);

/** The control that stands for `node` in the latest picture. */
function successor(el, node) {
  if (el.contains(node)) return node;
  const same = keyOf(node) ? (each) => keyOf(each) === keyOf(node) : (each) => each.dataset.do === node.dataset.do;
  return (keyOf(node) || node.matches("input, select")) && [...el.querySelectorAll(node.nodeName)].find(same);
}

/** Where an arrow key leads on the table: along a hand or from button to button, or to the nearest above or below. */
function neighbour(from, key) {
  const buttons = (within) => [...(within?.querySelectorAll("button") ?? [])].filter((each) => each.offsetParent);
  const all = buttons(from.closest(".cl-felt"));
  if (!all.includes(from)) return;
  const along = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const row = from.closest(".cl-hand") ? buttons(from.closest(".cl-hand")) : all;
  if (along) return row.at((row.indexOf(from) + along) % row.length);
  const way = { ArrowUp: -1, ArrowDown: 1 }[key];
  const here = from.getBoundingClientRect();
  const beyond = all
    .map((node) => ({ node, box: node.getBoundingClientRect() }))
    .filter(({ box }) => way * (box.top + box.bottom - here.top - here.bottom) > here.height);
  const distance = ({ box }) => Math.hypot((box.x - here.x) / 4, box.y - here.y);
  return way && (beyond.sort((a, b) => distance(a) - distance(b))[0]?.node ?? from);
}

/** Take charge of `el`. Returns `draw(html)`; each action goes to `send`. `storage` replaces localStorage. */
export function mount(el, send, storage) {
  let timer;
  let building = false; // whether such an action has yet to be answered
  let spent; // the control that was just used up, from which the focus may move on
  const held = []; // presses that wait for that answer, and then mean what they do in the new picture
  function fire(node, more) {
    const action = actionOf(node);
    if (!action) return;
    building ||= BUILDING.includes(action.act);
    send({ ...action, ...more });
  }
  function press(find) {
    if (building) return held.push(find);
    const node = find();
    spent = node && (node.hasAttribute("data-focus") || actionOf(node)?.act === "move") ? node : null;
    if (node) fire(node);
  }
  const hotkey = (name) => el.querySelector(`[data-hotkey="${name}"][data-do]`);
  const playing = (on) => el.classList.toggle("cl-playing", on);

  function schedule(failed) {
    clearTimeout(timer);
    const auto = el.querySelector("[data-after]");
    if (auto && !failed) timer = setTimeout(() => fire(auto), Number(auto.dataset.after));
    if (!hotkey("ArrowRight") || el.querySelector("[data-rest]")) playing(false); // a comment takes time to read
    if (el.classList.contains("cl-playing")) timer = setTimeout(() => fire(hotkey("ArrowRight")), AUTOPLAY_PAUSE);
  }

  // A course may keep things in the browser. What another page has stored is never overwritten unseen:
  // it goes to Python first, to be merged.
  const known = {};
  function remember() {
    const note = el.querySelector("[data-remember]");
    const changed = {};
    try {
      storage ??= localStorage;
      for (const [key, value] of Object.entries(JSON.parse(note?.dataset.remember ?? "{}"))) {
        const [before, now] = [known[key] ?? null, storage.getItem(key)];
        if (now === before) storage.setItem(key, JSON.stringify(value));
        else changed[key] = { before, now };
        known[key] = storage.getItem(key);
      }
    } catch {} // storage that is forbidden or full must not stop the lesson
    if (Object.keys(changed).length) fire(note, { changed });
  }
  window.addEventListener("focus", remember);

  el.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes the keys
  el.tabIndex = -1;
  el.addEventListener("click", ({ target, detail }) => {
    if (target.closest(".cl-autoplay")) {
      if (playing(!el.classList.contains("cl-playing"))) fire(hotkey("ArrowRight") ?? hotkey("Home"));
      else schedule();
    } else if (!target.closest("input, select")) {
      if (target.closest(".cl-transport")) playing(false);
      const node = target.closest("[data-do], button");
      const again = detail > 1 && ["move", "deal", "reveal"].includes(actionOf(node)?.act); // a double click is one
      if (node && !again) press(() => successor(el, node));
    }
  });
  el.addEventListener("change", async ({ target }) => {
    const file = target.files?.[0];
    if (target.type === "file" && !file) return;
    if (file?.size > MAX_UPLOAD) {
      target.value = "";
      return send({ act: "oversized", name: file.name, limit: MAX_UPLOAD });
    }
    target.sent = true;
    fire(target, { value: await valueOf(target) });
  });
  el.addEventListener("keydown", (event) => {
    const { target, key } = event;
    // JupyterLab would move to another cell on an arrow key, and edit the cell on Enter.
    event.stopPropagation();
    if (key === "Enter" && target.matches("input[type=file], input[type=checkbox]")) {
      event.preventDefault();
      target.click();
    }
    if (key === "Enter" && target.matches("input[type=text], input[type=number]")) {
      target.blur(); // JupyterLab swallows Enter, and leaving the box is what sends its value
      target.focus();
    }
    if (target.matches("input, select") || event.altKey || event.ctrlKey || event.metaKey) return;
    const next = neighbour(target, key);
    if (next) next.focus();
    else if (/^\w+$/.test(key) && el.querySelector(`[data-hotkey="${key}"]`)) press(() => hotkey(key));
    else return;
    event.preventDefault();
  });

  return function draw(html, failed) {
    const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
    const before = places(el);
    const focused = document.activeElement;
    const hadFocus = el.contains(focused);
    const notes = new Set(el.querySelectorAll(".cl-note[role], [data-show]"));
    morph(el, fresh);
    glide(before, places(el));
    // A played card takes the focus away with it. Keep a keyboard player at the table.
    if (hadFocus) {
      const same = focused !== el && successor(el, focused);
      const invited = el.querySelector("[data-focus]");
      const movesOn = invited && focused === spent && same?.hasAttribute?.("data-focus") === false;
      const next = (!movesOn && same) || invited || el;
      if (next !== document.activeElement) next.focus({ preventScroll: true });
    }
    const news = [...el.querySelectorAll(".cl-note[role]")].find((note) => !notes.has(note));
    if (hadFocus) news?.scrollIntoView({ block: "nearest" });
    // A new lesson brings its table into view, and then what is to be read above it.
    const shown = [...el.querySelectorAll("[data-show]")].filter((node) => !notes.has(node));
    if (hadFocus) for (const node of shown.reverse()) node.scrollIntoView({ block: "nearest" });
    remember();
    schedule(failed);
    building = false;
    while (held.length && !building) {
      const find = held.shift();
      if (actionOf(find() || null)?.act === "move") held.length = 0; // what follows was aimed at an older table
      press(find);
    }
  };
}

/** Step through frames of HTML with no kernel. `stops` pairs steps with their frames. `tie` is from charts.js. */
function replay(el, frames, stops) {
  const draw = mount(el, ({ to, value }) => draw(frames(to ?? Number(value))));
  draw(frames(Number(el.dataset.opening ?? 0)));
  const frameAt = (step) => (stops.findLast(([each]) => each <= step) ?? stops[0])[1];
  if (el.querySelector("[data-chart]")) tie(el, ({ x }) => draw(frames(frameAt(Math.round(x)))));
}

/** Start every packed replay in a page. */
export async function replayAll(root) {
  for (const el of root.querySelectorAll("[data-frames]")) {
    if (!el.dataset.frames) continue;
    const bytes = Uint8Array.from(atob(el.dataset.frames), (letter) => letter.charCodeAt(0));
    el.dataset.frames = "";
    const unzipped = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
    const { stretches, frames, stops } = await new Response(unzipped).json();
    replay(el, (at) => frames[at].map((number) => stretches[number]).join(""), stops);
    el.dataset.ready = "true";
  }
}

export function download({ download, text }) {
  const href = URL.createObjectURL(new Blob([text], { type: "text/plain" }));
  Object.assign(document.createElement("a"), { href, download }).click();
  setTimeout(() => URL.revokeObjectURL(href), 10000);
}
