"""A match on the screen, from the chooser to the rematch."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.around import open_panel, played, store
from tests.browser.audits import SIZES, THEMES, axe_faults, layout_faults, resize
from tests.browser.faults import come_online, install, notice, on_server, place_anywhere, stored_keys
from tests.browser.game_page import PHONE, GamePage, visible_part
from tests.browser.matches import SEEDS_FROM_7, careful_game, rival_board, rival_score, store_match
from tests.browser.test_shared_device import add_player, switch_to
from tests.browser.together import game_on, page_of
from tests.support.bot import Bot
from tests.support.friend import BOARD
from tests.support.process import wait_until

SNAIL = "/match/?opponent=snail&edition=classic"


def seeded(device):
    device.add_init_script(SEEDS_FROM_7)
    return GamePage(device.new_page())


def after(commands):
    bot = Bot()
    bot.play(*map(tuple, commands))
    return bot


def resume(friend, device, own, rival):
    player = friend()
    game = game_on(page_of(player, device, store_match(player, own, rival)))
    rival_score(game)
    return game


def test_a_match_is_chosen_played_reloaded_lost_and_played_again(site, new_device):
    game = seeded(new_device(PHONE)).visit(f"{site.url}/play/burst/?seed=1")
    page, alone = game.page, game.board.bounding_box()
    panel = open_panel(game, "Choose a game")
    panel.get_by_role("radio", name="Classic").check()
    panel.get_by_role("link", name="Play an opponent").click()
    page.locator("[data-opponent=fox]").click()
    expect(page).to_have_title("Classic · Match · Block Fit")
    assert (rival_score(game), game.board.bounding_box()["width"]) == (
        0,
        pytest.approx(alone["width"], abs=2),
    )
    expect(page.locator(".message")).to_contain_text(
        "You against Sly Fox, same pieces. Most points in 15 hands"
    )
    own, scores = Bot().careless(), [0]
    for move in own[:3]:
        game.play([move])
        scores.append(rival_score(game))
    assert scores == sorted(set(scores))
    game.expect_save()
    theirs = on_server(game, site)["match"]["rival"]["moves"]
    first_hand = visible_part(after(theirs[:3]).state)
    lead = game.state["score"] - first_hand["score"]
    expect(page.locator("#announcer")).to_contain_text(f"Sly Fox has {first_hand['score']}.")
    game.press("u", "h", "r")
    assert game.controls == ["Back to page", "Classic · Match", "Menu"]
    game.reload()
    game.expect_state(after(own[:3]).state)
    assert (rival_score(game), rival_board(game)) == (first_hand["score"], "".join(first_hand["board"]))
    expect(page.locator(".match-gap")).to_have_text(str(abs(lead) or "="))
    expect(page.locator("[data-extra=standing]")).to_contain_text("14 hands left")

    game.play(own[3:])
    final = after(theirs).state["score"]
    expect(page.locator(".ending-headline")).to_have_text(f"Sly Fox wins by {final - game.state['score']}")
    expect(page.locator(".ending .match-board")).to_have_count(2)
    expect(page.locator(".ending-detail")).to_contain_text("Your first rating")
    assert (rival_score(game), on_server(game, site)["state"]["hints"]) == (final, 0)
    held = stored_keys(game, "held:")
    game.button("Rematch").dblclick()
    expect(page.locator("[data-rival-score]")).to_have_attribute("data-rival-score", "0")
    assert game.state["hand"] != Bot().state["hand"]
    assert (len(stored_keys(game, "held:")), page.url) == (len(held) + 1, f"{site.url}/runs/{game.run}/")


@pytest.mark.wide
def test_a_match_starts_and_ends_with_no_network_and_is_rated_later(new_device, proxy, sqlite_server):
    game = seeded(new_device(PHONE, service_workers="allow")).visit(f"{proxy.url}/play/classic/?seed=1")
    install(game)
    proxy.go_down()
    panel = open_panel(game, "Choose a game")
    panel.get_by_role("link", name="Play an opponent").click()
    game.page.locator("[data-opponent=coach]").click()
    assert rival_score(game) == 0
    own = Bot().careless()
    game.play(own[:4])
    seen = rival_score(game), rival_board(game)
    game.reload()
    assert (rival_score(game), rival_board(game)) == seen
    game.play(own[4:])
    expect(game.page.locator(".ending-headline")).to_contain_text("Robot Coach wins by")
    expect(game.page.locator(".ending")).to_contain_text("out of room")
    expect(game.page.locator(".ending")).not_to_contain_text("rating")
    proxy.mend()
    come_online(game)
    expect(game.page.locator(".ending-detail")).to_contain_text("Your first rating")
    assert after(on_server(game, sqlite_server)["match"]["rival"]["moves"]).state["score"] == rival_score(
        game
    )


@pytest.mark.wide
@pytest.mark.parametrize("is_offline", [False, True])
def test_a_finished_game_becomes_the_rival(open_game, proxy, is_offline):
    game, earlier = open_game(server=proxy, size=PHONE, service_workers="allow"), played(to_the_end=True)
    install(game)
    if is_offline:
        proxy.go_down()
    game.play(earlier.commands)
    game.expect_save("local" if is_offline else "saved")
    game.button("More").click()
    game.page.get_by_role("link", name="Play against it").click()
    expect(game.page.locator(".message")).to_contain_text("You against your earlier game")
    game.play(earlier.commands)
    expect(game.page.locator(".ending-headline")).to_have_text("It’s a tie!")
    game.button("Rematch").click()
    game.expect_state(Bot().state)
    assert rival_score(game) == 0


@pytest.mark.wide
def test_history_offers_a_finished_game_as_the_rival(friend, new_device):
    player = friend()
    store(player, played(to_the_end=True))
    page = page_of(player, new_device(PHONE), "/runs/")
    page.get_by_role("link", name="Play against it").click()
    expect(page.locator("[data-extra=rival] dt")).to_have_text("Your earlier game")


@pytest.mark.wide
def test_a_stuck_rival_is_announced_and_a_win_offers_the_next_opponent(friend, new_device):
    rival, own = played(to_the_end=True), careful_game()
    start = len(rival.commands) // 3 * 3 - 1
    game = resume(friend, new_device(PHONE), after(own.commands[:start]), rival)
    page = game.page
    expect(page.locator("[data-stopped]")).to_have_count(0)
    game.play(own.commands[start : start + 4])
    expect(page.locator("[data-extra=rival]")).to_have_attribute("data-stopped", "")
    expect(page.locator(".message")).to_contain_text("Your rival is out of room.")
    game.play(own.commands[start + 4 : -1])
    expect(page.locator("[data-extra=standing]")).to_contain_text("Last hand")
    game.play(own.commands[-1:])
    expect(page.locator("#announcer")).to_contain_text(
        f"You win by {own.state['score'] - rival.state['score']}!"
    )
    expect(page.locator("#announcer")).not_to_contain_text(re.compile("fits|New hand"))
    expect(page.locator(".tray")).to_be_hidden()
    game.button("More").click()
    page.get_by_role("slider").press("Home")
    expect(page.locator(".match-hands figcaption")).to_contain_text("Hand 1.")
    game.press("Escape")
    name = page.locator(".next-opponent").inner_text().removeprefix("Next: ")
    page.locator(".next-opponent").click()
    expect(page.locator("[data-extra=rival] dt")).to_have_text(name)
    assert name != "Sideways Crab"


@pytest.mark.wide
def test_the_player_is_told_before_a_match_is_given_up_and_back_makes_no_other(site, new_device):
    game = seeded(new_device(PHONE))
    page = game.page
    page.goto(f"{site.url}/opponents/")
    runs = []
    snail = page.locator("[data-opponent=snail]")
    for choose in (snail.dblclick, lambda: snail.press("Enter")):
        choose()
        rival_score(game)
        runs.append(game.run)
        page.go_back()
    assert runs[0] == runs[1]
    rival_score(game.visit(site.url + SNAIL))
    place_anywhere(game)
    game.expect_save()
    game.press("n")
    expect(page.get_by_role("dialog", name="Leave this match?")).to_contain_text("counts as lost")
    game.button("New game").click()
    expect(page.locator("[data-extra]")).to_have_count(0)
    expect(game.button("Hint")).to_be_enabled()
    game.visit(site.url + SNAIL)
    expect(notice(game)).to_contain_text("your unfinished match counts as lost")
    notice(game).get_by_role("link", name="Finish it").click()
    expect(game.board).to_have_attribute("data-run", runs[0])


@pytest.mark.wide
@pytest.mark.motion
def test_two_tabs_show_one_rival_and_another_player_sees_none(site, new_device):
    game = seeded(new_device(PHONE)).visit(site.url + SNAIL)
    own = Bot()
    game.play(own.careful(1))
    game.expect_save()
    other = game.another_tab()
    other.play(own.careful(5))
    game.expect_state(own.state)
    for tab in (game, other):
        expect(tab.page.locator(".rival-score")).to_have_text(str(rival_score(other)))
    assert rival_board(game) == rival_board(other)
    seen = rival_score(other)
    other.page.close()
    add_player(game.page, site.url, "Fox")
    assert rival_score(game.visit(site.url + SNAIL)) == 0
    expect(notice(game)).to_be_hidden()
    switch_to(game, "Owl")
    game.expect_state(own.state)
    assert rival_score(game) == seen


@pytest.mark.wide
@pytest.mark.parametrize(("query", "cause"), [("opponent=yeti", "an opponent"), ("edition=chess", "a game")])
def test_a_faulty_address_names_the_cause(site, new_device, query, cause):
    page = new_device(PHONE).new_page()
    page.goto(f"{site.url}/match/?{query}")
    expect(page.get_by_role("main")).to_contain_text(f"names {cause} that this site does not have")


@pytest.mark.wide
def test_the_rival_is_in_view_at_every_size_and_takes_nothing_from_the_board(friend, new_device, open_game):
    game = resume(friend, new_device(PHONE), careful_game(14, edition="burst"), careful_game(edition="burst"))
    assert axe_faults(game.page, THEMES) + layout_faults(game.page) == []
    game.reload()
    alone = open_game("/play/burst/?seed=7")
    for size in [*SIZES, (568, 320), (1080, 600)]:
        for page in (game.page, alone.page):
            resize(page, size)
        assert game.board.bounding_box() == pytest.approx(alone.board.bounding_box(), abs=1), size
        for part in (".match-board", ".match-face", ".rival-score", ".match-gap", "[data-extra=standing] dd"):
            expect(game.page.locator(f".stats {part}")).to_be_in_viewport(ratio=0.99)


@pytest.mark.wide
def test_a_daily_points_to_an_opponent_only_while_nobody_else_is_ranked(site, friend, new_device):
    site.next_day()
    player, other = friend(), friend()
    player.finish_daily()
    page = page_of(player, new_device(PHONE), BOARD)
    pointer = page.get_by_role("link", name="Play an opponent")
    expect(pointer).to_have_attribute("href", "/opponents/?edition=classic")
    other.finish_daily()
    other.post(BOARD)
    page.reload()
    expect(pointer).to_have_count(0)


@pytest.mark.wide
def test_a_late_rating_moves_nothing_on_the_ending(friend, new_device):
    player, device, held = friend(), new_device(PHONE), []
    device.route("**/rating/", lambda route: held.append(route))
    page = page_of(player, device, store_match(player, careful_game(), played(to_the_end=True)))
    expect(page.locator(".ending .match-pair").first).to_be_visible()
    GamePage(page).expect_save()
    place = page.locator(".ending-headline").bounding_box()
    wait_until(lambda: page.title() and held, "the request for the rating")
    held[0].continue_()
    expect(page.locator(".ending-detail")).to_contain_text("Your first rating")
    assert page.locator(".ending-headline").bounding_box() == place
