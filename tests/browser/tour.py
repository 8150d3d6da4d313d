"""Leads one tab through the screens, in any language: it finds nothing by its words.

Each part takes a `ClockedServer` and a page, and yields a name whenever a screen is on show.
"""

from contextlib import ExitStack

from tests.browser.around import PANELS, played, store
from tests.browser.game_page import GamePage
from tests.browser.matches import careful_game, store_match
from tests.browser.situations import before_a_clear
from tests.browser.stages import a_try, first_of_world, store_stage
from tests.support.bot import Bot
from tests.support.class_rooms import class_room, play_room
from tests.support.friend import BOARD, Friend
from tests.support.groups import Group
from tests.support.owner import owner_link
from tests.support.puzzles import PUZZLES, address_of, code_of, keep_own, numbered_setup, play_at, solution_of
from tests.support.way_out import lost_needlessly

# None has a Latin letter, which would pass for text that escaped translation.
NAMES = ["Квадратик Угловой Второй", "مكعب صغير!", "ブロック猫"]


def visit(page, player, path, ready="main"):
    name, _, value = player.cookie.partition("=")
    if value not in [cookie["value"] for cookie in page.context.cookies()]:
        # A page saves its game as it closes, so it must go before its storage does.
        page.goto("about:blank")
        wipe = {"origin": player.url, "storageTypes": "local_storage"}
        page.context.new_cdp_session(page).send("Storage.clearDataForOrigin", wipe)
        page.context.add_cookies([{"name": name, "value": value, "url": player.url}])
    page.goto(player.url + path)
    wait_for(page, ready)
    return GamePage(page)


def wait_for(page, selector):
    page.locator(selector).locator("visible=true").first.wait_for()


def become_owner(site, page):
    page.goto(site.url + owner_link(site))
    page.locator("main .primary").click()
    wait_for(page, "#activity")


def pages(site, page):
    with Friend(site, NAMES[0]) as player:
        store(player, played(2, "undo", edition="grand", mode="hunt"))
        store(player, played(12, "hint", to_the_end=True), ms=179_000)
        keep_own(player, code_of(numbered_setup(1)))
        for path in (
            *PANELS.values(),
            "/data/",
            "/recover/",
            "/together/",
            "/players/",
            "/opponents/",
            "/adventure/",
            "/puzzles/",
            "/study/",
            "/no-such-page/",
        ):
            visit(page, player, path)
            page.locator("details").evaluate_all("all => all.forEach((details) => { details.open = true })")
            yield path.strip("/")


def game(site, page):
    with Friend(site) as player:
        tab = visit(page, player, "/play/classic/?seed=7", ".first-drag .finger")
        yield "first visit"
        bot, clearing = before_a_clear("streak")
        visit(page, player, f"/runs/{store(player, bot)}/", "[data-filled]")
        tab.key(*clearing)
        tab.wait_for_words()
        yield "clear"
        tab.press("h")
        wait_for(page, "[data-hint]")
        yield "hint"
        tab.press("r")
        wait_for(page, "#question")
        yield "question"
        tab.press("Escape")
        tab.open_menu()
        yield "menu"
        page.locator(".menu [href*='/help/']").click()
        wait_for(page, ".panel details")
        yield "panel"
        visit(
            page, player, f"/runs/{store(player, played(6, 'undo', edition='grand', mode='hunt'))}/", ".piece"
        )
        tab.press("p")
        yield "paused"
        visit(page, player, f"/runs/{store(player, played(6, mode='zen'))}/", ".piece")
        yield "zen"


def ending(site, page):
    bot, last, _, _ = lost_needlessly()
    with Friend(site) as player:
        run = store(player, bot)
        visit(page, player, f"/runs/{run}/review/", "[data-proceed]")
        yield "review too soon"
        tab = visit(page, player, f"/runs/{run}/", ".piece")
        tab.key(*last)
        wait_for(page, ".way-out")
        yield "ending"
        tab.expect_save()
        visit(page, player, f"/runs/{run}/review/", ".marks button")
        page.locator(".marks button").first.click()
        yield "review"
        page.locator("[data-compare]").click()
        yield "better moves"


def matches(site, page):
    with Friend(site) as player:
        visit(page, player, "/match/?opponent=hedgehog", "[data-rival-score]")
        yield "match"
        visit(page, player, store_match(player, careful_game(), played(to_the_end=True)), ".next-opponent")
        yield "match ending"


def puzzles(site, page):
    long = next(puzzle for puzzle in PUZZLES if len(puzzle["solution"]) > 3)
    with Friend(site) as player:
        tab = visit(page, player, address_of(long), ".goal h2")
        yield "puzzle"
        tab.press("h")
        wait_for(page, "[data-hint]")
        yield "puzzle hint"
        tab.play(solution_of(long), by="key")
        wait_for(page, ".result")
        yield "puzzle solved"
        visit(page, player, "/puzzles/shared/damaged/", "h1")
        yield "damaged link"


def stages(site, page):
    stage = first_of_world(6)
    seed, moves = a_try(stage, "solved")
    with Friend(site) as player:
        visit(page, player, f"/adventure/{stage.id}/", ".stage-gems")
        yield "stage"
        run = store_stage(player, stage, *a_try(stage, "failed"))
        visit(page, player, run, ".stage-haul")
        yield "stage lost"
        visit(page, player, f"{run}review/", ".verdict h2")
        yield "stage review"
        visit(page, player, store_stage(player, stage, seed, moves), ".stage-result")
        yield "stage won"
        visit(page, player, player.share("watch"), ".replay [data-filled]")
        yield "watching a stage"


def sharing(site, page):
    with Friend(site, NAMES[1]) as owner, Friend(site, NAMES[2]) as other:
        visit(page, owner, "/daily/classic/", ".next-medal")
        yield "daily game"
        for player in (owner, other):
            player.finish_daily()
            player.post(BOARD)
        visit(page, owner, "/daily/classic/", ".ending-primary a")
        page.locator(".daily-facts").wait_for(state="attached")
        yield "daily ending"
        visit(page, owner, BOARD, ".ranking")
        yield "daily ranking"
        for tab in page.locator(".daily-tabs input:not(:checked):visible").evaluate_all(
            "all => all.map(({ value }) => value)"
        ):
            page.locator(f".daily-tabs [value={tab}]").evaluate("tab => { tab.checked = true }")
            yield f"daily {tab}"
        owner.open()
        owner.play(Bot().careful(20))
        watch, challenge = owner.share("watch"), owner.share("challenge")
        visit(page, owner, f"/runs/{owner.run}/share/", "[data-copy]")
        yield "share"
        visit(page, owner, "/your-links/")
        yield "your links"
        visit(page, other, watch, ".replay [data-filled]")
        yield "watching"
        visit(page, other, challenge, "[data-rival-score]")
        yield "challenge"
        other.play(other.sit(challenge).careless())
        wait_for(page, ".ending-primary button")
        yield "challenge ending"


def rooms(site, page):
    with ExitStack() as stack:
        host, *racers = (stack.enter_context(Friend(site, name)) for name in (NAMES[2], *NAMES))
        visit(page, host, "/races/new/", ".new-room")
        yield "new room"
        visit(page, host, "/join/", "#code")
        yield "join"
        room = host.post("/races/", edition="classic", hosted="on", rounds=2).headers["location"]
        for racer in racers:
            racer.post(room, action="join")
        visit(page, racers[0], room, ".own-name")
        yield "lobby"
        visit(page, host, room, ".roster button")
        yield "host"
        visit(page, host, f"{room}screen/", ".wall li")
        yield "room screen"
        host.post(room, action="start")
        site.skip(seconds=5)
        for count, racer in enumerate(racers):
            racer.play(racer.sit(room).careful(3 + count))
        visit(page, racers[0], room, ".rivals .name")
        yield "racing"
        site.skip(hours=1)
        visit(page, host, room, ".totals")
        yield "between rounds"
        host.post(room, action="start")
        site.skip(hours=1)
        visit(page, racers[1], room, ".totals")
        yield "race results"
        visit(page, host, f"{room}screen/", ".podium")
        yield "podium"


def rosters(site, page):
    with Friend(site) as leader, Friend(site) as member:
        visit(page, leader, "/groups/?kind=class")
        yield "new class"
        group = Group(site, leader, NAMES[0], title=NAMES[1])
        visit(page, member, group.invitation)
        yield "group invitation"
        group.add(member, NAMES[2])
        for path in ("settings/", "settings/2/"):
            visit(page, leader, group.path + path)
            yield f"group {path}".replace("/", " ").strip()
        page.locator("[data-asks=ask-remove]").click()
        wait_for(page, "dialog")
        yield "removing a member"


def friends(site, page):
    with Friend(site) as player, Friend(site) as other:
        group = Group(site, player, NAMES[0], NAMES[2])
        group.add(other, NAMES[1])
        for each in (player, other):
            each.finish_daily()
        other.post(f"{group.path}challenges/", member=1)
        visit(page, player, "/together/", ".waiting")
        yield "friends"
        visit(page, player, f"{group.path}members/2/", ".member-record")
        yield "member"
        page.locator(".member-days a").click()
        wait_for(page, ".replay [data-filled]")
        yield "member replay"
        ((day,),) = site.sql("SELECT MAX(day) FROM game_dailyresult")
        for name, path in (("group", ""), ("seasons", "seasons/"), ("season", f"seasons/{str(day)[:7]}/")):
            visit(page, player, group.path + path)
            yield name


def set_puzzles(site, page):
    with Friend(site) as leader, Friend(site) as member:
        group = Group(site, leader, NAMES[0], title=NAMES[1], kind="class")
        group.add(member, NAMES[2])
        sets = f"{group.path}sets/"
        visit(page, leader, f"{sets}new/")
        page.locator("summary").first.click()
        yield "choosing puzzles"
        leader.post(f"{sets}new/", chapter="finish-a-line", links=code_of(numbered_setup(1)))
        play_at(member, f"{sets}1/13/", [(0, 5, 5)])
        visit(page, leader, f"{sets}1/", "[data-wrong-turn]:not(:empty)")
        yield "who solved which"
        visit(page, leader, f"{sets}1/13/screen/", "[data-do=stuck]")
        yield "projector"
        for name, path in (("own set puzzles", f"{sets}1/"), ("all sets", sets)):
            visit(page, member, path)
            yield name


def terms(site, page):
    with Friend(site) as leader, Friend(site) as first, Friend(site) as second, Friend(site) as outsider:
        group = Group(site, leader, NAMES[0], title=NAMES[1], kind="class")
        group.add(first, NAMES[1])
        group.add(second, NAMES[2])
        play_room(site, group, {first: 2, second: 1}, title=NAMES[0])
        visit(page, leader, group.path)
        yield "class"
        visit(page, leader, f"{group.path}terms/1/")
        yield "term"
        room = class_room(group, title=NAMES[2])
        visit(page, first, group.path)
        yield "class with an open room"
        visit(page, outsider, room)
        yield "closed room"
        visit(page, leader, f"{group.path}projector/")
        yield "projector's code"
        code = page.locator(".projector-code").inner_text()
        visit(page, outsider, "/projector/")
        yield "typing the projector's code"
        page.locator("#code").fill(code)
        page.keyboard.press("Enter")
        page.locator("[data-part=choices]").wait_for()
        yield "projector's choices"


def owning(site, page):
    with Friend(site, NAMES[0]) as player:
        store(player, played(2))
        become_owner(site, page)
        yield "owner"
        path = page.locator("#players .link-rows a").first.get_attribute("href")
        for each in (path, f"{path}bar/", "/owner/words/", "/owner/backups/", "/owner/invitations/"):
            page.goto(site.url + each)
            yield each.strip("/")
        page.locator("#label").fill(NAMES[2])
        page.locator("main .primary").click()
        wait_for(page, "[data-invitation]")
        yield "invitation"


PARTS = [
    game,
    pages,
    ending,
    puzzles,
    sharing,
    rooms,
    rosters,
    terms,
    friends,
    set_puzzles,
    owning,
    matches,
    stages,
]
