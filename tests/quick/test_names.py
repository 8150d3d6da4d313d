"""What a name may be, and that it belongs to the place where it was given."""

import hashlib
import re

import pytest

from game.errors import Declined
from game.name_keys import name_key
from game.players.names import clean_name
from tests.server.forms import export, link, said, submit, upload
from tests.support.friend import BOARD
from tests.together.helpers import MARKUP, playing


def challenger(visitor, path):
    return visitor.boot(path)["extras"]["challenger"]


def test_a_link_keeps_its_name_whatever_is_typed_linked_or_imported_later(friend):
    player, other, visitor = friend(), friend("Other Device"), friend()
    playing(player, seed=1)
    nameless = player.share("challenge")
    playing(player, seed=2)
    named = player.share("challenge", name="Tile Owl")
    watch = player.share("watch", name="Gap Fox")
    visitor.sit(named)
    visitor.http.post(f"{named}take/").raise_for_status()

    player.post("/together/", name="Real Name")
    player.post(player.open_lobby(), name="Real Name")
    upload(player, export(other).content).raise_for_status()
    link(other, player)
    assert player.http.post(f"/runs/{player.run}/challenge/").status_code == 204
    assert [challenger(visitor, path) for path in (nameless, named, f"/runs/{visitor.run}/")] == [
        "",
        "Tile Owl",
        "Tile Owl",
    ]
    assert "Gap Fox" in visitor.reads(watch)
    assert not re.search(
        "Real Name|Other Device", "".join(visitor.http.get(path).text for path in (nameless, named, watch))
    )


def test_a_new_link_takes_the_name_that_its_form_showed_and_not_one_typed_since(friend):
    player = friend("Real Name")
    playing(player)
    assert challenger(friend(), player.share("challenge", shown_name="")) == ""
    assert export(player).json()["together"]["name"] == "Real Name"


def test_saving_a_name_beside_a_games_links_renames_those_alone(friend):
    player, visitor = friend("Tile Owl"), friend()
    playing(player, seed=1)
    earlier = player.share("challenge")
    playing(player, seed=2)
    challenge, watch = player.share("challenge"), player.share("watch")
    player.post(f"/runs/{player.run}/share/", name="")
    assert [challenger(visitor, path) for path in (earlier, challenge)] == ["Tile Owl", ""]
    assert "Tile Owl" not in visitor.http.get(watch).text


def named_everywhere(player, spellings):
    player.finish_daily()
    player.post(BOARD, name=spellings[0])
    player.share("watch", name=spellings[1])
    player.post(player.open_lobby(), name=spellings[2])
    player.post("/together/", name=spellings[3])


def names_stored(site):
    tables = ("attempt", "share", "racer", "player")
    return {name for table in tables for (name,) in site.sql(f"SELECT name FROM game_{table}")}


def test_the_sites_owner_removes_a_name_from_every_place_however_it_is_written(site, friend):
    player, bystander = friend(), friend("Rudest Word")
    spellings = ["Rude Word", "rude-word", "RUDEWORD!", "\uff32ude word"]
    named_everywhere(player, spellings)
    assert set(spellings) <= names_stored(site)
    assert all(repr(name) in site.manage("moderate").stdout for name in spellings)
    site.manage("moderate", "--remove-name", "rUDE  wORD")
    assert not set(spellings) & names_stored(site)
    assert export(bystander).json()["together"]["name"] == "Rudest Word"
    for field in ("name", "shown_name"):
        refusal = player.post(f"/runs/{player.run}/share/", action="make watch", **{field: "Rude Word"})
        assert "has removed that name" in said(refusal)


@pytest.mark.parametrize(
    "names", [("कमल", "कमला", "कोमल", "कमाल"), ("மலர்", "மாலர்", "மலர"), ("นก", "นัก", "นึก"), ("রমা", "রাম")]
)
def test_names_that_differ_in_a_vowel_mark_are_different_names(names):
    assert len(set(map(name_key, names))) == len(names)


@pytest.mark.parametrize(
    ("name", "disguised"),
    [("Rude", "R\u0336u\u0941de\ufe0f"), ("कमला", "क-म ला!\u0336"), ("مكعب", "مُكَعَّب"), ("שלום", "שָׁלוֹם")],
)
def test_decoration_and_optional_vowels_make_no_new_name(name, disguised):
    assert name_key(disguised) == name_key(name)


def test_removing_a_name_spares_those_with_other_vowels(site, friend):
    players = [friend(name) for name in ("कमल", "कमला", "कोमल")]
    site.manage("moderate", "--remove-name", "कमल")
    assert [export(player).json()["together"]["name"] for player in players] == ["", "कमला", "कोमल"]
    assert [players[0].post("/together/", name=name).status_code for name in ("कमल", "कमाल")] == [400, 200]


@pytest.mark.parametrize(("name", "letters"), [("कमला", "कमल"), ("Rude Word", "rudeword")])
def test_a_name_that_was_removed_before_vowel_marks_counted_stays_refused(site, friend, name, letters):
    player = friend(f"Was {letters}")
    key = hashlib.sha256(letters.encode()).hexdigest()[:16]
    site.sql("UPDATE game_player SET removed_names=%s WHERE name=%s", [key, f"Was {letters}"])
    assert "has removed that name" in said(player.post("/together/", name=name))


def test_removing_a_players_names_and_deleting_reach_every_place(site, friend):
    moderated, leaver = friend(), friend()
    names = [f"Name {number}" for number in range(8)]
    named_everywhere(moderated, names[:4])
    named_everywhere(leaver, names[4:])
    assert set(names) <= names_stored(site)
    ((number,),) = site.sql("SELECT id FROM game_player WHERE name='Name 3'")
    site.manage("moderate", "--remove-name-of", number)
    assert set(names) & names_stored(site) == set(names[4:])
    submit(leaver, "/data/delete/")
    assert not set(names) & names_stored(site)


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


@pytest.mark.parametrize(
    "name", ["ブロック猫", "مكعب\u200cها", "टुकड़ा", "🧩" * 24, "👩\u200d🚀", "Кубик 7", MARKUP]
)
def test_a_name_in_any_script_is_kept(name):
    assert clean_name(name) == name


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("a\u202eb\u2066c\u200fd\u061ce\u206af", "abcdef"),
        ("a\0b\x1b[2J\x7f\x9b\ud800", "ab[2J"),
        ("  two\r\n\u2028lines\t", "two lines"),
        ("e\u0301" * 24, "é" * 24),
        ("\u200b\u200d\u3164\u2800", ""),
    ],
    ids=["direction", "controls", "line breaks", "accents", "invisible"],
)
def test_a_name_is_stripped_of_what_is_not_text(typed, kept):
    assert clean_name(typed) == kept


def test_a_name_of_25_characters_is_declined():
    with pytest.raises(Declined, match="up to 24"):
        clean_name("x" * 25)


def test_a_name_can_be_set_and_cleared_and_a_bad_one_changes_nothing(friend):
    player = friend("Tile\0 Owl\u202e")
    assert "up to 24" in said(player.post("/together/", name="x" * 5000))
    assert export(player).json()["together"]["name"] == "Tile Owl"
    player.post("/together/", name="")
    assert export(player).json()["together"]["name"] == ""


@pytest.mark.parametrize(("name", "written"), [("Gap Fox", "Gap Fox"), ("مكعب!", "\u2068مكعب!\u2069")])
def test_a_name_that_runs_the_other_way_is_marked_off(friend, name, written):
    owner = friend(name)
    score = playing(owner).state["score"]
    page = friend().http.get(owner.share("challenge")).text
    assert f'"og:title" content="Beat {written}’s {score} in this game"' in page
