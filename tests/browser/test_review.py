"""“Review my game” in the course file, on a phone."""

import pytest
from playwright.sync_api import expect

import cardlab
from tests.benchmarks.review import played
from tests.browser.course_file import NO_PAUSES, press, wait_for_rest
from tests.browser.harness import offline_page
from tests.teaching.test_coach import PLAYED

PHONE = {"width": 390, "height": 720}


@pytest.fixture(scope="module")
def phone(browser, course_html):
    with offline_page(browser, viewport=PHONE, reduced_motion="reduce") as page:
        page.add_init_script(NO_PAUSES)
        page.goto(course_html.as_uri())
        wait_for_rest(page)
        yield page


@pytest.mark.parametrize(("name", "options", "seed"), PLAYED, ids=[each[0] for each in PLAYED])
def test_a_game_is_reviewed_with_the_words_and_the_table_in_view(phone, tmp_path, name, options, seed):
    played(cardlab.load(name, **options), seed).save(tmp_path / "game.json")
    if not phone.query_selector(".cl-tile"):
        press(phone, {"act": "game"})
    press(phone, {"act": "game", "name": name})
    press(phone, {"act": "tab", "name": "play"})
    phone.locator("input[data-do*=resume]").set_input_files(tmp_path / "game.json")
    phone.get_by_role("button", name="Review my game").click()
    review, said = phone.locator(".cl-review"), []
    while True:
        expect(review.locator("h4")).to_contain_text(f"{len(said) + 1} of ")
        for part in (".cl-note", "[data-key=close]"):
            expect(review.locator(part)).to_be_in_viewport(ratio=1)
        assert phone.evaluate("document.documentElement.scrollWidth <= innerWidth")
        said.append(review.locator(".cl-note").text_content())
        if "agrees with" not in said[-1]:  # a count has no table
            expect(felt := review.locator(".cl-felt")).to_be_in_viewport(ratio=0.9)
            assert felt.evaluate("el => el.getBoundingClientRect().bottom <= innerHeight"), "The hand is cut off."
        if not (onward := review.get_by_role("button", name="Next")).count():
            break
        onward.click()
    praise, *_, advice, turn = said
    assert "Well played" in praise and "The expert bot would have preferred" in advice and "turning point" in turn
    assert "opinion" in praise and "opinion" in advice
    review.get_by_role("button", name="Previous").click()
    review.get_by_role("button", name="Try again").click()
    expect(phone.locator(".cl-status.cl-yours")).to_be_in_viewport()
    assert phone.errors == []
