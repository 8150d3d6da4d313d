"""Groups and their challenges on a closed site, with playing together off, under a bar, and tapped twice."""

from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.server.forms import export
from tests.support.groups import make_group
from tests.support.seasons import page_of, play_daily, scores_in

pytestmark = [pytest.mark.wide, pytest.mark.usefixtures("verified")]


def challenge(group, player, number):
    return player.post(f"{group.path}challenges/", member=number)


def at_once(*taps):
    with ThreadPoolExecutor(len(taps)) as pool:
        return list(pool.map(lambda tap: tap(), taps))


def test_on_a_closed_site_members_challenge_each_other(site, friend, settings):
    group = make_group(site, friend)
    ann, ben, cai = group.members
    for player in group.members:
        play_daily(player, 0)
    settings.IS_BY_INVITATION = True
    duel = challenge(group, ann, 2).headers["location"]
    assert "challenges you" in ben.reads("/together/")
    statuses = [each.http.get(duel, follow_redirects=True).status_code for each in (ann, ben, cai)]
    assert statuses == [200, 200, 404]


def test_with_playing_together_off_nothing_shows_a_group_and_nothing_is_lost(site, friend, settings):
    group = make_group(site, friend, 2)
    ann, ben = group.members
    score = play_daily(ann, 0)
    duel = challenge(group, ben, 1).headers["location"]
    game = ben.http.get(duel).headers["location"]
    settings.TOGETHER = False
    for path in ("/", "/you/", "/runs/", "/data/", game, "/service-worker.js"):
        page = ben.http.get(path, follow_redirects=True).raise_for_status().text
        assert not any(word in page for word in (group.token, "The Parks", '"Ann"', '"/together/"')), path
    assert export(ann).json()["together"]["groups"]
    settings.TOGETHER = True
    assert scores_in(page_of(ann, group.path)) == {1: score}


def test_a_bar_takes_a_challenge_away_until_it_is_lifted(site, friend):
    group = make_group(site, friend, 2)
    ann, ben = group.members
    duel, barred = challenge(group, ben, 1).headers["location"], str(group.rows("player_id")[1])
    site.manage("moderate", "--bar", barred)
    assert "Ben" not in ann.reads("/together/")
    assert ben.http.get(duel).status_code == challenge(group, ben, 1).status_code == 404
    assert challenge(group, ann, 2).status_code == 400
    site.manage("moderate", "--lift-bar", barred)
    assert "challenges you" in ann.reads("/together/")


@pytest.mark.storage
def test_taps_at_the_same_moment_make_one_place_one_challenge_and_one_game(site, friend):
    group, ben = make_group(site, friend, 1), friend("Ben")
    joined = at_once(*[partial(ben.post, group.invitation, action="join", name="Ben")] * 3)
    assert {each.status_code for each in joined} == {302} and group.names == ["Ann", "Ben"]
    sent = at_once(*[partial(challenge, group, group.leader, 2), partial(challenge, group, ben, 1)] * 2)
    (duel,) = {each.headers["location"] for each in sent}
    for player in (group.leader, ben):
        assert len({each.headers["location"] for each in at_once(*[partial(player.http.get, duel)] * 3)}) == 1
