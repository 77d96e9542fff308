// Plotly's widget, which also reports the room that the chart has: Plotly measures that only once.
// Its 5 MB are loaded here and not by anywidget, which would hold up the whole notebook's messages meanwhile.

let caughtUp; // Plotly draws from the state that it finds, and follows only later changes

export default {
  initialize({ model }) {
    caughtUp = catchUp(model);
  },
  async render(context) {
    const { model, el } = context;
    const url = URL.createObjectURL(new Blob([model.get("_plotly")], { type: "text/javascript" }));
    const [plotly] = await Promise.all([import(url), caughtUp]);
    URL.revokeObjectURL(url);
    const widget = plotly.default();
    widget.initialize(context);
    const remove = widget.render(context);
    const room = new ResizeObserver(() => {
      model.set("_room", el.clientWidth);
      model.save_changes();
    });
    room.observe(el);
    return () => (room.disconnect(), remove());
  },
};
