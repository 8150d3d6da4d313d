"""Sound, vibration and motion."""

import pytest
from playwright.sync_api import expect

from tests.browser.around import just_before, open_panel, played
from tests.support.bot import Bot

LISTEN = """
  window.felt = { notes: [], buzzes: [], motions: [] };
  navigator.vibrate = (pattern) => felt.buzzes.push(pattern);
  const { setValueAtTime } = AudioParam.prototype;
  AudioParam.prototype.setValueAtTime = function (value, time) {
    if (value > 20) felt.notes.push(Math.round(value));
    return setValueAtTime.call(this, value, time);
  };
  const { animate } = Element.prototype;
  Element.prototype.animate = function (keyframes, options) {
    const animation = animate.call(this, keyframes, options);
    for (const { offset, computedOffset, easing, composite, ...styles } of animation.effect.getKeyframes())
      if (options.duration ?? options) felt.motions.push(...Object.keys(styles));
    return animation;
  };
"""


def listening(game):
    game.page.add_init_script(LISTEN)
    game.reload()
    return game


def taken(game, kind="notes"):
    """What has been played since the last call."""
    game.wait_for_words()
    return game.page.evaluate("kind => felt[kind].splice(0)", kind)


def test_sound_starts_off_is_one_tap_away_and_is_remembered(open_game):
    game, bot = listening(open_game()), Bot()
    game.play(bot.careful(1))
    assert taken(game) == []
    game.act("sound")
    game.reload()
    expect(game.page.locator("[data-action=sound]")).to_have_attribute("aria-pressed", "true")
    game.play(bot.careful(1))
    assert taken(game)
    game.act("sound")
    game.play(bot.careful(1))
    assert taken(game) == []


@pytest.mark.wide
@pytest.mark.motion
def test_picking_up_placing_a_refusal_and_a_star_each_have_their_own_sound(open_game):
    game = listening(open_game())
    game.act("sound")
    taken(game)
    game.press("1")
    pick_up = taken(game)
    game.press("Enter")
    star = taken(game)
    game.press("u")
    taken(game)
    game.press("y")
    place = taken(game)
    row, col = divmod("".join(game.state["board"]).index("#"), 10)
    game.press("2")
    taken(game)
    game.square(row, col).click()
    sounds = [pick_up, star, place, taken(game)]
    assert all(sounds) and len(set(map(tuple, sounds))) == 4


@pytest.mark.wide
def test_clears_rise_with_lines_and_streak_and_an_ending_falls(resume_game):
    bot = played(30, to_the_end=True, edition="streak", seed=2)
    count = bot.state["undoable"]
    bot.play(*["undo"] * count)
    game = listening(resume_game(bot))
    game.act("sound")
    taken(game)
    # Redo sounds like the placement, without the stars that were earned the first time.
    tunes = {}
    for _ in range(count):
        lines = bot.state["lines"]
        game.play(bot.play("redo"))
        notes = taken(game)
        tunes.setdefault((bot.state["lines"] - lines, bot.state["streak"]), notes)
    assert max(tunes[0, 0]) < max(tunes[1, 1]) < min(max(tunes[2, 1]), max(tunes[1, 2]))
    assert len(notes) > 3 and notes[-3] > notes[-2] > notes[-1]


@pytest.mark.wide
@pytest.mark.motion
def test_vibration_is_a_setting(open_game):
    game, bot = listening(open_game()), Bot()
    game.press("1", "Escape")
    game.page.locator(".combo").wait_for(state="attached")
    game.play(bot.careful(1))
    assert taken(game, "buzzes")
    open_panel(game, "Settings").get_by_role("switch", name="Vibration").uncheck()
    game.press("Escape")
    game.play(bot.careful(1), by="key")
    game.expect_state(bot.state)
    assert taken(game, "buzzes") == []


@pytest.mark.motion
def test_motion_is_only_transform_and_opacity_and_follows_the_reduced_motion_preference(resume_game):
    bot, clearing = just_before(lambda _, after: after["lines"] > 0)
    game = listening(resume_game(bot))
    game.drag(*clearing)
    game.wait_for_animations()
    assert set(taken(game, "motions")) == {"transform", "opacity"}
    game.page.emulate_media(reduced_motion="reduce")
    game.press("u")
    game.drag(*clearing)
    game.wait_for_words()
    assert taken(game, "motions") == []
    assert game.page.evaluate("document.getAnimations().length") == 0
