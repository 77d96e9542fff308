"""Run the Gamut in JupyterLab: a run with three kinds of vote, and a lesson."""

from playwright.sync_api import expect

PLAY = """
import cardlab

table = cardlab.load("run-the-gamut", players=4).position(
    hands=[["horse", "owl"], ["whale", "ant"], ["cat", "key"], ["moon", "soap"]],
    gamut=["Smallest to Biggest"],
    stock=["rose"],
)
cardlab.play(table, seats="person", names=["Ana", "Ben", "Cleo", "Dev"])
"""
LEARN = 'cardlab.learn("run-the-gamut")'
NAMES = ["Ana", "Ben", "Cleo", "Dev"]


def test_a_run_with_a_challenge_won_one_lost_and_a_tie_and_then_a_lesson(notebook):
    page = notebook(PLAY, LEARN)
    page.emulate_media(reduced_motion="reduce")  # or each click waits for the cards to stop gliding
    table, course = (page.locator(".jp-OutputArea .cl").nth(at) for at in range(2))
    row = table.get_by_role("group", name="The row").locator(".rg-card small")

    def press(within, name):
        within.get_by_role("button", name=name, exact=True).click()

    def turn(name, *buttons):
        expect(table.locator(".cl-hand")).to_have_count(0)
        press(table, f"I am {name}: show my cards")
        go_on(*buttons)

    def go_on(*buttons):
        for button in buttons:
            press(table, button)
            if button[0].islower():
                expect(table.locator(".cl-picked, .rg-row .rg-card").filter(has_text=button)).to_have_count(1)
            else:
                expect(table.get_by_role("button", name=button, exact=True)).to_have_count(0)

    def challenge(challenger, card, against, result):
        expect(table.locator(".cl-status")).to_contain_text(f"{challenger}, is a new picture out of order?")
        go_on(f"⚑ Challenge {card}")
        expect(table).to_contain_text(f"Say aloud why {card} is out of order.")
        for name in (NAMES * 2)[NAMES.index(challenger) :][:4]:
            expect(table.locator(".cl-status")).to_contain_text(f"{name}, does {card} fit?")
            expect(table.locator(".cl-hand")).to_have_count(0)
            expect(table.locator(".rg-ballot")).to_have_count(0)
            press(table, "✗ Misfit" if name in against else "✓ Fits")
        expect(table.locator(".rg-result")).to_have_text(result)
        expect(table.locator(".rg-ballot.rg-misfit small")).to_have_text(against)

    table.get_by_text("Players, pace and saving").click()
    table.get_by_label("Bots' pace").select_option("at once")
    turn("Ana", "Smallest to Biggest", "horse")
    turn("Ben", "whale", "Lay whale at the left end", "End my turn")
    challenge("Cleo", "whale", ["Ana", "Cleo", "Dev"], "Challenge won, 3 to 1: whale goes back.")
    expect(row).to_have_text(["horse"])

    table.get_by_role("button", name="I am Cleo: show my cards").focus()
    page.keyboard.press("Enter")  # the keyboard plays too
    expect(table.get_by_role("button", name="cat", exact=True)).to_be_focused()
    page.keyboard.press("Enter")
    go_on("Lay cat just left of horse", "End my turn")
    challenge("Dev", "cat", ["Dev"], "Challenge lost, 3 to 1: cat stays.")

    turn("Dev", "soap", "Lay soap at the left end", "End my turn")
    challenge("Ana", "soap", ["Ana", "Ben"], "A tie, 2 to 2, goes to the defendant: soap stays.")
    expect(row).to_have_text(["soap", "cat", "horse"])
    expect(table.locator(".cl-grid tbody tr")).to_have_text(["Ana011", "Ben002", "Cleo102", "Dev011"])

    for name in NAMES:
        turn(name, "Pass")
    expect(table).to_contain_text("Dev had laid the last one, and swept the row.")

    press(course, "Start: lessons →")
    press(course, "whale")
    press(course, "Lay whale at the right end")
    expect(course).to_contain_text("Well done!")
    expect(course).to_contain_text("The basics: 1 of 10")
    assert not page.errors and not page.requests_blocked
