"""Show a screen without JupyterLab, and find the words that do not fit."""

from tests.clicking import html

# Each piece of text that sticks out of its own box, or of one that clips it, or of the felt or the page.
CUT_OFF = """root => {
    const found = new Set(), texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let text; text = texts.nextNode();) {
        const range = new Range(), parent = text.parentElement;
        if (!text.data.trim() || !parent.checkVisibility() || parent.closest(".cl-unseen, .gr-hop, svg")) continue;
        range.selectNode(text);
        const words = range.getBoundingClientRect();
        for (let el = parent; el; el = el.parentElement) {
            const box = el.getBoundingClientRect(), clips = getComputedStyle(el).overflowX !== "visible";
            const bounds = clips || el.matches(".cl, .cl-felt, .cl-seat, .gr-card");
            if (bounds && (words.left < box.left - 1 || words.right > box.right + 1)) found.add(text.data);
        }
    }
    for (const el of root.querySelectorAll("[data-said]")) {
        const said = getComputedStyle(el, "::before");
        if (said.overflow !== "visible" || el.scrollWidth > el.clientWidth + 1) found.add(el.dataset.said);
    }
    for (const menu of root.querySelectorAll("select")) {
        const twin = menu.cloneNode();
        twin.append(new Option(menu.selectedOptions[0]?.text));
        twin.style = "position: absolute; width: auto; min-width: 0; max-width: none";
        menu.after(twin);
        if (menu.offsetWidth && twin.offsetWidth > menu.offsetWidth + 1) found.add(twin.textContent);
        twin.remove();
    }
    return [...found];
}"""


def show(page, widget, width, height=720):
    page.set_viewport_size({"width": width, "height": height})
    page.emulate_media(reduced_motion="reduce")
    page.set_content(f'<!doctype html><style>{widget._styles}</style><div class="cl">{html(widget)}</div>')


def cut_off(within):
    return within.evaluate(CUT_OFF)
