"""Every kind of ending keeps to 40 words on a phone, and is in view whole at any size, in any language."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from game.data.offer import MANY_GAMES
from tests.browser.around import cut_off, played, store
from tests.browser.audits import layout_faults_at, resize
from tests.browser.matches import careful_game, store_match
from tests.browser.stages import a_try, first_of_world, store_stage
from tests.browser.together import become
from tests.support.bot import Bot
from tests.support.editions import ROOT
from tests.support.friend import DAILY, start_race
from tests.support.groups import make_group
from tests.support.way_out import lost_needlessly
from tests.support.width import by_width, sampled

pytestmark = pytest.mark.own_site

MOST_WORDS = 40
PHONES = by_width([(320, 568), (568, 320)], [(320, 568), (568, 320), (360, 640), (390, 844), (844, 390)])
BETWEEN = by_width([], [(320, 800), (360, 740), (375, 667), (412, 800), (667, 375), (740, 360), (700, 700)])
LARGER = by_width([(1280, 844)], [(768, 1024), (1024, 768), (1080, 600), (1280, 844), (1920, 1080)])
CATALOGUES = sorted(path.stem.replace("_", "-").lower() for path in ROOT.glob("game/locale/*.po"))
LANGUAGES = by_width(["en", "fr"], ["en", *CATALOGUES])
READ_ENDING = f"() => {{ {Path(__file__).with_name('ending_faults.js').read_text()}; return readEnding() }}"


def lost(**run):
    """Its ending has the most to show, as it offers the way out."""
    bot, last, *_ = lost_needlessly(**run)
    bot.play(last)
    return bot


def solo(**run):
    def prepare(site, friend):
        player = friend()
        store(player, played(30, to_the_end=True, **run))
        return player, f"/runs/{store(player, lost(**run))}/", ".other-games"

    return prepare


def with_key_offer(ending):
    def prepare(site, friend):
        player = friend()
        for seed in range(100, 100 + MANY_GAMES):
            store(player, played(1, seed=seed))
        return *ending(site, lambda: player)[:2], "[data-key-offer]"

    return prepare


def daily(*, is_posted=False, first=(), edition="classic"):
    def prepare(site, friend):
        player, address = friend(), DAILY.replace("classic", edition)
        bot = lost(edition=edition, seed=player.sit(address).run.seed)
        player.play([*first, *bot.commands])
        site.sql("UPDATE game_daily SET bronze=1, silver=%s, gold=99999", [bot.state["score"]])
        if is_posted:
            player.post(f"{address}board/")
        return player, address, ".daily-facts"

    return prepare


def daily_in_a_group(site, friend):
    group = make_group(site, friend, size=1)
    ending = daily()(site, lambda: group.add(friend(), "Ben"))
    group.leader.finish_daily()
    return ending


def challenge(site, friend):
    maker, taker = friend("W" * 19 + " Wren"), friend()
    store(maker, played(30, "undo", to_the_end=True, seed=0))
    link = maker.share("challenge")
    taker.play(taker.sit(link).careless())
    taker.http.post(f"{link}take/?told=1")
    return taker, link, ".report-name"


def member_challenge(is_answered):
    def prepare(site, friend):
        group = make_group(site, friend, size=1)
        rival, player = group.add(friend(), "W" * 19 + " Wren"), group.leader
        duel = player.post(f"{group.path}challenges/", member=2).headers["location"]
        for side in [rival, player] if is_answered else [player]:
            side.play(side.sit(side.http.get(duel).headers["location"]).careless())
        return player, duel, ".ending-primary .primary"

    return prepare


def match(*, is_won):
    """Each side runs out of room, so that the stuck pieces are on show too."""

    def prepare(site, friend):
        player, short, long = friend(), played(to_the_end=True), played(24, to_the_end=True)
        store_match(player, played(to_the_end=True, seed=1), careful_game(seed=1))
        address = store_match(player, long, short) if is_won else store_match(player, short, long, "octopus")
        return player, address, ".ending-detail:has-text('\u2066')"

    return prepare


def race(site, friend):
    racer, twin, leader = friend(), friend(), friend()
    address = start_race(site, racer, twin, leader)
    seed = leader.sit(address).run.seed
    leader.play(Bot(seed=seed).careful(45))
    for player in (racer, twin):
        player.sit(address)
        player.play(lost(seed=seed).commands)
    return racer, f"/runs/{racer.run}/", ".ending-headline:not(:empty)"


def stage(outcome, sign):
    def prepare(site, friend):
        player, first = friend(), first_of_world(3)
        return player, store_stage(player, first, *a_try(first, outcome)), sign

    return prepare


ENDINGS = {
    "daily to post": daily(),
    "combo hunt": solo(mode="hunt"),
    "classic": solo(),
    "zen": solo(mode="zen"),
    "no hints": solo(mode="pure", edition="boxes"),
    "burst": solo(edition="burst"),
    "daily posted": daily(is_posted=True),
    "daily unranked": daily(first=["hint"], edition="burst"),
    "challenge": challenge,
    "member's challenge": member_challenge(is_answered=True),
    "member's challenge, waiting": member_challenge(is_answered=False),
    "race": race,
    "match won": match(is_won=True),
    "match lost": match(is_won=False),
    "key": with_key_offer(solo()),
    "key beside a name": with_key_offer(daily()),
    "daily in a group": daily_in_a_group,
    "stage won": stage("solved", ".stage-picture"),
    "stage lost": stage("failed", ".stage-haul"),
}


def open_ending(site, device, player, path, sign, language):
    device.add_cookies([{"name": "blockfit_language", "value": language, "url": site.url}])
    page = become(player, device).new_page()
    page.goto(site.url + path)
    assert page.locator("html").get_attribute("lang").lower() == language
    story = ".way-out, .ending :is(.match-pair, .stage-result, .stage-haul)"
    story += ", .game:has([data-extra=rival]) .ending-coach > div"
    for part in (sign, story, ".ending-highlights div:nth-child(2)"):
        expect(page.locator(part)).to_be_attached()
    return page


@pytest.mark.early
@sampled("kind", ENDINGS)
def test_an_ending_is_short_and_in_view_whole(site, friend, new_device, kind):
    site.next_day()
    ending, faults = ENDINGS[kind](site, friend), []
    for language in LANGUAGES:
        page = open_ending(site, new_device(), *ending, language)
        for size in PHONES + BETWEEN + LARGER:
            resize(page, size)
            words, found = page.evaluate(READ_ENDING).values()
            if size not in LARGER and len(words) > MOST_WORDS:
                found.append(f"{len(words)} words: {' '.join(words)}")
            faults += [f"{language} {size}: {fault}" for fault in found]
        found = layout_faults_at(page, LARGER[-2:] + PHONES[:2])
        page.locator(".ending-more").click()
        faults += [f"{language} {fault}" for fault in found + layout_faults_at(page, PHONES[:2])]
        page.close()
    assert not faults, "\n".join(faults)


@pytest.mark.wide
@pytest.mark.parametrize("news", ["offline", "notice"])
def test_news_about_saving_leaves_an_ending_short(resume_game, news):
    bot, last, *_ = lost_needlessly(edition="burst")
    game = resume_game(bot, size=PHONES[0], reduced_motion="reduce")
    if news == "offline":
        cut_off(game)
    else:
        game.page.goto(f"{game.page.url}#afresh")
        game.reload()
    game.key(*last)
    game.expect_save("local" if news == "offline" else "saved")
    expect(game.page.locator(".way-out")).to_be_visible()
    expect(game.page.locator(".notice")).to_be_visible(visible=news == "notice")
    for size in PHONES:
        resize(game.page, size)
        words, faults = game.page.evaluate(READ_ENDING).values()
        assert (faults, words[MOST_WORDS:]) == ([], []), size
