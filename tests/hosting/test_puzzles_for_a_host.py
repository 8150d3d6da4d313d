"""Puzzles on a site that its host has changed."""

import logging
import re

from game.puzzles import journey
from game.rules.edition_file import parse_edition
from tests.support.editions import EDITIONS
from tests.support.own_editions import edition_text, write_edition
from tests.support.puzzles import PUZZLES, address_of, data_in, marks_on_map, play_at, solution_of


def test_puzzles_keep_their_pieces_with_classic_replaced_and_playing_together_off(
    tmp_path, start_server, connect
):
    write_edition(tmp_path, "classic", 6)
    player = connect(start_server(env={"BLOCKFIT_EDITIONS_DIR": str(tmp_path), "BLOCKFIT_TOGETHER": "off"}))
    puzzle = next(puzzle for puzzle in PUZZLES if puzzle["edition"] == "classic")
    play_at(player, address_of(puzzle), solution_of(puzzle))
    marks = marks_on_map(player)
    assert (len(marks), marks[puzzle["id"]]) == (len(PUZZLES), "first-try")
    assert data_in(player, f"/runs/{player.run}/")["puzzle"]["id"] == puzzle["id"]
    assert data_in(player, "/puzzles/endless/")["editions"][0]["revision"] == EDITIONS["classic"].revision
    assert re.search(r'<nav class="sections".*?href="/puzzles/"', player.http.get("/").text, re.DOTALL)
    assert len(player.open()["state"]["board"]) == 6


def test_puzzles_whose_built_in_edition_is_gone_or_changed_are_left_out_with_a_warning(monkeypatch, caplog):
    for streak in (None, parse_edition(edition_text("streak", 10).encode())):
        monkeypatch.setattr(journey, "puzzle_edition", (EDITIONS | {"streak": streak}).get)
        monkeypatch.setattr(journey, "logger", logging.getLogger("captured"))
        left = journey.journey.__wrapped__().by_id
        assert list(left) == [puzzle["id"] for puzzle in PUZZLES if puzzle["edition"] != "streak"]
    assert "were left out: their edition is gone, or has other pieces" in caplog.text
