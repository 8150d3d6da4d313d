"""The list of opponents. tests/opponents/ has how they play."""

import re
from html import unescape

from game.matches.opponents.roster import OPPONENTS
from tests.support.editions import EDITIONS, ROOT
from tests.support.matches import match_opening, tidy_moves


def listed(player, query=""):
    """The attributes of each opponent's link."""
    page = player.http.get(f"/opponents/{query}").raise_for_status().text
    tags = re.findall(r"<a ([^>]*data-opponent=[^>]*)>", page)
    return [dict(re.findall(r'([\w-]+)(?:="([^"]*)")?', unescape(tag))) for tag in tags]


def marked(player, mark, query=""):
    return [link["data-opponent"] for link in listed(player, query) if mark in link]


def test_every_edition_lists_them_weakest_first_and_each_opens_a_match(friend):
    player = friend()
    for edition in EDITIONS:
        links = listed(player, f"?edition={edition}")
        ratings = [int(link["data-rating"]) for link in links]
        assert len(links) >= 8
        assert ratings == sorted(set(ratings)) == [each.ratings[edition] for each in OPPONENTS.values()]
        assert all(
            link["href"].endswith(f"opponent={link['data-opponent']}&edition={edition}") for link in links
        )
    assert player.http.get(links[-1]["href"]).status_code == 200
    assert player.http.get("/opponents/?edition=nothing").status_code == 404


def test_a_win_is_shown_to_its_player_in_its_edition_and_a_loss_is_not(friend):
    player = friend()
    for seed, opponent, is_won in ((7, "duck", True), (8, "owl", False)):
        player.send(match_opening(seed, 15, opponent=opponent, is_careless=is_won))
        player.play(tidy_moves(seed, 45, is_careless=not is_won))
    assert marked(player, "data-beaten") == ["duck"]
    assert len(marked(player, "data-suggested")) == 1
    assert marked(player, "data-beaten", "?edition=burst") == marked(friend(), "data-beaten") == []


def test_each_has_its_own_picture_and_the_same_name_in_the_browser():
    script = (ROOT / "frontend/features/opponents/index.js").read_text()
    names = dict(re.findall(r'(\w+): \(\) => gettext\("(.*)"\)', script))
    assert names == {each.id: each.name for each in OPPONENTS.values()}
    assert len({each.picture for each in OPPONENTS.values()}) == len(OPPONENTS)
