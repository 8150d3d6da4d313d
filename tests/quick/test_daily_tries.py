"""A daily result outlasts links, time offline, imports and restores."""

import json

import pytest

from game import models
from game.together.daily import deals
from tests.server.forms import export, link, said, upload
from tests.support.bot import Bot
from tests.support.friend import BOARD, DAILY
from tests.together.helpers import playing


def result(player, day):
    summary = player.http.get(f"{DAILY}summary/", params={"day": day}).raise_for_status().json()
    return summary["score"], summary["marks"]


def win_medal(player):
    bot = player.sit(DAILY)
    bronze = player.boot(DAILY)["extras"]["daily"]["marks"][0]
    while not bot.run.over and bot.state["score"] < bronze:
        bot.careful(1)
    bot.careless()
    assert bot.state["score"] >= bronze
    player.play(bot.commands)
    return bot.state["score"]


def reopen(player, session, **fields):
    """As a browser does, from what it holds."""
    return player.open(
        session["run"], **{key: session[key] for key in ("edition", "revision", "seed")}, **fields
    )


@pytest.mark.parametrize("laptop_joins", [True, False])
def test_a_finished_try_stands_over_one_that_was_opened_first(friend, today, laptop_joins):
    laptop, phone = friend(), friend("Tile Owl")
    bot = laptop.sit(DAILY)
    score = win_medal(phone)
    phone.post(BOARD)
    laptop.play(bot.careful(1))
    link(*((phone, laptop) if laptop_joins else (laptop, phone)))
    laptop.play(bot.careless())
    assert (result(laptop, today)[0], laptop.board()) == (score, [f"1 Tile Owl (you) {score}"])
    assert laptop.boot(DAILY)["session"]["run"] == phone.run


def test_a_try_that_ended_first_and_arrives_last_takes_over_the_entry(site, friend, today):
    phone, laptop = friend("Tile Owl"), friend()
    link(phone, laptop)
    offline = friend().boot(DAILY)["session"]
    site.skip(hours=2)
    win_medal(phone)
    phone.post(BOARD)
    bot, hour = Bot(seed=offline["seed"]), 3_600_000
    reopen(laptop, offline, age=hour)
    laptop.exchange([message | {"age": hour} for message in laptop.messages(bot.careless())])
    assert phone.board() == [f"1 Tile Owl (you) {bot.state['score']}"]


def test_a_daily_that_was_opened_before_a_link_still_counts(friend, today):
    owner, device = friend(), friend()
    bot = device.sit(DAILY)
    link(owner, device)
    device.play(bot.careless())
    assert result(owner, today)[0] == bot.state["score"]
    assert owner.post(BOARD).status_code == 302


@pytest.mark.parametrize("has_played", [False, True])
def test_a_daily_that_was_played_offline_counts_for_its_day_after_pruning(site, friend, today, has_played):
    player = friend()
    if has_played:
        playing(player, 1)
    session = player.boot(DAILY)["session"]
    reopen(player, session)
    site.skip(hours=25)
    site.manage("prune")
    assert not models.Run.objects.filter(uuid=session["run"]).exists()
    bot = Bot(seed=session["seed"])
    assert reopen(player, session)["kind"] == "daily"
    player.play(bot.careless())
    assert result(player, today)[0] == bot.state["score"]
    assert player.http.get(f"{DAILY}status/").json()["daysInARow"] == 1
    assert player.post(f"{BOARD}?day={today}").status_code == 302


def test_looking_at_the_daily_makes_no_player_and_its_run_opens_by_id_alone(friend):
    players, visitor = models.Player.objects.count(), friend()
    session = visitor.boot(DAILY)["session"]
    visitor.http.get(BOARD).raise_for_status()
    assert (session["kind"], models.Player.objects.count()) == ("daily", players)
    opened = visitor.open(session["run"])
    assert (opened["kind"], opened["seed"]) == ("daily", session["seed"])
    assert visitor.boot(DAILY)["session"]["run"] == session["run"]


def test_a_daily_s_id_on_another_deal_is_an_ordinary_game(friend):
    player = friend()
    session = player.boot(DAILY)["session"]
    assert player.open(session["run"], edition="classic", seed=session["seed"] ^ 1)["kind"] == ""


@pytest.mark.parametrize("is_fork", [False, True])
def test_a_rehearsal_keeps_a_try_out_of_the_ranking_whatever_age_its_moves_claim(friend, is_fork):
    player = friend()
    bot, attempt = player.sit(DAILY), player.run
    player.open(**({"fork": {"run": attempt, "seq": 0}} if is_fork else {"seed": bot.run.seed}))
    player.play(Bot(seed=bot.run.seed).careful(5))
    player.open(attempt)
    player.exchange([message | {"age": 60_000} for message in player.messages(bot.careless())])
    assert "Only a first try" in said(player.post(BOARD))


@pytest.mark.parametrize("is_another_site", [False, True])
def test_an_import_brings_the_medal_from_the_log_but_no_place_in_the_ranking(
    site, friend, today, is_another_site
):
    winner = friend()
    score = win_medal(winner)
    won, file = result(winner, today), export(winner).json()
    file["together"]["dailies"][0]["score"] = 99_999
    file["together"]["marks"] = {winner.run: [1, 2, 3]}
    if is_another_site:
        site.empty()
        site.sql(
            "INSERT INTO game_daily (slug,day,edition_id,seed) SELECT slug,%s,revision,5 FROM game_edition",
            [today],
        )
    importer = friend()
    for _ in range(2):
        upload(importer, json.dumps(file).encode()).raise_for_status()
    assert result(importer, today) == won == (score, won[1])
    assert 'aria-current="date" data-medal="' in importer.http.get(BOARD).text
    assert "came from a file" in said(importer.post(BOARD))
    assert "Daily" in importer.reads("/runs/").partition("History")[2]
    assert export(importer).json()["together"]["dailies"][0]["score"] == score
    assert "everything matches" in site.manage("verify").stdout


def test_a_result_from_another_site_shows_on_a_day_that_nobody_opened_here(site, friend, today):
    winner = friend()
    score, file = win_medal(winner), export(winner).content
    site.empty()
    site.next_day()
    importer = friend()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(deals, "seed_for", lambda slug, day: 5)
        upload(importer, file).raise_for_status()
    assert result(importer, today)[0] == score
    assert f"– {score}" in importer.reads(BOARD)
    assert friend().http.get(BOARD, params={"day": today}).status_code == 404


def test_a_ranking_closes_two_days_after_its_date(site, friend, today):
    in_time, late = friend(), friend()
    bots = [player.sit(DAILY) for player in (in_time, late)]
    board = f"{BOARD}?day={today}"
    site.skip(days=2)
    in_time.play(bots[0].careless())
    assert in_time.post(board).status_code == 302
    site.skip(days=1)
    late.play(bots[1].careless())
    assert "ranking has closed" in said(late.post(board))
    assert "Would rank" not in late.reads(board)
    assert (result(late, today)[0], len(late.board(today))) == (bots[1].state["score"], 1)
    in_time.post(board, action="withdraw")
    assert late.board(today) == []


def test_a_score_keeps_the_name_that_it_was_posted_under(site, friend, today):
    player = friend()
    score = player.finish_daily().state["score"]
    player.post(BOARD, name="Tile Owl")
    player.post("/together/", name="Another Name")
    assert friend().board() == [f"1 Tile Owl {score}"]
    assert "Another Name" not in friend().reads(BOARD)


def test_a_date_has_one_deal_whatever_is_restored(site, friend, today, tmp_path, own_deal_secret):
    player = friend()
    playing(player, 1)
    models.DealSecret.of_site()
    site.manage("backup", tmp_path / "before.backup")
    boot = player.boot(DAILY)
    site.empty()
    site.manage("restore", tmp_path / "before.backup")
    assert reopen(player, boot["session"])["kind"] == "daily"
    again = friend().boot(DAILY)
    assert (again["session"]["seed"], again["extras"]["daily"]) == (
        boot["session"]["seed"],
        boot["extras"]["daily"],
    )
    site.empty()
    assert friend().boot(DAILY)["session"]["seed"] != boot["session"]["seed"]


@pytest.mark.storage
def test_an_import_keeps_the_file_s_order_of_dailies_whatever_order_the_database_reads_in(site, friend):
    first, second = friend(), friend()
    for _ in range(3):
        site.unused_day()
        first.play(first.sit("/daily/classic/").careful(1))
    file = export(first).json()
    file["runs"].sort(key=lambda run: run["run"])
    file["together"]["dailies"].sort(key=lambda daily: daily["run"], reverse=True)
    upload(second, json.dumps(file).encode()).raise_for_status()
    assert export(second).json()["together"]["dailies"] == file["together"]["dailies"]
