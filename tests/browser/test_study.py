"""The study board and the puzzle editor."""

import json
import re
import uuid

import pytest
from playwright.sync_api import expect

from tests.browser.around import played, store
from tests.browser.audits import axe_faults, layout_faults
from tests.browser.faults import install
from tests.browser.fingers import Fingers
from tests.browser.game_page import PHONE, GamePage
from tests.browser.matches import careful_game, store_match
from tests.browser.together import page_of
from tests.support.friend import DAILY
from tests.support.groups import make_group
from tests.support.process import wait_until


def address(*rows, pieces="", edition="classic", size=10, more=""):
    board = "/".join(row.ljust(size, ".") for row in [*rows, *[""] * (size - len(rows))])
    return f"/study/?edition={edition}&board={board}{more}&pieces={pieces}"


def address_of(state):
    rows = [re.sub("[^.]", "x", row) for row in state["board"]]
    return address(*rows, pieces=",".join(filter(None, state["hand"])))


def plan_on(page):
    return json.loads(page.locator("[data-plan]").get_attribute("data-plan"))


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def middle(page, row, col):
    box = page.locator(f'.square[data-row="{row}"][data-col="{col}"]').bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def test_a_finger_paints_a_position_and_its_address_follows(friend, new_device):
    player = friend()
    page = page_of(player, new_device(PHONE, touch=True), "/study/")
    fingers = Fingers(GamePage(page))
    fingers.swipe(middle(page, 0, 0), middle(page, 0, 6), steps=2)
    fingers.up()
    for _ in range(3):
        page.locator("[data-choice=dot]").tap()
    assert sorted(each[1:] for each in plan_on(page)) == [[0, 7], [0, 8], [0, 9]]
    painted = player.url + address("xxxxxxx", pieces="dot,dot,dot")
    assert page.url == painted
    expect(page.locator(".study-tabs button")).to_have_count(3)
    for part in (".stage", ".study-why"):
        expect(page.locator(part)).to_be_in_viewport(ratio=1)
    button(page, "Play this plan").tap()
    expect(page).to_have_url(player.url + address(more="&score=13"))
    page.reload()
    page.go_back()
    expect(page).to_have_url(painted)
    expect(page.locator("[data-filled]")).to_have_count(7)
    assert len(plan_on(page)) == 3


@pytest.mark.wide
def test_keys_do_it_all_and_a_full_line_is_explained(friend, new_device):
    page = page_of(friend(), new_device(), "/study/?edition=boxes")
    page.locator(".board").focus()
    for key in ("Space", "Shift+End"):
        page.keyboard.press(key)
    expect(page.get_by_role("alert")).to_contain_text("Full already: row 1.")
    for key in ("Space", "Tab", "Enter", "ArrowRight", "ArrowLeft", "Enter", "Escape"):
        page.keyboard.press(key)
    assert plan_on(page) == [[0, 0, 8]]
    expect(page.locator("[data-spoken]")).to_contain_text("single square at row 1, column 9")
    page.keyboard.press("Control+z")
    expect(page.locator("[data-plan]")).to_have_count(0)


@pytest.mark.wide
def test_a_faulty_address_names_its_cause_and_a_lost_hand_has_no_plan(friend, new_device):
    rows = ["x." * 5, ".x" * 5] * 5
    page = page_of(friend(), new_device(PHONE), address(*rows, pieces="square2,<b>"))
    expect(page.get_by_role("alert")).to_contain_text(re.compile("no piece “.<b>?.”"))
    expect(page.locator("[data-filled]")).to_have_count(50)
    assert axe_faults(page) == []
    button(page, "Go on with this board").click()
    assert plan_on(page) is None


@pytest.mark.wide
def test_a_review_opens_its_move_and_back_returns_there(friend, new_device):
    player = friend()
    run = store(player, played(6, to_the_end=True, edition="burst"))
    page = page_of(player, new_device(), f"/runs/{run}/review/#move-5")
    expect(page.locator(".replay-place")).to_contain_text("4 of")
    filled = page.locator(".replay-board > .stage [data-filled]").count()
    page.get_by_role("link", name="Study this position").click()
    assert len(plan_on(page)) == 2
    expect(page.locator("[data-filled]")).to_have_count(filled)
    assert "edition=burst&board=" in page.url
    page.go_back()
    expect(page.locator(".replay-place")).to_contain_text("4 of")


@pytest.mark.wide
def test_a_daily_game_on_another_device_is_helped_only_once_the_player_agrees(friend, new_device):
    player = friend()
    bot = player.sit(DAILY)
    player.play(bot.careful(4))
    page = page_of(player, new_device(PHONE), address_of(bot.state))
    expect(page.get_by_role("alert")).to_contain_text("This position is from your daily game.")
    expect(page.locator("[data-plan], .outlines, [data-preview]")).to_have_count(0)
    assert player.http.get("/study/under-way/").json()["sessions"]
    button(page, "Study as a hint").click()
    assert len(plan_on(page)) == 2
    wait_until(lambda: player.boot(f"/runs/{player.run}/")["session"]["live"]["hints"] == 1)


@pytest.mark.wide
def test_a_match_on_this_device_is_known_with_no_network(open_game, proxy, connect, sqlite_server):
    player, run = connect(sqlite_server), str(uuid.uuid4())
    match = {"hands": 2, "rival": {"kind": "self", "moves": [[0, 0, 0]]}}
    player.send({"type": "open", "run": run, "edition": "classic", "seed": 7, "match": match})
    game = open_game(f"/runs/{run}/", server=proxy, player=player, service_workers="allow")
    install(game)
    here = address_of(game.state)
    proxy.go_down()
    page = game.page
    page.goto(proxy.url + here)
    expect(page.get_by_role("alert")).to_contain_text("This position is from your match.")
    button(page, "Study as a hint").click()
    assert len(plan_on(page)) == 3
    page.reload()
    assert len(plan_on(page)) == 3


@pytest.mark.wide
def test_any_address_is_answered_and_its_puzzle_played_with_no_network(open_game, proxy):
    game = open_game(server=proxy, service_workers="allow")
    install(game)
    proxy.go_down()
    page = game.page
    page.goto(proxy.url + address("xxxxxxx", edition="burst", size=8, pieces="dot").replace("/?", "?"))
    assert len(plan_on(page)) == 1
    page.get_by_label("Make it a puzzle").select_option("sweep")
    page.get_by_role("link", name="Play it").click()
    expect(page.locator("[data-board] [data-filled]")).to_have_count(7)


@pytest.mark.wide
def test_a_leader_makes_a_puzzle_and_sets_it_with_one_tap(site, friend, new_device):
    group = make_group(site, friend, size=2)
    page = page_of(group.leader, new_device(PHONE), address("xxxxxxxx", "x", pieces="dot,dot"))
    page.get_by_label("Make it a puzzle").select_option("sweep")
    expect(page.get_by_role("heading", name="It cannot be solved")).to_be_visible()
    page.get_by_label("Make it a puzzle").select_option("collect")
    page.mouse.click(*middle(page, 0, 2))
    expect(page.locator("[data-verdict=solvable]")).to_contain_text("It can be solved in 2 moves.")
    assert axe_faults(page) + layout_faults(page) == []
    button(page, "Set for The Parks").click()
    page.wait_for_url("**/sets/1/")
    setup = group.members[1].boot(f"{group.path}sets/1/1/")["session"]["setup"]
    assert (setup["pieces"], setup["goal"]) == (["dot", "dot"], {"kind": "collect", "squares": [[0, 2]]})


@pytest.mark.wide
@pytest.mark.parametrize("is_in_time", [True, False])
def test_a_study_with_no_network_is_help_only_if_the_match_had_not_ended(
    open_game, proxy, connect, sqlite_server, is_in_time
):
    player, moves = connect(sqlite_server), careful_game().commands
    path = store_match(player, careful_game(6), careful_game())
    game = open_game(path, server=proxy, player=player, service_workers="allow")
    install(game)
    here, page = address_of(game.state), game.page
    proxy.go_down()
    page.goto(proxy.url + here)
    if not is_in_time:
        player.play(moves[6:])
    button(page, "Study as a hint").click()
    plan_on(page)
    if is_in_time:
        player.play(moves[6:])
    proxy.mend()
    page.goto(proxy.url + path)
    page.wait_for_function("() => !Object.keys(localStorage).some((key) => key.includes('move:'))")
    GamePage(page).expect_save()
    state = player.open(player.run)["state"]
    assert (state["over"], state["hints"]) == (True, int(is_in_time))
    page.goto(f"{proxy.url}{path}review/")
    expect(page.locator(".timeline")).to_be_visible()


@pytest.mark.wide
def test_a_review_of_zen_is_studied_in_zen_and_another_mode_gets_other_advice(friend, new_device):
    player = friend()
    run = store(player, played(6, to_the_end=True, edition="burst", mode="zen"))
    page = page_of(player, new_device(PHONE), f"/runs/{run}/review/#move-4")
    page.get_by_role("link", name="Study this position").click()
    calm = plan_on(page)
    expect(page.get_by_label("Mode")).to_have_value("zen")
    expect(page.locator(".study-tabs")).not_to_contain_text(re.compile("point|Combo"))
    page.get_by_label("Mode").select_option("standard")
    expect(page.locator(".study-tabs")).to_contain_text("point")
    assert plan_on(page) != calm
