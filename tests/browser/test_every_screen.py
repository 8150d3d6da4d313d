"""Every screen passes the audits. Add a new page to PAGES, and a new state of the game to STATES."""

from itertools import cycle

import pytest
from playwright.sync_api import expect

from tests.browser.around import PANELS, cut_off, figures, open_panel, played, store
from tests.browser.audits import SIZES, THEMES, axe_faults, layout_faults, resize
from tests.browser.game_page import PHONE
from tests.browser.painting import LEAVE_UNPAINTED
from tests.browser.together import page_of
from tests.browser.tour import become_owner
from tests.server.forms import submit
from tests.support.client import Client
from tests.support.friend import BOARD
from tests.support.puzzles import PUZZLES, address_of, code_of, keep_own, numbered_setup, play_at, solution_of
from tests.support.rated_matches import play_match
from tests.support.width import by_width, sampled

# For a player with a long history. {run} stands for a run of theirs that has ended.
PAGES = [
    *PANELS.values(),
    "/runs/?page=2",
    "/statistics/?edition=streak",
    "/data/",
    "/recover/",
    "/no-such-page/",
    "/adventure/",
    "/puzzles/",
    "/puzzles/shared/damaged/",
    "/runs/{run}/",
    "/runs/{run}/review/",
    "/players/",
    "/your-links/",
    "/adventure/padlock/",
    "/study/?edition=boxes",
    "/study/?edition=burst&combo=2&pieces=dot,dot",
    "/opponents/",
]
# {player} stands for the address of some player's page there.
OWNER_PAGES = [
    "/owner/",
    "/owner/players/",
    "{player}",
    "{player}delete/",
    "/owner/words/",
    "/owner/record/",
    "/owner/backups/",
    "/owner/backups/folder/",
    "/owner/invitations/",
]


def holding_a_piece(game):
    game.press("f")


def paused(game):
    game.press("p")


def asking_to_restart(game):
    game.press("r")
    game.page.get_by_role("dialog").wait_for()


def in_the_menu(game):
    game.open_menu()
    game.page.get_by_role("dialog").wait_for()


def with_a_hint(game):
    game.press("h")
    game.button("Place").wait_for()


def at_an_ending(game):
    bot = played(10, "undo", mode="zen", edition="grand")
    game.player.play(bot.careless())
    game.page.locator(".ending-coach p").wait_for()


def past_the_best(game):
    earlier, bot = played(12, seed=3), played(10, "undo")
    store(game.player, earlier)
    game.reload()
    while bot.state["score"] <= earlier.state["score"]:
        game.play(bot.careful(1))
    expect(game.page.locator(".message")).to_contain_text("New best!")


def with_everything_at_its_longest(game):
    cut_off(game)
    game.press("y")
    game.expect_save("local")
    # No bot scores this much in a test's time. The copies keep the page from drawing the real ones again.
    game.page.evaluate(
        """() => {
          const texts = { ".score": "128,450", "[data-stat=best] dd": "128,450" };
          document.querySelector(".score").style.setProperty("--digits", 7);
          for (const [selector, textContent] of Object.entries(texts)) {
            const real = document.querySelector(selector);
            real.replaceWith(Object.assign(real.cloneNode(), { textContent }));
          }
        }"""
    )


STATES = [
    (holding_a_piece, {"mode": "zen"}),
    (paused, {"edition": "grand", "mode": "hunt"}),
    (asking_to_restart, {}),
    (in_the_menu, {}),
    (past_the_best, {}),
    (at_an_ending, {"mode": "zen", "edition": "grand"}),
    (with_a_hint, {"edition": "streak"}),
    (with_everything_at_its_longest, {"edition": "streak"}),
    (with_everything_at_its_longest, {"edition": "grand", "mode": "hunt"}),
]


@pytest.fixture(scope="module")
def veteran(sqlite_server):
    with Client(sqlite_server.url) as player:
        for seed in range(21):
            store(player, played(2, *["undo"][: seed % 2], edition="grand", mode="hunt", seed=seed))
        for puzzle, first in zip(PUZZLES, ([], ["hint"]), strict=False):
            play_at(player, address_of(puzzle), [*first, *solution_of(puzzle)])
        for number in range(5):
            keep_own(player, code_of(numbered_setup(number)))
        for deal, outcome in enumerate(("won", "lost")):
            play_match(player, deal, outcome)
        store(player, played(20, "hint", to_the_end=True), ms=45_296_000)
        for kind in ("watch", "challenge"):
            submit(player, f"/runs/{player.run}/share/", action=f"make {kind}").raise_for_status()
        yield player


def test_the_audits_find_faults_though_the_page_is_not_painted(new_device):
    page = new_device().new_page()
    page.set_content("""<!doctype html><button>Small</button>
      <p style="position: absolute; top: 0; left: 0; margin: 0; padding: 1em 0; width: 400px">Over</p>
      <p style="margin-top: 6em; color: #eee">Faint</p>""")
    expect(page.locator("html")).to_have_css("opacity", "0")
    assert any("color-contrast" in fault and "Faint" in fault for fault in axe_faults(page))
    found = layout_faults(page)
    assert '(320, 568), text at 100%: button "Small" is under 44 px' in found
    assert '(320, 568), text at 100%: a tap on button "Small" hits p "Over"' in found
    sideways = {size: f"{size}, text at 100%: the page scrolls sideways" in found for size in SIZES}
    assert sideways == {size: size[0] < 400 for size in SIZES}


@sampled("path", PAGES, 13)
def test_a_page_is_accessible_in_every_theme_and_holds_at_every_size(veteran, new_device, path):
    page = page_of(veteran, new_device(PHONE), path.format(run=veteran.run))
    page.locator("details").evaluate_all("all => all.forEach((details) => { details.open = true })")
    assert axe_faults(page) + layout_faults(page) == []


@sampled("path", OWNER_PAGES)
def test_a_page_of_the_owner_is_accessible_and_holds_at_every_size(veteran, sqlite_server, new_device, path):
    page = new_device(PHONE).new_page()
    become_owner(sqlite_server, page)
    page.goto(f"{sqlite_server.url}/owner/players/")
    player = page.locator(".link-rows a").first.get_attribute("href")
    assert page.goto(sqlite_server.url + path.format(player=player)).ok
    page.locator("details").evaluate_all("all => all.forEach((details) => { details.open = true })")
    assert axe_faults(page) + layout_faults(page) == []


@pytest.mark.wide
@pytest.mark.parametrize("tab", ["day", "week", "calendar", "others"])
def test_each_tab_of_the_daily_is_accessible_and_holds_at_every_size(friend, new_device, tab):
    player = friend("W" * 24)
    player.finish_daily()
    player.post(BOARD)
    page = page_of(player, new_device(PHONE), BOARD)
    page.locator(f".daily-tabs [value={tab}]").check()
    expect(page.locator("[data-tab]:visible")).to_have_attribute("data-tab", tab)
    assert axe_faults(page) + layout_faults(page) == []


@sampled(("arrange", "run"), STATES, 5)
def test_the_game_is_accessible_in_every_theme_and_holds_at_every_size(resume_game, arrange, run):
    game = resume_game(played(10, "undo", **run), size=PHONE)
    arrange(game)
    assert axe_faults(game.page) + layout_faults(game.page) == []


def test_a_first_visit_is_accessible_in_every_theme_and_holds_at_every_size(open_game):
    page = open_game(size=PHONE).page
    assert axe_faults(page, THEMES) + layout_faults(page) == []
    expect(page.locator(".first-drag .finger")).to_be_visible()


@pytest.mark.wide
def test_a_notice_is_in_view_covers_nothing_and_moves_neither_board_nor_tray(open_game):
    game = open_game(size=PHONE)
    page, notice = game.page, game.page.locator(".notice")

    def boxes():
        found = []
        for size in SIZES:
            resize(page, size)
            found.append([game.board.bounding_box(), game.slot(0).bounding_box()])
        return found

    without = boxes()
    page.goto(f"{page.url}#afresh")
    game.reload()
    expect(notice).to_be_visible()
    assert boxes() == without
    for size in SIZES:
        resize(page, size)
        expect(notice).to_be_in_viewport(ratio=0.99)
    game.press("f")
    assert axe_faults(page) + layout_faults(page, may_scroll=True) == []


@pytest.mark.wide
def test_a_toast_covers_nothing_in_the_game_or_in_a_panel(open_game):
    game = open_game(size=PHONE)
    page = game.page
    page.evaluate(
        """async () => {
          const main = document.querySelector("[type=module]").src;
          window.toasts = await import(new URL("../lib/toast.js", main));
        }"""
    )
    show = "() => { toasts.beginWait(600_000, () => {}) }"
    tools = page.locator(".tools").bounding_box()
    page.evaluate(show)
    expect(page.locator(".game > .toast")).to_contain_text("Waiting")
    assert page.locator(".tools").bounding_box() == tools
    assert layout_faults(page) == []
    resize(page, PHONE)
    panel = open_panel(game, "How to play")
    page.evaluate(show)
    expect(panel.locator(".toast")).to_contain_text("Waiting")
    body, toast = (panel.locator(part).bounding_box() for part in (".panel-body", ".toast"))
    assert body["y"] + body["height"] <= toast["y"] <= PHONE[1] - toast["height"]


@pytest.mark.wide
def test_each_panel_over_the_game_is_accessible_and_holds_at_every_size(veteran, open_game):
    game, faults = open_game("/", player=veteran), []
    # As pages their contents meet every theme, so here the themes take turns.
    for title, theme in zip(by_width(["Settings"], PANELS), cycle(THEMES)):
        open_panel(game, title)
        found = axe_faults(game.page, [theme]) + layout_faults(game.page)
        faults += [f"{title}, {fault}" for fault in found]
        game.press("Escape")
    assert faults == []


def test_nothing_shifts_from_the_first_paint_until_an_ending_and_the_board_and_tray_stay_in_view(resume_game):
    bot = played(to_the_end=True, edition="streak")
    bot.play(*["undo"] * 3)
    game = resume_game(bot, painted=True)  # What is transparent never counts as shifting.
    shifts = """() => new Promise((done) => requestAnimationFrame(() => {
      const observer = new PerformanceObserver(() => {});
      observer.observe({ type: "layout-shift", buffered: true });
      done(observer.takeRecords().reduce((sum, shift) => sum + shift.value, 0));
    }))"""
    assert game.page.evaluate(shifts) < 0.001
    game.page.evaluate(LEAVE_UNPAINTED)

    def boxes():
        return game.page.locator("[data-board], [data-slot], .stats, .controls, .status").evaluate_all(
            "all => all.map((part) => part.getBoundingClientRect().toJSON())"
        )

    for width, height in SIZES:
        resize(game.page, (width, height))
        first = boxes()
        assert all(
            box["top"] >= 0 <= box["left"] and box["bottom"] <= height and box["right"] <= width
            for box in first
        )
        # An ending makes room for itself, and an undo puts everything back.
        for keys in ("f", "p", "pyy", "yuuu"):
            game.press(*keys)
            assert boxes() == first, f"at {width} by {height}, after {keys}"
            assert list(figures(game)) == ["Score", "Best"]
