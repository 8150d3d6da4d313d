"""Rooms that were stored with no phase, and with racers who showed their player's name."""

from types import SimpleNamespace

import pytest
from django.apps import apps
from django.db import connection

from game.migrations.format_3.rooms import store_facts
from tests.support.room_actions import (
    act,
    begin_round,
    labels,
    open_room,
    play_round,
    results,
    room_at,
    score,
)

pytestmark = pytest.mark.storage


def test_every_room_keeps_its_phase_its_labels_and_its_results(site, friend):
    host, sam, twin, nameless = friend(), friend("Sam"), friend("sam"), friend()
    lobby, closed, finished, between, racing, counting = races = [
        open_room(host, sam, nameless, twin, rounds=rounds) for rounds in (1, 1, 2, 2, 1, 1)
    ]
    act(host, closed, "end")
    play_round(site, host, finished, {sam: 2, twin: 1})
    begin_round(site, host, finished)
    bot = sam.sit(finished)
    sam.play(bot.careful(2))
    site.skip(minutes=3)
    sam.play(bot.careful(2))
    play_round(site, host, between, {twin: 3})
    begin_round(site, host, racing)
    bot = sam.sit(racing)
    sam.play(bot.careful(2))
    score(twin, racing, 1)
    act(host, counting, "start")

    def shown():
        return [(room_at(race).phase, labels(race), results(host, race)) for race in races]

    before = shown()
    site.sql("UPDATE game_race SET phase='lobby',last_number=0")
    site.sql("UPDATE game_racer SET name='',number=0,namesakes=0,placements=0")
    site.sql("UPDATE game_pastround SET placements=0")
    store_facts(apps, SimpleNamespace(connection=connection))
    site.manage("verify")
    sam.post("/together/", name="Later")
    assert shown() == before

    act(friend(), lobby, "join")
    sam.play(bot.careful(1))
    assert labels(lobby) == ["Sam", "Player 2", "sam (2)", "Player 4"]
    assert results(host, racing)[0][-1] == bot.state["score"]
