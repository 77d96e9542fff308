"""Nine rules that families play by. Each is shown by its events to do what its sentence says."""

import polars as pl
import pytest

import cardlab
from cardlab.authoring import HouseRule, grimy, hand_and_foot
from cardlab.authoring import gridgrind as grid
from cardlab.authoring import run_the_gamut as gamut
from tests.clicking import text


@pytest.fixture
def proved(tmp_path):
    """A variant's run, once it has passed `check` and its busiest game has been replayed, saved, undone and drawn."""

    def prove(name, house_rule, games=200, **options):
        game = cardlab.load(name, **options).with_rules(house_rule)
        assert "never" not in cardlab.check(game, games=1, moves=60, search=False)
        run = cardlab.simulate(game, games, workers=1)
        busiest = run.games.select(pl.selectors.ends_with("_fired")).to_series().arg_max()
        table = run.replay(busiest)
        table.save(tmp_path / "game.json")
        restored = cardlab.restore(tmp_path / "game.json")
        assert (restored.history, restored.view(None)) == (table.history, table.view(None))
        for _ in range(min(20, len(table.history))):
            restored.undo()
        for step in table.history[len(restored.history) :]:
            restored.play(step.move)
        assert (restored.history, restored.view(None)) == (table.history, table.view(None))
        assert last_page(table)
        return run

    return prove


def last_page(table):
    replay = cardlab.step_through(table)
    replay.step = replay.steps
    return text(replay)


def kinds(events):
    return [event.kind for event in events]


def test_no_finishing_on_an_action_card(proved):
    class NoActionFinish(HouseRule):
        """Nobody may finish on an action card."""

        def forbids(state, move):
            return grimy.plays(move, grimy.ACTION) and grimy.cards_held(state, grimy.mover(state)) == 1

    run = proved("grimy", NoActionFinish, players=2)
    last_cards = run.events("played").group_by("game").last()["card"]
    assert last_cards.len() == 200 and last_cards.str.contains(r" \d+$").all()
    table = run.game.position(hands=[["red skip"], ["blue 1"]], top="red 5")
    assert table.legal_moves == ["draw"] and table.why_not("red skip").rule == "no-action-finish"


def test_a_seven_swaps_with_a_player_of_your_choice(proved):
    class SevenSwaps(HouseRule):
        """Whoever plays a 7 swaps hands with a player of their choice."""

        moves = "swap hands with {seat}"

        def after(state, event):
            if grimy.played(event, 7):
                grimy.ask(state, grimy.who(event))

        def offers(state, seat, choice):
            return grimy.is_asked(state) and choice != seat

        def does(state, seat, choice):
            grimy.swap_hands(state, seat, choice)

    run = proved("grimy", SevenSwaps, players=3)
    events = run.events("played", "swapped", "went-out").with_columns(then=pl.col("kind").shift(-1))
    assert set(events.filter(pl.col("card").str.ends_with(" 7"))["then"]) == {"swapped", "went-out"}
    assert events.filter(kind="swapped").height == run.games["seven_swaps_fired"].sum()
    table = run.game.position(hands=[["red 7", "red 1", "red 2"], ["blue 3", "blue 4"], ["green 1"]], top="red 5")
    table.play("red 7")
    assert (table.to_move, table.legal_moves) == (0, ["swap hands with 1", "swap hands with 2"])
    assert run.game.position(**table.snapshot()).legal_moves == table.legal_moves
    table.play("swap hands with 2")
    assert (table.to_move, table.view(0)["hand"]) == (1, ["green 1"])


def test_going_out_on_a_skip_costs_20_points(proved):
    class SkipCosts(HouseRule):
        """Going out on a Skip costs 20 points."""

        def round_ends(state):
            if grimy.is_on_top(state, grimy.SKIP):
                grimy.add_points(state, grimy.mover(state), -20)

    run = proved("grimy", SkipCosts, mode="extended", rounds=2, players=2)
    events = run.events("played", "went-out", "house-points", "scored").with_columns(last=pl.col("card").forward_fill())
    on_a_skip = events.filter(pl.col("last").str.ends_with("skip"), kind="went-out").select("game", "move", "seat")
    fines = events.filter(kind="house-points", points=-20).select("game", "move", "seat")
    assert fines.height > 5 and fines.equals(on_a_skip)
    assert "Points from house rules: Player" in last_page(run.replay(fines["game"][0]))
    assert events.filter(seat=0)["points"].sum() == run.games["score_0"].sum()
    assert (run.games["winners"].list.contains(0) == (run.games["score_0"] >= run.games["score_1"])).all()


def test_ten_cards_destroyed_wins(proved):
    class TenWins(HouseRule):
        """Whoever destroys ten cards wins."""

        remembers = "Cards destroyed"

        def after(state, event):
            seat = grid.destroyer(event)
            if seat >= 0:
                grid.remember(state, seat, grid.recall(state, seat) + 1)
                if grid.recall(state, seat) == 10:
                    grid.win(state, seat)

    run = proved("gridgrind", TenWins)
    won = run.games.filter(ending="ten-wins")
    tenth = run.events("house-memory").filter(remembered=10)
    winners = won.select("game", seat="winners").explode("seat")
    assert winners.equals(tenth["game", "seat"].sort("game", "seat"))
    assert 100 < won.height < winners.height  # some sides reach ten in the same fights, and share the win
    assert run.games["ending"].null_count() == 0
    assert run.events("house-memory").height == run.events("struck", "defeated").height  # in a game's last move too
    endings = dict(run.answer("endings").frame.select("ending", "share").rows())
    assert endings["house rule"] == pytest.approx(won.height / 200)


def test_at_most_two_attackers_in_the_first_turn(proved):
    class GentleStart(HouseRule):
        """At most two cards attack in the first turn."""

        def forbids(state, move):
            return grid.is_attack(move) and grid.turns(state) == 0 and grid.attacks_declared(state) == 2

    run = proved("gridgrind", GentleStart)
    assert cardlab.check(run.game, search=False)  # in full, since no position holds the number of turns
    attacks = run.events("declared").group_by("game").agg("attacks")["attacks"]
    assert (attacks.list.first().max(), attacks.list.max().max()) == (2, 4)


def test_once_a_game_swap_two_of_your_cards(proved):
    class OneSwap(HouseRule):
        """Once a game, before you attack, you may swap two neighbouring cards of your Attack Line."""

        remembers = "Swaps used"
        moves = ("swap a and b", "swap b and c", "swap c and d")

        def offers(state, seat, choice):
            return grid.is_declaring(state) and not grid.attacks_declared(state) and not grid.recall(state, seat)

        def does(state, seat, choice):
            grid.swap_fronts(state, seat, choice, choice + 1)
            grid.remember(state, seat, 1)

    run = proved("gridgrind", OneSwap)
    swaps = run.events("house-move").group_by("game", "seat").len()
    assert swaps.height > 200 and swaps["len"].max() == 1
    table = run.game.position(attack=[[2, 3, 4, 5], [6, 6, 7, 7]], support=[[None] * 4] * 2)
    assert kinds(table.play("swap b and c")) == ["house-move", "swapped", "house-memory", "house-rule"]
    assert [card[0] for card in table.view(0)["attack"][0]] == list("2435")
    assert table.to_move == 0 and table.why_not("swap a and b").rule == "one-swap"


def test_a_book_of_sevens_scores_1500(proved):
    class LuckySevens(HouseRule):
        """A book of 7s scores 1,500."""

        def round_ends(state):
            for seat in (0, 1):
                hand_and_foot.add_points(state, seat, 1500 * hand_and_foot.books(state, seat, 7))

    run = proved("hand-and-foot", LuckySevens, 40, rounds=1)
    events = run.events("closed", "house-points", "scored")
    sevens, bonus = events.filter(kind="closed", rank="7"), events.filter(kind="house-points")
    for team in (0, 1):
        books = sevens.filter(pl.col("seat") % 2 == team).height
        assert books > 3 and bonus.filter(seat=team)["points"].sum() == 1500 * books
        assert (
            events.filter(kind="scored", team=team)["points"].sum() + 1500 * books == run.games[f"score_{team}"].sum()
        )
    total = (run.games["score_0"] + run.games["score_1"]).sum()
    assert run.games.select(pl.sum_horizontal("^.*_points$")).sum().item() == total
    assert run.frame("rounds")["points"].equals(run.frame("rounds")["total"], check_names=False)
    assert run.answer("points").frame["points"].sum() == pytest.approx(total / 80)
    assert run.answer("what decides").frame["share"].sum() == pytest.approx(1)


def test_whoever_passes_is_out_of_the_run(proved):
    class PassAndOut(HouseRule):
        """Whoever passes is out of the run."""

        remembers = "Out of this run"

        def forbids(state, move):
            return gamut.is_laying(move) and gamut.recall(state, gamut.mover(state))

        def after(state, event):
            if gamut.passed(event):
                gamut.remember(state, gamut.who(event), 1)
            elif gamut.swept(event):
                for seat in range(gamut.players(state)):
                    gamut.remember(state, seat, 0)

    def laid_after_a_pass(run):
        events = run.events("passed", "laid", "swept").with_columns(run=(pl.col("kind") == "swept").cum_sum())
        has_passed = (pl.col("kind") == "passed").cum_max().over("game", "run", "seat")
        return events.filter(has_passed, kind="laid").height

    assert laid_after_a_pass(proved("run-the-gamut", PassAndOut, 40)) == 0
    assert laid_after_a_pass(cardlab.simulate("run-the-gamut", 40)) > 0


def test_three_runs_wins(proved):
    class ThreeRunsWin(HouseRule):
        """Whoever sweeps three runs wins."""

        remembers = "Runs swept"

        def after(state, event):
            if gamut.swept(event):
                seat = gamut.who(event)
                gamut.remember(state, seat, gamut.recall(state, seat) + 1)
                if gamut.recall(state, seat) == 3:
                    gamut.win(state, seat)

    run = proved("run-the-gamut", ThreeRunsWin, 100, players=3, hand_size=30)
    thrice = run.events("swept").group_by("game", "seat").len().filter(pl.col("len") >= 3).sort("game")
    won = run.games.filter(ending="three-runs-win").select("game", seat=pl.col("winners").list.item())
    assert won.height > 5 and won.equals(thrice["game", "seat"]) and thrice["len"].max() == 3
    page = last_page(run.replay(won["game"][0]))
    assert "Runs swept: 3" in page and "House rule: Whoever sweeps three runs wins." in page
