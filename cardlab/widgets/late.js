// anywidget gives a widget's module two seconds to load. If it is later, as on a busy machine, the widget is drawn,
// but every message from Python is dropped, for good. So our module starts with this.

/** If anywidget has given up on this widget, pass messages round it, and fetch the state that was missed. */
async function catchUp(proxy) {
  const model = proxy.set({}); // the ipywidgets model behind anywidget's stand-in
  try {
    await model._handle_comm_msg({ content: { data: {} } }); // an empty message, to see whether it is dropped
  } catch {
    const anyModel = Object.getPrototypeOf(model);
    const handle = Object.getPrototypeOf(anyModel)._handle_comm_msg.bind(model);
    if (!model.comm) return;
    await new Promise((caughtUp) => {
      model.comm.on_msg(async (message) => {
        await handle(message);
        if (message.content.data.state?._esm) caughtUp(); // only the whole state has that
      });
      model.comm.send({ method: "request_state" }, {});
    });
  }
}
