// A `Panel` in a notebook. `mount` and `download` are from cardlab.js, `tie` from charts.js, and `catchUp` from late.js.

const PATIENCE = 3000; // how long a click may go unanswered before the player is told

/** A line above the table, with buttons. Python does not draw it, since it is about Python not being there. */
function notice(el, words, buttons = {}) {
  const make = (tag, className, textContent, more) =>
    Object.assign(document.createElement(tag), { className, textContent, ...more });
  el.replaceChildren(...(words ? [make("p", "cl-note cl-row", words, { role: "alert" })] : []));
  for (const [label, onclick] of Object.entries(buttons)) el.firstChild.append(make("button", "cl-button", label, { onclick }));
}

/** The tab keeps each game in progress, so that it outlives its kernel. Given no text, this reads it. */
function keep({ download: name }, text) {
  try {
    if (text === undefined) return sessionStorage.getItem(`cardlab-${name}`);
    if (text) sessionStorage.setItem(`cardlab-${name}`, text);
    else sessionStorage.removeItem(`cardlab-${name}`);
  } catch {} // storage that is forbidden or full must not stop the game
}

export default {
  initialize({ model }) {
    catchUp(model);
    model.on("msg:custom", (message) => message.download && download(message));
  },
  render({ model, el }) {
    const style = document.createElement("style");
    const [page, line, host] = ["cl", "cl-notice", "cl-page"].map((className) =>
      Object.assign(document.createElement("div"), { className }),
    );
    page.append(line, host);
    el.append(style, page);
    line.addEventListener("keydown", (event) => event.stopPropagation());
    const frame = () => model.get("_frame");
    let unanswered;
    let used = false; // only a table that somebody plays at replaces the game that the tab keeps

    function cutOff(why) {
      const saved = model.get("_saved");
      page.classList.add("cl-cut-off");
      const advice = saved?.text ? "run this cell again: the new table will offer to carry on." : "run this cell again, or reload the page.";
      notice(line, `${why} ${advice}`, saved?.text ? { "Save the game so far": () => download(saved) } : {});
    }
    const gone = () => cutOff("Python has stopped or restarted. Once it is running,");
    const silent = () =>
      cutOff("Python has not answered yet. If it is busy, wait. If the kernel or its server has stopped, start it and");
    function send(action) {
      try {
        model.send({ ...action, tick: frame().tick });
      } catch {
        gone();
      }
    }
    // Only a person's wait is timed: the coach and the bots may think for longer.
    const expectAnswer = ({ target }) => {
      used = true;
      if (target.closest("[data-do]") && !page.classList.contains("cl-cut-off")) unanswered ??= setTimeout(silent, PATIENCE);
    };
    host.addEventListener("click", (event) => event.detail < 2 && event.target.closest("button") && expectAnswer(event), true);
    host.addEventListener("change", expectAnswer, true);

    const draw = mount(host, send);
    let earlier = model.get("_saved") && keep(model.get("_saved"));
    if (earlier === model.get("_saved")?.text) earlier = null;
    function show() {
      const [{ html, failed }, saved] = [frame(), model.get("_saved")];
      unanswered = clearTimeout(unanswered);
      page.classList.remove("cl-cut-off");
      if (saved?.text && used) {
        earlier = null;
        keep(saved, saved.over ? "" : saved.text);
      }
      const answer = (action) => () => {
        if (action) send({ act: action, text: earlier });
        else keep(saved, "");
        earlier = null;
        notice(line);
        host.focus({ preventScroll: true });
      };
      if (!earlier) notice(line);
      else if (!line.firstChild) {
        notice(line, "An earlier game was left unfinished.", { "Carry on with it": answer("carry_on"), "No, thanks": answer() });
      }
      draw(html ?? "", failed);
    }
    const restyle = () => (style.textContent = model.get("_styles"));
    model.on("change:_styles", restyle);
    model.on("change:_frame", show);
    model.on("comm:close", gone);
    model.on("comm_live_update", gone);
    restyle();
    show();

    const untie = host.querySelector("[data-chart]") && tie(host, send);

    // The still picture stands in until this is on the page.
    const id = model.set({}).model_id; // of the ipywidgets model behind anywidget's stand-in
    const arrived = new ResizeObserver(() => {
      for (const still of document.querySelectorAll(`[data-still-of="${id}"]`)) {
        still.closest(".jp-OutputArea-child")?.style.setProperty("display", "none");
        still.remove();
      }
    });
    arrived.observe(page);
    return () => (arrived.disconnect(), untie?.(), clearTimeout(unanswered));
  },
};
