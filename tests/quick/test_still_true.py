"""What the pages for playing together say stays true, and a run keeps what it is at every address."""

import re

from tests.server.forms import export, link, said, upload
from tests.support.friend import BOARD, start_race, words

LONG_NAME = "A name of far more than 24 characters"


def test_a_removed_name_cannot_be_typed_imported_or_linked_back(site, friend):
    player, twin = friend("Rude Word"), friend("RUDE word")
    file = export(player).content
    site.manage("moderate", "--remove-name", "Rude Word")
    for typed in ("Rude Word", "r.u.d.e WORD", "Ｒｕｄｅ Ｗｏｒｄ"):
        assert (
            said(player.post("/together/", name=typed))
            == "The site’s owner has removed that name. Choose another."
        )
    upload(player, file).raise_for_status()
    link(twin, player)
    assert player.everything()["name"] == ""
    assert player.post("/together/", name="Rude Word").status_code == 400
    assert player.post("/together/", name="Kind Word").status_code == 200


def test_a_long_name_stays_in_its_field_and_does_not_keep_a_run_shared(friend):
    player = friend("Short")
    player.open()
    watch = player.share("watch")
    page = player.post(f"/runs/{player.run}/share/", action="revoke watch", name=f"{LONG_NAME}<b>")
    assert "up to 24 characters" in said(page)
    assert f'value="{LONG_NAME}&lt;b&gt;"' in page.text
    assert player.http.get(watch).status_code == 404


def test_a_daily_knows_when_its_day_is_over(site, friend, today):
    player = friend()
    player.finish_daily()
    dated = f"/daily/classic/?day={today}"
    assert 11 < player.boot(dated)["extras"]["nextDaily"]["in"] / 3_600_000 <= 13
    day = f"{site.now.day} {site.now:%B}"
    site.next_day()
    assert player.boot(dated)["extras"]["nextDaily"] == {
        "address": "/daily/classic/",
        "in": 0,
        "news": f"This is the daily game of {day}. There is a new one today.",
    }


def test_a_ranking_s_feed_says_when_the_page_around_it_is_out_of_date(site, friend):
    player = friend()
    bot = player.sit("/daily/classic/")
    feed = re.search(r'data-feed="/feed([^"]+)"', player.http.get(BOARD).text)[1]
    seen = []
    for change in (
        lambda: player.play(bot.careful(1)),
        lambda: player.play(bot.careless()),
        lambda: player.post(BOARD),
    ):
        seen.append(player.poll(feed)["data"]["page"])
        assert f'data-page="{seen[-1]}"' in player.http.get(BOARD).text
        change()
    seen.append(player.poll(feed)["data"]["page"])
    assert len(set(seen)) == 4


def test_a_challenge_keeps_its_score_at_every_address_and_on_another_server(site, friend):
    challenger, taker, phone, elsewhere = friend("Tile Owl"), friend(), friend(), friend()
    challenger.play(challenger.sit("/play/classic/?seed=41").careless())
    score, challenge = challenger.state["score"], challenger.share("challenge")
    assert taker.http.post(taker.boot(challenge)["extras"]["take"]).status_code == 204
    taker.play(taker.sit(challenge).careful(1))

    def dare(player, path="/"):
        extras = player.boot(path)["extras"]
        return extras["target"], extras["challenger"]

    assert dare(taker) == dare(taker, f"/runs/{taker.run}/") == (score, "Tile Owl")
    assert "Challenge" in taker.reads("/runs/")
    upload(elsewhere, export(taker).content).raise_for_status()
    assert dare(elsewhere) == (score, "")
    phone.open(seed=1)
    link(phone, taker)
    challenger.post("/data/delete/")
    assert dare(phone, f"/runs/{taker.run}/") == (score, "")
    for player in (phone, elsewhere):
        player.post("/data/delete/")
    assert site.sql("SELECT id FROM game_takenchallenge WHERE seed=41") == []


def test_a_challenge_is_not_taken_from_another_site_and_an_untried_one_is_pruned(site, friend):
    challenger, taker = friend(), friend("Stays")
    challenger.open(seed=42)
    take = f"{challenger.share('challenge')}take/"
    assert taker.http.post(take, headers={"Origin": "http://other.test"}).status_code == 403
    taker.open(seed=1)
    taker.play(["hint"])
    taker.http.post(take).raise_for_status()
    site.skip(days=2)
    assert "Removed 1 challenges that were never tried." in site.manage("prune").stdout


def test_a_lobby_a_race_and_its_results_can_each_be_found_again(site, friend):
    host, guest = friend(), friend()
    lobby = host.open_lobby()
    race = start_race(site, host, guest)
    host.play(host.sit(race).careful(1))
    page = host.http.get("/together/").text
    assert lobby in page and race in page
    assert re.search("Racing now.*Waiting to start", words(page))
    site.skip(minutes=3)
    assert ["Place 1 of 2" in host.reads("/together/"), "Place 2 of 2" in guest.reads("/together/")] == [
        True
    ] * 2
    assert host.boot(f"/runs/{host.run}/")["extras"]["raceResult"] == race


def test_points_that_came_too_late_are_explained_to_their_player_only(site, friend):
    host, guest = friend(), friend()
    race = start_race(site, host, guest)
    bot = host.sit(race)
    site.skip(minutes=3)
    host.play(bot.careful(3))
    assert f"{bot.state['score']} of your points reached the server after the end" in host.reads(race)
    assert "after the end" not in guest.reads(race)


def test_a_rematch_that_has_begun_is_not_offered_as_one_to_join(site, friend):
    host, guest, slow = friend(), friend(), friend()
    race = start_race(site, host, guest, slow)
    site.skip(minutes=3)
    rematch = [each.post(race, action="rematch").headers["location"] for each in (host, guest)][-1]
    assert "Join the rematch" in slow.reads(race)
    host.post(rematch, action="start")
    assert "Join the rematch" not in slow.reads(race)
    assert slow.post(race, action="rematch").headers["location"] == rematch
    assert "begun without you" in slow.reads(rematch)
    assert "Get ready" in guest.reads(rematch)


def test_one_who_deletes_their_data_leaves_a_lobby_altogether(friend):
    host, guest = friend(), friend("Soon Gone")
    lobby = host.open_lobby(guest)
    guest.post("/data/delete/")
    assert "Waiting for a second player" in host.reads(lobby)
    assert "who left" not in host.reads(lobby)
