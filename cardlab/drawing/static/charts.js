// Ties a Plotly chart, wherever Jupyter or a report has drawn it, to the picture in `el`. The picture holds a mark,
// `data-chart`, with the name in the chart's `layout.meta`. If the mark has a `data-step`, a line shows it on the chart.

/** A click on the chart sends the action `point`. Returns a function that undoes the tie. */
function tie(el, send) {
  const drawn = document.getElementsByClassName("js-plotly-plot");
  let name;

  function clicked({ points, xvals }) {
    const away = (point) => Math.abs(point.x - xvals?.[0]) || 0;
    const [nearest] = [...points].sort((a, b) => away(a) - away(b));
    send({ act: "point", x: nearest?.x ?? xvals[0], trace: nearest?.curveNumber, index: nearest?.pointNumber });
  }

  function follow() {
    const mark = el.querySelector("[data-chart]")?.dataset;
    name = mark?.chart ?? name;
    for (const chart of drawn) {
      if (!name || chart.layout?.meta !== name || !chart.on) continue;
      for (const [event, listener] of Object.entries({ plotly_click: clicked, plotly_afterplot: follow })) {
        chart.removeListener(event, listener);
        chart.on(event, listener);
      }
      if (mark?.step || chart.querySelector(".cl-step-line")) placeCursor(chart, Number(mark?.step));
    }
  }

  // The chart may be drawn later than the picture, and drawn anew at any time.
  const watcher = new MutationObserver(follow);
  watcher.observe(document.body, { childList: true, subtree: true, attributeFilter: ["data-step"] });
  follow();
  return () => watcher.disconnect();
}

function placeCursor(chart, step) {
  const [{ xaxis, _size: plot }, box] = [chart._fullLayout, chart.querySelector(".svg-container")];
  if (!box || !xaxis?.l2p) return;
  const cursor =
    box.querySelector(".cl-step-line") ??
    box.appendChild(Object.assign(document.createElement("div"), { className: "cl-step-line" }));
  const x = xaxis.l2p(step);
  cursor.hidden = !(x >= 0 && x <= xaxis._length);
  cursor.style.cssText = `left: ${xaxis._offset + x}px; top: ${plot.t}px; height: ${plot.h}px`;
}
