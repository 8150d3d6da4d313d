"""What the player's and the host's tools do with names, entries, links and races."""

import re

from tests.server.forms import export
from tests.support.friend import BOARD, Friend
from tests.support.groups import Group
from tests.together.helpers import do_everything

_TABLES = ("daily", "attempt", "share", "race", "racer", "group", "member")


def test_a_backup_restores_it_all_and_with_the_switch_off_only_solo_play_remains(
    site, friend, start_server, tmp_path
):
    player, rival = friend("Tile Owl"), friend()
    race, watch = do_everything(site, player, rival)
    group = Group(site, player)
    site.manage("backup", tmp_path / "backup")
    copy = start_server(start=False, migrates=False, env={"BLOCKFIT_TOGETHER": "off"})
    copy.manage("restore", tmp_path / "backup")
    for table in _TABLES:
        assert copy.sql(f"SELECT count(*) FROM game_{table}") == site.sql(
            f"SELECT count(*) FROM game_{table}"
        )
    with Friend(copy.start()) as returner:
        returner.http.headers["Cookie"] = player.cookie
        assert export(returner).json()["together"] == export(player).json()["together"]
        gone = [
            "/together/",
            "/projector/",
            "/daily/classic/",
            "/daily/classic/status/",
            "/daily/classic/summary/",
            BOARD,
            race,
            f"{race}results.csv",
            "/join/",
            "/your-races/",
            "/groups/",
            group.invitation,
            group.path,
            f"{group.path}settings/",
            watch,
            f"/feed{race}",
            f"/runs/{player.run}/share/",
        ]
        assert {returner.http.get(path).status_code for path in gone} == {404}
        panels = (
            "games",
            "runs",
            "statistics",
            "stars",
            "help",
            "settings",
            "data",
            "offline",
            "offline/game",
        )
        for path in ("/", f"/runs/{player.run}/review/", *(f"/{panel}/" for panel in panels)):
            page = returner.http.get(path).raise_for_status().text
            assert not re.search(r"Friends|Share this game|/share/|/daily/|/together/", page), path
