"""Today's game in the browser: the badge on Daily, the medals, and sharing the result."""

import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.game_page import PHONE
from tests.browser.together import game_on, page_of
from tests.support.bot import Bot
from tests.support.friend import BOARD, DAILY

pytestmark = pytest.mark.own_site

SHARE_SHEET = """navigator.share = async ({ text }) => {
  window.shared = text;
  if (window.refusal) throw new DOMException("", window.refusal);
}"""


@pytest.fixture
def player(site, friend):
    site.next_day()
    return friend()


def test_the_badge_follows_midnight_and_is_silent_until_the_server_confirms_it(site, player, new_device):
    player.finish_daily()
    phone = new_device(PHONE)
    page = page_of(player, phone, "/play/classic/")
    badge = page.locator(".sections .today")
    expect(badge).to_have_text("1")
    expect(badge).not_to_have_attribute("data-open", "")
    phone.set_offline(True)
    site.next_day()
    page.clock.set_system_time(datetime.now() + timedelta(days=1))
    expect(badge).to_have_count(0)
    phone.set_offline(False)
    expect(badge).to_have_attribute("data-open", "")
    expect(page.locator(".message")).to_have_text("1 day in a row. Today’s game is waiting.")


def test_the_medal_shows_offline_and_the_rest_of_the_result_once_the_last_move_is_saved(
    site, player, new_device
):
    bot, phone = player.sit(DAILY), new_device(PHONE)
    *opening, last = bot.careless()
    player.play(opening)
    score = bot.state["score"]
    site.sql("UPDATE game_daily SET bronze=1, silver=%s, gold=%s", [score, score + 5])
    phone.add_init_script(SHARE_SHEET)
    game = game_on(page_of(player, phone, DAILY))
    page, ending = game.page, game.page.locator(".ending")
    expect(page.locator(".next-medal")).to_have_text(f"For silver{score}")
    expect(page.locator(".today[data-open]")).to_have_text("1")
    page.wait_for_load_state("networkidle")
    phone.set_offline(True)
    game.play([last])
    expect(ending).to_contain_text("Silver medal")
    expect(ending).to_contain_text("5 points short of gold")
    expect(page.locator(".today[data-open]")).to_have_count(0)
    phone.set_offline(False)
    expect(page.locator(".today:not([data-open])")).to_have_text("1")
    game.button("More").click()
    sheet = page.get_by_role("dialog")
    expect(sheet).to_contain_text("Would rank 1 of 1")
    expect(sheet).to_contain_text("Next game in 1")
    sheet.get_by_role("button", name="Share").click()
    assert page.evaluate("shared") == player.http.get(f"{DAILY}summary/").json()["text"]


def one_move_from_silver(site, player):
    bot = player.sit(DAILY)
    *opening, last = bot.careless()
    player.play(opening)
    site.sql("UPDATE game_daily SET bronze=1, silver=%s, gold=99999", [bot.state["score"]])
    return last, bot.state["score"]


@pytest.mark.wide
def test_the_medal_shows_though_the_network_went_before_any_late_file_came(site, player, new_device):
    (last, _), phone = one_move_from_silver(site, player), new_device(PHONE)
    phone.route(re.compile(r"/main\.[^/]+\.js|ending-story|game-page"), lambda route: route.abort())
    game = game_on(page_of(player, phone, DAILY))
    phone.set_offline(True)
    game.play([last])
    expect(game.page.get_by_text("Silver medal")).to_be_in_viewport(ratio=0.99)


def test_a_score_is_posted_once_from_its_ending_after_no_network_and_a_refused_name(site, player, new_device):
    (last, score), phone = one_move_from_silver(site, player), new_device(PHONE)
    game = game_on(page_of(player, phone, DAILY))
    page, posts = game.page, []
    detail, name = page.locator(".ending-detail"), page.get_by_label("Your name")
    expect(page.locator(".next-medal")).to_be_visible()
    page.wait_for_load_state("networkidle")
    phone.set_offline(True)
    game.play([last])
    name.fill("x" * 25)
    game.button("Post score").click()
    expect(detail).to_have_text("No connection. Try again.")
    phone.set_offline(False)
    game.expect_save()
    name.press("Enter")
    expect(detail).to_have_text("A name can have up to 24 characters.")
    expect(name).to_be_focused()
    name.fill("<b>Ru</b>")
    page.on("request", lambda sent: sent.method == "POST" and "summary" in sent.url and posts.append(sent))
    game.button("Post score").evaluate("(button) => { button.click(); button.click() }")
    expect(detail).to_have_text("Ranked 1 of 1")
    expect(page.get_by_role("link", name="See the ranking")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("Ranked 1 of 1")
    assert (len(posts), player.board()) == (1, [f"1 <b>Ru</b> (you) {score}"])


@pytest.mark.wide
def test_a_try_with_help_has_no_form_and_an_ending_with_no_medal_has_one_verdict(site, player, new_device):
    bot = player.sit(DAILY)
    player.play(bot.play("hint") + bot.careless())
    site.sql("UPDATE game_daily SET bronze=%s, silver=9998, gold=9999", [bot.state["score"] + 5])
    page = page_of(player, new_device(PHONE), DAILY)
    expect(page.locator(".ending-offer")).to_have_text("This try cannot be ranked.")
    expect(page.locator(".ending header")).to_have_text("Game over 5 points short of bronze")
    expect(page.locator(".ending .primary")).to_have_text(["See the ranking"])
    expect(page.locator(".ending-rest")).to_contain_text("Only a first try with no undo")


@pytest.mark.wide
def test_a_result_is_copied_unless_the_share_sheet_took_it_or_was_closed(site, player, new_device):
    player.finish_daily()
    device = new_device(permissions=["clipboard-read", "clipboard-write"])
    device.add_init_script(SHARE_SHEET)
    page = page_of(player, device, BOARD)
    text, button = player.http.get(f"{DAILY}summary/").json()["text"], page.locator("[data-share-result]")
    for browser, copied in (
        ("window.refusal = 'AbortError'", ""),
        ("window.refusal = 'NotAllowedError'", text),
        ("navigator.share = undefined", text),
        ("navigator.share = navigator.clipboard.writeText = undefined", text),
    ):
        page.reload()
        page.evaluate("navigator.clipboard.writeText('')")
        page.evaluate(f"() => {{ {browser} }}")
        # Read at once, as the word soon changes back.
        said = button.evaluate("(button) => button.onclick().then(() => button.textContent)")
        assert said == ("Copied" if copied else "Share"), browser
        assert page.evaluate("navigator.clipboard.readText()") == copied

    page.clock.set_system_time(datetime.now() + timedelta(days=1))
    expect(page.get_by_role("link", name="A new game is ready")).to_be_visible()


@pytest.mark.wide
def test_play_leads_from_the_daily_back_to_the_players_own_game(site, player, new_device):
    game = game_on(page_of(player, new_device(PHONE), "/play/streak/?seed=7"))
    page, own, current = game.page, game.run, game.page.locator(".sections [aria-current]")
    game.play(Bot("streak").careful(1))
    game.expect_save()
    player.finish_daily()
    game.visit(site.url + DAILY).expect_save()
    game.visit(site.url)
    expect(page.locator("h1 .edition-title")).to_have_text("Classic · Daily")
    expect(current).to_contain_text("Daily")
    page.locator(".sections").get_by_role("link", name="Play").click()
    expect(game.board).to_have_attribute("data-run", own)

    page.route("**/*daily.game-page*", lambda route: route.abort())
    with page.expect_event("requestfailed", lambda request: "daily.game-page" in request.url):
        game.visit(site.url + DAILY)
    page.context.set_offline(True)
    page.unroute_all()
    page.context.set_offline(False)
    expect(page.locator(".ending .primary")).to_have_text(["Post score"])
    game.act("new")
    expect(current).to_have_text("Play")


def test_a_daily_that_is_played_again_is_practice_from_the_start(open_game, site, friend):
    player = friend()
    player.finish_daily()
    game = open_game("/daily/classic/?again", server=site, player=player)
    expect(game.page.locator(".placed")).to_have_text("0 moves")
    expect(game.page.locator(".run-flags")).to_have_text("Practice")


def test_a_first_visit_straight_to_the_daily_gets_the_player_s_own_date(open_game, sqlite_server):
    # At any hour, one of these is on another date than UTC.
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour >= 11 else "Etc/GMT+12"
    game = open_game("/daily/classic/", timezone_id=zone)
    day = str(datetime.now(ZoneInfo(zone)).date())
    expect(game.page).to_have_url(f"{sqlite_server.url}/daily/classic/?day={day}")
    seed = game.page.evaluate("JSON.parse(document.querySelector('#boot').textContent).session.seed")
    game.play(Bot(seed=seed).careful(1))
    game.expect_save()
    status = game.page.evaluate("fetch('/daily/classic/status/').then((answer) => answer.json())")
    assert (status["day"], status["daysInARow"]) == (day, 1)
