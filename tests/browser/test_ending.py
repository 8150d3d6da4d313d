"""What the ending tells, and where it leads."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser import situations
from tests.browser.around import played, store
from tests.browser.audits import ODD_SIZES, SIZES, resize
from tests.browser.fingers import SMALL_PHONE, Fingers
from tests.browser.game_page import PHONE, visible_part
from tests.browser.situations import before_the_end
from tests.browser.together import game_on, page_of
from tests.support.bot import Bot
from tests.support.friend import Friend
from tests.support.way_out import lost_needlessly

COACH = re.compile("could have fitted|no way out")


def told(game):
    expect(game.page.locator(".ending-coach")).to_have_text(COACH)
    expect(game.page.locator(".ending-highlights")).to_contain_text("Best move")
    return game.page.locator(".ending-highlights, .ending-coach").all_text_contents()


def test_an_ending_is_told_with_no_network_and_alike_on_another_device(resume_game, open_game):
    bot, last = before_the_end()
    game = resume_game(bot, size=PHONE)
    game.page.wait_for_function("() => document.querySelector('[href$=\"ending-story.css\"]')?.sheet")
    worker = game.page.workers[0] if game.page.workers else game.page.wait_for_event("worker")
    worker.evaluate("1")
    game.page.context.set_offline(True)
    game.play([last])
    here = told(game)
    expect(game.page.locator(".ending-headline")).to_have_text("New best!")
    expect(game.page.locator("#announcer")).to_contain_text("New best!")
    expect(game.page.locator(".ending-stars")).to_contain_text("Next star")
    expect(game.page.locator(".ending .primary")).to_have_text(["New game"])
    assert game.page.locator(".ending-confetti").count() == 0
    game.page.context.set_offline(False)
    game.expect_save()

    elsewhere = open_game(f"/runs/{game.run}/", player=game.player, size=PHONE)
    assert told(elsewhere) == here
    expect(elsewhere.page.locator(".ending-headline")).to_have_text("Your best so far")


def test_the_board_and_stuck_pieces_are_in_view_with_the_ending_at_every_size(resume_game):
    game = resume_game(played(to_the_end=True), size=PHONE)
    told(game)
    out_of_view = """() => {
      scrollTo(0, 0);
      document.querySelector(".ending").scrollIntoView({ block: "nearest" });
      return [...document.querySelectorAll(".stage, [data-piece], .ending")].filter((part) => {
        const { top, bottom, left, right } = part.getBoundingClientRect();
        return top < -1 || left < 0 || bottom > innerHeight + 1 || right > innerWidth;
      }).map((part) => part.className);
    }"""
    for size in SIZES + ODD_SIZES:
        resize(game.page, size)
        assert game.page.evaluate(out_of_view) == [], size


@pytest.mark.motion
def test_a_celebration_takes_no_focus_and_an_undo_in_its_midst_has_the_board_back_at_once(resume_game):
    bot, last = before_the_end()
    game = resume_game(bot, size=PHONE)
    game.page.wait_for_function("() => document.querySelector('[href$=\"ending-story.css\"]')?.sheet")
    in_play = game.board.bounding_box()
    # Stops the clock of animations, so that the celebration is caught however slow the machine.
    game.page.context.new_cdp_session(game.page).send("Animation.setPlaybackRate", {"playbackRate": 0})
    game.key(*last)
    expect(game.page.locator(".ending > .ending-confetti")).to_have_css("pointer-events", "none")
    expect(game.board).to_be_focused()
    game.press("u")
    assert game.board.bounding_box() == in_play
    expect(game.page.locator(".ending-confetti")).to_have_count(0)


def test_a_challenge_is_won_and_sent_back_and_its_maker_sees_the_loss(sqlite_server, new_device):
    with Friend(sqlite_server, "Tile Owl") as maker, Friend(sqlite_server, "Gap Fox") as taker:
        short, long, again = played(to_the_end=True), played(30, to_the_end=True), Bot()
        lead = long.state["score"] - short.state["score"]
        store(maker, short)
        link = maker.share("challenge")
        again.play(*long.commands[:-1])
        taker.sit(link)
        taker.play(again.commands)
        phone = new_device(PHONE)
        phone.add_init_script("navigator.share = async (what) => { window.sent = what }")
        won = game_on(page_of(taker, phone, link))
        won.play(long.commands[-1:])
        expect(won.page.locator(".ending-headline")).to_have_text(f"You win by {lead}!")
        won.page.locator(".ending .primary", has_text="Challenge back").click()
        won.button("Send").click()
        sent = won.page.evaluate("sent")
        assert sent["text"] == f"Beat Gap Fox’s {long.state['score']} in this game"
        back = sent["url"].removeprefix(sqlite_server.url)

        maker.sit(back)
        maker.play(short.commands)
        lost = game_on(page_of(maker, new_device(PHONE), back))
        expect(lost.page.locator(".ending-headline")).to_have_text(f"\u2068Gap Fox\u2069 wins by {lead}")
        expect(lost.page.locator(".ending .primary")).to_have_text(["Rematch"])
        lost.button("More").click()
        expect(lost.button("Challenge back")).to_be_visible()
        lost.press("Escape")
        lost.button("Rematch").click()
        lost.expect_state(Bot().state)
        expect(lost.page.locator("[data-extra=rival] dt")).to_have_text("\u2068Gap Fox\u2069")


@pytest.mark.wide
def test_an_ending_whose_script_never_came_gives_the_score_and_fills_in_with_the_network(resume_game):
    bot, last = before_the_end()
    game = resume_game(bot, size=PHONE)
    game.page.route(re.compile(r"ending\.card|ending-story"), lambda route: route.abort())
    game.reload()
    game.page.context.set_offline(True)
    game.play([last])
    expect(game.page.locator(".ending-detail")).to_have_text(f"{game.state['score']} points")
    for part in (".ending-detail", ".ending .primary"):
        expect(game.page.locator(part)).to_be_in_viewport(ratio=0.99)
    game.button("More").click()
    game.button("Undo").click()
    game.press("y")
    game.page.unroute_all()
    game.page.context.set_offline(False)
    told(game)


@pytest.mark.motion
def test_an_ending_is_plain_to_see_and_a_stray_key_does_not_wipe_it(resume_game):
    bot, last = situations.before_the_end()
    game = resume_game(bot, size=SMALL_PHONE, touch=True)
    heading = game.page.get_by_role("heading", name="Game over")
    expect(heading).to_be_hidden()
    Fingers(game).drag(*last)
    bot.play(last)
    expect(heading).to_be_in_viewport(ratio=1)
    expect(game.page.locator("#announcer")).to_contain_text(re.compile("Game over.*fits"))

    game.press("r", "Enter")
    assert game.state == visible_part(bot.state)


def test_the_rest_is_behind_more_which_back_closes_and_the_keyboard_is_never_stranded(resume_game):
    bot = played(to_the_end=True)
    game = resume_game(bot, size=SMALL_PHONE)
    told(game)
    sheet = game.page.get_by_role("dialog", name="How the game went")
    game.button("More").press("Enter")
    expect(sheet).to_contain_text(re.compile("Best move.*fits.*Next star", re.DOTALL))
    expect(sheet.get_by_role("link", name="Review")).to_have_attribute("href", f"/runs/{game.run}/review/")
    game.page.go_back()
    expect(game.button("More")).to_be_focused()
    game.button("More").click()
    sheet.get_by_role("button", name="Undo").click()
    expect(game.board).to_be_focused()
    game.press("y")
    game.button("More").click()
    sheet.get_by_role("button", name="Restart").click()
    game.expect_state(Bot().state)


@pytest.mark.wide
def test_a_newcomer_is_one_tap_from_burst_and_is_offered_only_what_is_still_untried(resume_game):
    game = resume_game(played(to_the_end=True), size=PHONE)
    classic, offered = game.page.url, game.page.get_by_role("group", name="Also try").get_by_role("link")
    expect(offered).to_have_text(["Burst", "Boxes"])
    offered.first.click()
    expect(game.page.locator(".edition-title")).to_have_text("Burst")
    seed = game.page.evaluate("JSON.parse(document.querySelector('#boot').textContent).session.seed")
    game.play(Bot("burst", seed).careful(1))
    game.visit(classic)
    expect(offered).to_have_text(["Boxes"])


@pytest.mark.wide
def test_burst_offers_its_way_out_even_if_the_coach_never_came(resume_game):
    bot, last, dealt, saving = lost_needlessly(edition="burst")
    game = resume_game(bot, size=PHONE)
    game.page.context.route("**/coach/worker.js", lambda route: route.abort())
    game.reload()
    game.play([last])
    expect(game.page.locator(".ending-coach p")).to_have_text("There’s always a way out.")
    game.button("Find the way out").click()
    game.expect_state(dealt | {"score": 0})
    game.play(saving, by="key")
    expect(game.page.locator(".game")).to_have_attribute("data-outcome", "solved")
