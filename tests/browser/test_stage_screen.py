"""A stage on the game page: its things, its goal, its lesson and its ending."""

import re

import pytest
from playwright.sync_api import expect

from game.adventure.stages.setups import setup_of
from game.adventure.stages.worlds import adventure
from game.rules.run import start_run
from tests.browser.stages import a_try, first_of_world, store_stage
from tests.support.bot import apply
from tests.support.editions import EDITIONS
from tests.support.friend import Friend
from tests.support.stages import win
from tests.support.width import by_width, sampled

READ_THINGS = """(grid) => {
  const found = {}
  for (const [index, square] of [...grid.querySelectorAll('.square')].entries())
    for (const { dataset } of square.querySelectorAll('.thing')) (found[dataset.thing] ??= []).push(index)
  return found
}"""
READ_CLEARING = (
    """(all) => all.flatMap((square, index) => square.hasAttribute('data-clearing') ? index : [])"""
)


@pytest.fixture
def open_stage(open_game, connect, sqlite_server):
    def open_(stage, seed, moves=(), **options):
        player = connect(sqlite_server)
        return open_game(store_stage(player, stage, seed, list(moves)), player=player, **options)

    return open_


def positions_of(stage, seed, moves):
    edition = EDITIONS[stage.edition]
    runs = [start_run(edition, "standard", seed, setup=setup_of(stage))]
    for move in moves:
        runs.append(apply(edition, runs[-1], move)[0])
    return [run.position for run in runs]


def things_after(positions):
    last, things = positions[-1], positions[-1].things
    kept = [square for square in positions[0].things.ice if all(p.board[square] != "." for p in positions)]
    found = {
        "gem": last.targets,
        "ice": things.ice,
        "cracked": [square for square in kept if square not in things.ice],
        "rock": things.rocks,
        "firework": things.fireworks,
        "key": things.keys,
        "lock": things.locks,
    }
    return {thing: list(squares) for thing, squares in found.items() if squares}


def expect_drawn(game, stage, positions):
    things = positions[-1].things
    game.wait_for_words()
    assert game.board.evaluate(READ_THINGS) == things_after(positions)
    left = str(setup_of(stage).goal.gems - things.collected)
    expect(game.page.locator(".stage-gems")).to_have_text(left)
    for slot, carried in enumerate(things.carried):
        expect(game.slot(slot).locator(".thing")).to_have_count(int(carried is not None))
        assert game.slot(slot).get_attribute("aria-label").endswith("with a gem") == (carried is not None)


@sampled("world", [2, 1, 3, 4, 5, 6], 0)
def test_the_things_and_their_previews_are_true_through_undo_redo_reload_and_review(open_stage, world):
    stage = first_of_world(world)
    seed, moves = a_try(stage, "solved")
    moves = moves[:-1][: by_width(4, 8)]
    game, positions = open_stage(stage, seed), positions_of(stage, seed, moves)
    expect(game.page.locator(".stage-gems")).to_be_visible()
    for made, move in enumerate(moves, 1):
        before, after = positions[made - 1].board, positions[made].board
        with game.dragging(*move):
            marked = game.board.locator(".square").evaluate_all(READ_CLEARING)
        emptied = [index for index, hue in enumerate(before) if hue != "." and after[index] == "."]
        assert [index for index in marked if before[index] != "."] == emptied
        expect_drawn(game, stage, positions[: made + 1])

    game.play(["undo"] * 3)
    expect_drawn(game, stage, positions[:-3])
    game.play(["redo"] * 3)
    game.expect_save()
    game.reload()
    expect(game.page.locator(".stage-gems")).to_be_visible()
    expect_drawn(game, stage, positions)

    game.page.goto(f"{game.page.url}review/#move-{len(moves) + 1}")
    game.page.get_by_role("button", name="Review as a hint").click()
    expect(game.page.locator(".replay-place")).to_contain_text(f"{len(moves)} of")
    assert game.page.locator(".replay .board").first.evaluate(READ_THINGS) == things_after(positions)


@pytest.mark.wide
@pytest.mark.parametrize(
    ("world", "words"),
    [
        (1, "with a gem"),
        (2, "in ice"),
        (4, "a rock"),
        (5, "with a firework"),
        (6, "with a key"),
        (6, "locked"),
    ],
)
def test_a_first_stage_names_its_thing_and_shows_a_move(open_stage, world, words):
    game = open_stage(first_of_world(world), 1)
    expect(game.page.get_by_role("gridcell", name=re.compile(f"filled.*, {words}")).first).to_be_visible()
    expect(game.page.locator(".first-drag .finger")).to_be_visible()
    expect(game.page.locator("[data-taught]").first).to_be_visible()
    game.press("1")
    expect(game.page.locator(".first-drag, [data-taught]")).to_have_count(0)


@pytest.mark.wide
def test_a_win_shows_its_stars_and_its_picture_until_it_is_undone(open_stage):
    stage = first_of_world(1)
    seed, moves = a_try(stage, "solved")
    game = open_stage(stage, seed, moves[:-1], size=(390, 844))
    page = game.page
    expect(page.locator(".stage-gems")).to_be_visible()
    game.drag(*moves[-1])
    stars = 1 + sum(len(moves) <= most for most in (stage.two_stars, stage.three_stars))
    expect(page.locator(".stage-prize [data-earned]")).to_have_count(stars)
    expect(page.locator(".ending-headline")).to_have_text(stage.name)
    expect(page.locator(".stage-picture")).to_be_visible()
    game.play(["undo"])
    expect(page.locator(".stage-picture")).to_have_count(0)
    game.play(["redo"])
    page.get_by_role("link", name="Next stage").click()
    expect(page).to_have_url(re.compile(rf"/adventure/(?!{stage.id}/)[\w-]+/$"))
    expect(page.locator(".stage-gems")).to_be_visible()


@pytest.mark.wide
def test_the_last_win_in_a_world_completes_its_picture(open_game, connect, sqlite_server):
    world, player = adventure().worlds[0], connect(sqlite_server)
    stage, *others = world.stages
    for other in others:
        win(player, other.id)
    seed, moves = a_try(stage, "solved")
    game = open_game(store_stage(player, stage, seed, moves[:-1]), player=player, size=(390, 844))
    expect(game.page.locator(".stage-gems")).to_be_visible()
    game.drag(*moves[-1])
    expect(game.page.locator(".ending-detail")).to_have_text("The picture is complete!")
    expect(game.page.locator(".stage-picture g:not([data-empty])")).to_have_count(len(world.stages))


@pytest.mark.wide
def test_a_loss_offers_other_pieces_with_no_network_and_a_reload_keeps_them(open_stage):
    stage = first_of_world(2)
    seed, moves = a_try(stage, "failed")
    game = open_stage(stage, seed, moves)
    page, lost = game.page, game.run
    left = setup_of(stage).goal.gems - positions_of(stage, seed, moves)[-1].things.collected
    expect(page.locator(".ending [data-missed]")).to_have_count(left)
    page.context.set_offline(True)
    page.get_by_role("button", name="Try again").dblclick()
    expect(page.locator(".stage-pace")).to_have_attribute("data-stars", "3")
    fresh = game.run
    assert fresh != lost
    assert game.board.evaluate(READ_THINGS) == things_after(positions_of(stage, seed, []))
    game.press("1", "Enter")
    page.context.set_offline(False)
    game.expect_save()
    game.reload()
    assert game.run == fresh


@pytest.mark.wide
def test_a_hint_holds_a_piece_and_costs_a_move(open_stage):
    stage = first_of_world(5)
    game = open_stage(stage, 1)
    moves = game.page.locator(".stage-pace small")
    expect(moves).to_have_text(f"{stage.three_stars} moves")
    game.button("Hint").click()
    expect(game.page.locator('[data-slot][aria-pressed="true"]')).to_have_count(1)
    expect(moves).to_have_text(f"{stage.three_stars - 1} moves")


@pytest.mark.wide
def test_a_watcher_sees_the_things_and_the_gems_collected_but_no_score(new_device, sqlite_server):
    stage = first_of_world(2)
    seed, moves = a_try(stage, "solved")
    positions, page = positions_of(stage, seed, moves), new_device().new_page()
    joined = next(made for made in range(1, len(moves)) if "cracked" in things_after(positions[: made + 1]))
    goal = setup_of(stage).goal.gems

    def expect_shown(made, place):
        gems = min(goal, positions[made].things.collected)
        expect(page.locator(".replay-place")).to_have_text(re.compile(f"^{place} moves? · {gems} of {goal} "))
        expect(page.locator(".replay-score")).to_be_hidden()
        assert page.locator(".replay .board").evaluate(READ_THINGS) == things_after(positions[: made + 1])

    with Friend(sqlite_server) as player:
        store_stage(player, stage, seed, moves[:joined])
        page.goto(sqlite_server.url + player.share("watch"))
        for made in range(joined, len(moves)):
            expect_shown(made, made)
            player.play([moves[made]])
        expect_shown(len(moves), f"{len(moves)} of {len(moves)}")


@pytest.mark.wide
def test_a_reviews_two_boards_show_cracked_ice(open_stage):
    stage = first_of_world(2)
    seed, moves = a_try(stage, "solved")
    page, positions = open_stage(stage, seed, moves).page, positions_of(stage, seed, moves)
    page.goto(f"{page.url}review/")
    expect(page.locator(".accuracy b")).to_contain_text("%")
    drawn = []
    for button in page.locator(".marks button").all():
        if button.get_attribute("aria-pressed") == "false":
            button.click()
        made = int(button.inner_text().split()[-1]) + 2
        drawn.append(page.locator("[data-way=yours] .board").evaluate(READ_THINGS))
        assert drawn[-1] == things_after(positions[: made + 1])
    assert any("cracked" in things for things in drawn)
