"""Nothing of value is lost on one tap: it is kept, or the page asks and names what would go."""

import pytest
from playwright.sync_api import expect

from tests.browser.around import cut_off, figures, open_panel, played
from tests.browser.faults import on_server, place_anywhere, play_saved, player_of
from tests.browser.together import game_on, page_of
from tests.support.bot import Bot
from tests.support.friend import Friend, start_race
from tests.support.width import sampled


@pytest.fixture
def player(friend):
    return friend()


def answer(game, question, choice):
    dialog = game.page.get_by_role("dialog")
    expect(dialog).to_contain_text(question)
    dialog.get_by_role("button", name=choice).press("Enter")
    expect(dialog).to_have_count(0)


def test_a_restarted_run_stays_listed_with_its_score_and_its_review(resume_game):
    bot = played(to_the_end=True)
    game, score = resume_game(bot), bot.state["score"]
    game.play(["restart"])
    game.expect_state(Bot().state)
    again = played(1)
    play_saved(game, again.commands)
    expect(open_panel(game, "Statistics").locator(".chart")).to_have_accessible_name(
        f"Scores from oldest to newest: {score}, {again.state['score']}"
    )
    game.press("Escape")
    rows = open_panel(game, "History").get_by_role("listitem")
    expect(rows.locator(".badges")).to_have_text(["Practice Playing now", "First try Game over"])
    rows.last.get_by_role("link", name=f"Review Classic, {score} points").press("Enter")
    expect(game.page.locator(".replay")).to_be_visible()
    expect(game.page.locator(".review-subject")).to_contain_text(f"{score} points")


@pytest.mark.wide
def test_a_first_try_that_was_restarted_offline_is_still_fresh(open_game, sqlite_server):
    game = open_game()
    mend, first = cut_off(game), game.run
    game.play([*Bot().careful(2), "restart", *Bot().careful(1)])
    game.reload()
    mend()
    game.expect_save()
    states = [on_server(game, sqlite_server, run)["state"] for run in (first, game.run)]
    assert [(state["placements"], state["practice"]) for state in states] == [(2, False), (1, True)]


@pytest.mark.wide
def test_a_challenge_keeps_its_rival_through_a_rematch_and_with_no_server(site, player, new_device):
    player.open()
    player.play((bot := played(4)).commands)
    with Friend(site) as visitor:
        game = game_on(page_of(visitor, new_device(), player.share("challenge")))
    name = game.page.locator("[data-extra=rival] dt").text_content()
    cut_off(game)
    game.play(Bot().careless())
    game.button("Rematch").click()
    game.play(Bot().careful(6))
    again = game.run
    # The server has never heard of this run.
    game.reload()
    assert game.run == again
    expect(game.page.locator("[data-extra=rival] dt")).to_have_text(name)
    expect(game.page.locator(".rival-score")).to_have_text(str(bot.state["score"]))


@sampled(("key", "choice"), [("u", "Undo"), ("h", "Hint"), ("r", "Restart")])
def test_help_in_a_dailys_first_try_asks_once_and_names_the_cost(site, player, new_device, key, choice):
    bot = player.sit("/daily/classic/")
    player.play(bot.careful(2))
    game = game_on(page_of(player, new_device(), "/daily/classic/"))

    def aids():
        state = player.open(player.run)["state"]
        return state["undos"] + state["hints"]

    game.press(key)
    answer(game, "could no longer be ranked", "Keep playing")
    game.expect_state(bot.state)
    assert aids() == 0
    game.press(key)
    answer(game, "could no longer be ranked", choice)
    expect(game.page.locator(".run-flags")).not_to_have_text("First try")
    game.expect_save()
    assert aids() == 1
    game.press("u")
    expect(game.page.get_by_role("dialog")).to_have_count(0)


@pytest.mark.wide
def test_leaving_a_race_asks_and_neither_it_nor_its_mode_follows_the_player(site, player, new_device):
    with Friend(site) as rival:
        race = start_race(site, player, rival)
    game = game_on(page_of(player, new_device(), race))
    racing = game.run
    game.press("n")
    answer(game, "Leave the race?", "Keep playing")
    game.press("n")
    answer(game, "Leave the race?", "New game")
    expect(game.page).to_have_title("Classic · Block Fit")
    game.expect_save()
    own = game.run

    game.visit(site.url + race)
    place_anywhere(game)
    game.expect_save()
    assert game.visit(site.url).run == racing
    game.page.goto("about:blank")
    site.skip(minutes=4)
    assert game.visit(site.url).run == own


@pytest.mark.wide
def test_play_classic_is_the_standard_game_and_each_mode_has_its_own_best(resume_game, sqlite_server):
    game = resume_game(bot := played(3, mode="pure"))
    assert figures(game)["Best"] == str(bot.state["score"])
    open_panel(game, "Choose a game").get_by_role("link", name="Play alone").press("Enter")
    expect(game.page).to_have_title("Classic · Block Fit")
    assert figures(game)["Best"] == "0"
    with player_of(game, sqlite_server) as same:
        assert same.open(game.player.run)["state"] == bot.state
