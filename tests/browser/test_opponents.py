"""The opponents with no network."""

import pytest
from playwright.sync_api import expect

from tests.browser.faults import install, player_of
from tests.support.matches import match_opening, tidy_moves
from tests.support.opponents import ASK_IN_PAGE, games_in_node

_PLAY_MATCH = """async ([edition, { seed, match }, moves]) => {
  const files = document.querySelector("script[type=module]").src;
  const load = (name) => import(new URL(`../${name}`, files));
  const [{ Client }, { newMatch }, { storage }] = await Promise.all(
    ["sync/client.js", "sync/matches.js", "lib/site.js"].map(load));
  window.playMatch = () => {
    const client = new Client(storage, {}, newMatch(edition, { seed, ...match }), {});
    for (const move of moves) client.play("place", move);
  };
}"""


@pytest.mark.wide
def test_offline_the_list_keeps_its_marks_and_opponents_play_as_they_do_in_node(installable):
    game, proxy = installable
    page = game.visit(proxy.url).page
    install(game)
    with player_of(game, proxy.server) as player:
        player.send(match_opening(7, 15, opponent="duck"))
        player.play(tidy_moves(7, 45))
    page.goto(f"{proxy.url}/opponents/?edition=classic")
    page.wait_for_function("() => Object.keys(localStorage).some((key) => key.endsWith('opponents:classic'))")
    suggested = page.locator("[data-suggested]").get_attribute("data-opponent")

    questions, games = games_in_node(["classic"], ["snail", "coach"])
    page.evaluate(_PLAY_MATCH, [questions[0], match_opening(7, 15, opponent="owl"), tidy_moves(7, 45)])

    proxy.go_down()
    page.evaluate("playMatch()")
    page.reload()
    expect(page.locator("[data-is-kept] [data-beaten] b")).to_have_text(["Dizzy Duck", "Night Owl"])
    expect(page.locator("[data-suggested]")).to_have_attribute("data-opponent", suggested)
    page.get_by_role("link", name="Burst").click()
    expect(page.locator("[data-opponents=burst] [data-opponent]").first).to_be_visible()
    expect(page.locator("[data-beaten]")).to_have_count(0)

    assert page.evaluate(ASK_IN_PAGE, questions) == games
