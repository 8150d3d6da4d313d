"""The limits on pictures, races and live pages."""

import asyncio

from django.test import Client

from game.limits import allowances, pacing
from tests.support.friend import Friend


def answers_until_refused(ask, most):
    for count in range(most):
        if (response := ask()).status_code == 429:
            return count, response.text
    raise AssertionError("It was never refused.")


def test_pictures_and_new_races_are_limited_and_play_goes_on(server, monkeypatch):
    with Friend(server) as player:
        player.open()
        picture = f"{player.share('watch')}board.png"
        for allowance, ask in (
            (allowances.pictures, lambda: player.http.get(picture)),
            (allowances.new_races, lambda: player.post("/races/", edition="classic")),
        ):
            monkeypatch.setattr(allowance, "most", 10)
            count, page = answers_until_refused(ask, 2 * allowance.most)
            assert count >= allowance.most
            assert allowance.message in page
        assert player.command("hint")["type"] == "accepted"


def test_polling_is_refused_once_the_address_has_had_its_frames(monkeypatch):
    monkeypatch.setattr(allowances, "live_updates", allowances.Allowance(1, 3600))
    assert allowances.live_updates.take("127.0.0.1")
    assert Client().get("/feed/race/any/", headers={"Host": "localhost"}).status_code == 429


def test_a_crowd_of_feeds_at_one_address_waits_behind_itself_only(monkeypatch):
    monkeypatch.setattr(allowances, "live_updates", allowances.Allowance(3, 3600))
    drawn = []

    async def draw(address):
        async with pacing.update_turn(address):
            await asyncio.sleep(0)
            drawn.append(address)

    async def crowd_then_one():
        crowd = [asyncio.create_task(draw("crowd")) for _ in range(100)]
        await asyncio.gather(draw("other"), *crowd[:3])
        assert not any(task.done() for task in crowd[3:])

    asyncio.run(crowd_then_one())
    assert drawn == ["crowd", "other", "crowd", "crowd"]
