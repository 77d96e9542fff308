"""Hand and Foot in JupyterLab: a round by mouse and keyboard, the scorer, and a lesson."""

import re

from playwright.sync_api import expect

TABLE = """
import cardlab

table = cardlab.load("hand-and-foot", rounds=1).position(
    hands=["K K K K K A A 2 joker", "4 5 6", "4", "7 8 9"],
    feet=["Q Q Q Q Q Q Q A A A 5", [], [], []],
    stock="K K",
)
cardlab.play(table, seats=["person", "greedy", lambda view, legal, chance: legal[0], "greedy"])
"""


def press(widget, name):
    widget.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.click()


def select(widget, name, selected):
    press(widget, name)
    expect(widget.locator(".cl-picked")).to_have_count(selected)


def test_a_round_the_scorer_and_a_lesson(notebook):
    page = notebook(TABLE, 'cardlab.sandbox("hand-and-foot")', 'cardlab.learn("hand-and-foot")')
    page.emulate_media(reduced_motion="reduce")  # or each click waits for the cards to stop gliding
    table, scorer, course = (page.locator(".jp-OutputArea .cl").nth(at) for at in range(3))
    hand = table.locator(".hf-own .hf-card")

    def lay(target, left):
        press(table, target)
        expect(hand).to_have_count(left)

    lay("Draw two", 11)
    select(table, "Select both Aces", 2)
    select(table, "2, wild", 3)
    lay("Lay a new set", 8)
    expect(table.get_by_role("meter").last).to_have_attribute("aria-valuenow", "90")
    lay("Take back", 11)

    select(table, "Select both Aces", 2)
    select(table, "2, wild", 3)
    lay("Lay a new set", 8)
    select(table, "Select all 7 Kings", 7)
    lay("Lay a new set", 1)
    expect(table).to_contain_text("That opened for the team")
    expect(table.get_by_role("img", name="Clean book of Kings, 7 cards")).to_be_visible()

    # The last card of the hand cannot join the Aces, but a book takes it. This part is by keyboard.
    hand.first.focus()
    page.keyboard.press("Enter")
    table.get_by_role("button", name="Open set of Aces").press("Enter")
    expect(table.get_by_role("alert")).to_contain_text("more natural cards than wilds")
    table.get_by_role("button", name="Clean book of Kings").press("Enter")
    expect(hand).to_have_count(11)
    expect(table.locator(".hf-own")).to_contain_text("in the foot")

    select(table, "Select all 7 Queens", 7)
    lay("Lay a new set", 4)
    select(table, "Select all 3 Aces", 3)
    press(table, "Add to the Aces")
    expect(table.get_by_role("alert")).to_contain_text("Ask your partner first")
    press(table, "Ask to go out")
    expect(table.locator(".cl-status")).to_contain_text("You may go out")
    select(table, "Select all 3 Aces", 3)
    lay("Add to the Aces", 1)
    select(table, "5,", 1)
    lay("Discard", 0)
    expect(table).to_contain_text("You went out")
    expect(table.get_by_role("row", name="Dirty book of Kings")).to_contain_text("7 × 10 + 1 × 50+120")

    expect(scorer.locator(".hf-sum").first).to_contain_text("−375")
    held = scorer.get_by_role("group", name="Player 3").get_by_label("Cards held")
    held.fill("K joker")
    held.press("Enter")
    expect(scorer.locator(".hf-sum").first).to_contain_text("+65")

    press(course, "Start")
    press(course, "Draw two")
    expect(course.locator(".hf-own .hf-card")).to_have_count(13)
    select(course, "4,", 1)
    press(course, "Discard")
    expect(course).to_contain_text("Well done")
    assert not page.errors and not page.requests_blocked
