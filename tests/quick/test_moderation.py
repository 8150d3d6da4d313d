"""What the site's owner can do about players, from the page and with the command."""

import re

import pytest

from game import models
from game.limits import owner as limits
from game.players.refused_words import holds
from game.together.race.store import friendly_names
from tests.quick.test_names import named_everywhere, names_stored
from tests.server.forms import export, link, logs_of, said, submit, upload
from tests.support.friend import BOARD, start_race
from tests.support.owner import SiteOwner
from tests.support.room_actions import act, labels, open_room, racer
from tests.support.shared_device import SharedDevice

BARRED, NOT_ALLOWED = "has barred you", "not allowed on this site"


@pytest.fixture
def owner(site, today, verified):
    site.empty()
    return SiteOwner(site)


@pytest.fixture
def ranked(friend):
    def make(name):
        player = friend(name)
        player.finish_daily()
        player.post(BOARD, name=name)
        return player

    return make


def number_of(owner, name):
    (path,) = owner.found(name)
    return path.split("/")[3]


def is_barred(player):
    return BARRED in player.reads("/together/")


@pytest.mark.parametrize(
    ("word", "refused", "innocent"),
    [
        (
            "ass",
            "ASS|a.s.s|A s s|Big Ass|BigAss|ass99|a55|àss|\uff41ss|asssss|a\u200dss|aSs",
            "Cassandra|As|Thomas S",
        ),
        ("anal", "An-Al|ANAL!", "Ana L.|Analu|Canal"),
        ("*poo*", "Poopy|xxpooxx", "Pop Oo|Po"),
        ("poo*", "Poopy", "Shampoo"),
        ("badword", "xxbadwordxx|Bad Word|b4dw0rd", "Bad Wolf"),
        ("bad word", "BadWord|a bad-word", "Word Bad"),
        ("дурак", "ДУРАК 1", "Дураков"),
        ("ばか", "おばかさん", "はかせ"),
        ("कमल", "कमल जी", "कमला|कोमल"),
        ("💩", "a💩💩", "🙂"),
    ],
)
def test_a_word_is_found_in_disguise_but_not_in_innocent_names(word, refused, innocent):
    assert [name for name in refused.split("|") if not holds(name, word)] == []
    assert [name for name in innocent.split("|") if holds(name, word)] == []


@pytest.mark.storage
def test_a_player_is_found_by_any_name_however_written(site, owner, friend):
    named_everywhere(friend(), ["Zoë Ray", "Tile Owl", "<i>Gap", "Real"])
    friend("Other")
    SharedDevice(site).add("Tablet Kid")
    (path,) = owner.found("ZOE-r")
    assert [owner.found(each) for each in ("owl", "gap", "real", path.split("/")[3])] == [[path]] * 4
    assert len(owner.found("kid")) == 1
    assert owner.found("nobody") == owner.found("%00") == owner.found("9" * 30) == []
    assert re.search(r"Last visit: \d+ seconds? ago Games 1 ", owner.reads(path))
    assert "<i>" not in owner.http.get(path).text
    assert "'Tile Owl'" in site.manage("moderate", "--find", "tileowl").stdout
    assert owner.http.get(f"/owner/players/{10**30}/").status_code == 404


def test_a_name_or_an_entry_goes_only_once_confirmed(owner, ranked, friend):
    player, namesake, third = ranked("Rude"), friend("rude"), friend("RUDE")
    (path,) = (each for each in owner.found("rude") if "In the rankings" in owner.reads(each))
    name, entry = owner.links(path, r'/owner/[^"]*(?:remove-name|entries)[^"]*')
    assert "Remove the name “Rude”?" in owner.reads(name)
    assert "Rude" in player.board()[0]
    owner.confirm(name)
    assert "Rude" not in player.board()[0]
    assert [each.everything()["name"] for each in (namesake, third)] == ["rude", "RUDE"]
    owner.confirm(owner.links(owner.found("rude")[0], r'[^"]*remove-name[^"]*')[0], option="on")
    assert owner.found("rude") == []
    owner.confirm(entry)
    assert player.board() == []
    record = owner.reads("/owner/record/")
    assert (record.count("Removed a name"), record.count("Removed a score"), "Rude" in record) == (
        3,
        1,
        False,
    )


@pytest.mark.storage
def test_a_refused_word_leaves_every_place_and_cannot_be_given_again(site, owner, friend):
    player, innocent, host, tablet = friend(), friend("Prudence"), friend(), SharedDevice(site)
    named_everywhere(player, ["Rude 1", "so rude", "RudeBoy", "r.u.d.e"])
    tablet.add("Rude Kid")
    file = export(player).content
    question = owner.reads("/owner/words/add/", word="RUDE")
    assert ("RudeBoy" in question, "Prudence" in question) == (True, False)
    owner.confirm("/owner/words/add/?word=RUDE")
    assert names_stored(site) == {"", "Prudence"}
    assert "Rude Kid" not in tablet.names.values()
    room = open_room(host, innocent)
    for refusal in (
        player.post("/together/", name="Rude"),
        player.post(BOARD, name="Rude"),
        player.post(f"/runs/{player.run}/share/", action="make challenge", shown_name="Rude"),
        player.post(room, action="join", name="Rude"),
        host.post(room, action="rename", racer=racer(room, "Prudence"), name="Rude"),
        tablet.post(action="add", name="Rude"),
    ):
        assert NOT_ALLOWED in refusal.text
    upload(friend(), file).raise_for_status()
    assert names_stored(site) == {"", "Prudence"}
    owner.confirm("/owner/words/remove/?word=rude")
    assert player.post("/together/", name="Rude").status_code == 200


def test_the_list_of_words_takes_only_words_and_is_bounded(site, owner, monkeypatch):
    monkeypatch.setattr(limits, "REFUSED_WORDS", 1)
    for word in ("", "**", "x" * 25):
        assert owner.http.get("/owner/words/add/", params={"word": word}).status_code == 400
    for word in ("one", "ONE"):
        site.manage("moderate", "--add-word", word)
    assert "The list is full" in said(owner.confirm("/owner/words/add/?word=two"))
    assert site.manage("moderate", "--words").stdout == "one\n"


def test_a_barred_player_plays_alone_is_told_and_gets_all_back(site, owner, ranked, friend):
    player, other, host = ranked("Pest"), ranked("Ana"), friend()
    board, watch, room = other.board(), player.share("watch"), open_room(host, player, other)
    start_race(site, other, player)
    (path,) = owner.found("pest")
    owner.confirm(f"{path}bar/")
    assert "Pest" not in str(other.board())
    assert other.http.get(watch).status_code == 404
    assert labels(room) == ["Ana"]
    for refusal in (
        player.post(BOARD, name="Pest"),
        player.post(room, action="join"),
        player.post("/races/", edition="classic"),
        player.post(f"/runs/{player.run}/share/", action="make watch"),
    ):
        assert refusal.status_code in (400, 403)
        assert BARRED in refusal.text
    assert BARRED in player.reads(BOARD)
    player.play(player.sit("/play/classic/").careful(2))
    assert len(logs_of(player)) == 2
    site.manage("verify")
    owner.confirm(f"{path}lift-bar/")
    assert other.board() == board
    assert other.http.get(watch).status_code == 200
    act(player, room, "join")


def test_a_bar_follows_links_files_and_deletion_until_it_is_lifted(site, owner, ranked, friend):
    player, phone = ranked("Pest"), ranked("Phone")
    from_before = export(player).content
    site.manage("moderate", "--bar", number_of(owner, "pest"))
    marked = export(player).content
    link(phone, player)
    assert (is_barred(phone), phone.board()) == (True, [])
    upload(second := friend("Second"), from_before).raise_for_status()
    assert is_barred(second)
    site.manage("moderate", "--lift-bar", number_of(owner, "phone"))
    assert len(phone.board()) == 1
    submit(player, "/data/delete/")
    submit(second, "/data/delete/")
    upload(third := friend("Third"), marked).raise_for_status()
    assert is_barred(third)
    site.manage("moderate", "--lift-bar", number_of(owner, "third"))
    upload(fourth := friend(), marked).raise_for_status()
    assert not is_barred(fourth)


def test_what_the_owner_decided_outlasts_a_restore(site, owner, ranked, friend, tmp_path):
    pest, forgiven, gone, _rude = ranked("Pest"), ranked("Forgiven"), ranked("Gone"), friend("Rude")
    site.manage("moderate", "--bar", number_of(owner, "forgiven"))
    site.manage("moderate", "--add-word", "mild")
    site.manage("backup", tmp_path / "backup")
    for flag, name in (("--bar", "pest"), ("--lift-bar", "forgiven"), ("--delete", "gone")):
        site.manage("moderate", flag, number_of(owner, name), "--yes")
    site.manage("moderate", "--add-word", "so rude")
    site.manage("moderate", "--add-word", "rude")
    site.manage("moderate", "--remove-word", "mild")
    site.lose_database()
    site.manage("restore", tmp_path / "backup")
    assert [is_barred(pest), is_barred(forgiven)] == [True, False]
    assert ["Forgiven" in row for row in pest.board()] == [True]
    assert gone.open(gone.run)["code"] == "revoked"
    assert not {"Rude", "Gone"} & names_stored(site)
    assert site.manage("moderate", "--words").stdout == "rude\nso rude\n"
    assert "Added a refused word  mild  by a command" in site.manage("moderate", "--record").stdout


def test_deleting_asks_first_and_leaves_no_name_in_the_record(site, owner, ranked):
    player = ranked("Secret Name")
    (path,) = owner.found("secret")
    owner.confirm(f"{path}bar/")
    assert "Barred a player Secret Name" in owner.reads("/owner/record/")
    assert "--yes" in site.manage("moderate", "--delete", path.split("/")[3], check=False).stderr
    owner.confirm(f"{path}delete/")
    assert player.open(player.run)["code"] == "revoked"
    record = owner.reads("/owner/record/")
    assert ("Deleted a player" in record, "Secret" in record) == (True, False)
    assert owner.http.get(f"{path}delete/").status_code == 404


@pytest.mark.storage
def test_two_who_are_one_person_then_stand_once_in_the_ranking(owner, ranked):
    before, after = ranked("Ana"), ranked("Ana again")
    assert len(before.board()) == 2
    kept = owner.found("again")[0]
    assert owner.confirm(f"{kept}same-as/{kept.split('/')[3]}/").status_code == 400
    (question,) = owner.links(f"{kept}same-as/?q=ana", r'[^"]*same-as/\d+/')
    owner.confirm(question)
    assert len(before.board()) == 1
    assert logs_of(before) == logs_of(after)
    assert "Joined two players" in owner.reads("/owner/record/")


def test_players_who_were_joined_stay_one_after_a_restore(site, owner, ranked, friend, tmp_path):
    lost, again = ranked("Lost"), ranked("Again")
    site.manage("backup", tmp_path / "backup")
    newest = friend("Newest")
    for other in ("lost", "newest"):
        site.manage("moderate", "--join", number_of(owner, "again"), number_of(owner, other), "--yes")
    games = logs_of(lost)
    site.lose_database()
    site.manage("restore", tmp_path / "backup")
    assert [logs_of(each) for each in (lost, again, newest)] == [games] * 3
    assert (len(lost.board()), lost.everything()["name"]) == (1, "Again")
    submit(newest, "/data/delete/")
    site.manage("restore", "--force", tmp_path / "backup")
    assert not models.Player.objects.exists()


def test_a_restore_keeps_the_record_with_each_line_s_player(site, owner, friend, tmp_path):
    friend("Pest"), friend("Gone")
    site.manage("moderate", "--bar", number_of(owner, "pest"))
    site.manage("backup", tmp_path / "backup")
    friend("Late")
    for flag, name in (("--lift-bar", "pest"), ("--bar", "gone"), ("--delete", "gone"), ("--bar", "late")):
        site.manage("moderate", flag, number_of(owner, name), "--yes")
    for _ in range(2):
        site.manage("restore", "--force", tmp_path / "backup")
        assert list(models.OwnerAction.objects.order_by("pk").values_list("kind", "player__name")) == [
            ("opened", None),
            ("barred", "Pest"),
            ("lifted bar", "Pest"),
            ("barred", None),
            ("deleted", None),
            ("barred", None),
        ]


@pytest.mark.storage
def test_a_restore_over_an_older_database_keeps_the_record_in_order(site, owner, tmp_path):
    models.OwnerAction.objects.update(at=2)
    site.manage("backup", tmp_path / "backup")
    for at in (1, 3):
        models.OwnerAction.objects.create(at=at, kind="ended access")
    site.manage("restore", "--force", tmp_path / "backup")
    assert list(models.OwnerAction.objects.order_by("pk").values_list("at", flat=True)) == [1, 2, 3]


def test_an_export_says_what_the_owner_did_to_its_player_alone(site, owner, friend):
    player, other = friend("Pest"), friend("Ana")
    for flag in ("--bar", "--lift-bar"):
        site.manage("moderate", flag, number_of(owner, "pest"))
    file = export(player)
    assert [each["action"] for each in file.json()["together"]["moderated"]] == ["barred", "lifted bar"]
    upload(other, file.content).raise_for_status()
    assert "moderated" not in export(other).json()["together"]


def test_a_room_gives_out_no_refused_name(site, owner, friend):
    spared, *refused = (str(animal).lower() for animal in friendly_names._ANIMALS)
    models.RefusedWord.objects.bulk_create(map(models.RefusedWord, refused))
    room = open_room(friend(), friend(), friendly_names="on")
    assert labels(room) == [spared.title()]
    models.RefusedWord.objects.create(word=spared)
    act(friend(), room, "join")
    assert labels(room)[1] == "Player 2"


def test_a_link_brings_back_someone_who_left_their_last_device(site, owner, friend):
    tablet = SharedDevice(site)
    handle = tablet.add("Bo")
    tablet.client().open(seed=5)
    tablet.post(action="remove", player=handle, sure="yes")
    (path,) = owner.found("bo")
    assert "Devices 0" in owner.reads(path)
    address = re.search(r"/link/\w+/", owner.confirm(f"{path}lost-device/").text)[0]
    assert submit(phone := friend(), address).status_code == 302
    assert phone.everything()["name"] == "Bo"
    assert submit(friend(), address).status_code == 410
    assert "/link/" in site.manage("moderate", "--link-for", path.split("/")[3]).stdout
    assert address.split("/")[2] not in site.log + str(list(models.OwnerAction.objects.values()))
