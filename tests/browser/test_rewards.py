"""What a move is answered with: callouts, the combo on the frame, and the offer of sound."""

import pytest
from playwright.sync_api import expect

from tests.support.bot import Bot, apply, careful_placement
from tests.support.width import sampled

# Each callout's animations are held at a time, and the callout is then measured.
AT_TIME = """(callout, time) => {
  for (const animation of callout.getAnimations()) animation.currentTime = time;
  const own = callout.getBoundingClientRect();
  const covered = [".board", ".tray"].filter((selector) => {
    const { left, right, top, bottom } = document.querySelector(selector).getBoundingClientRect();
    return own.left < right && left < own.right && own.top < bottom && top < own.bottom;
  });
  return { opacity: getComputedStyle(callout).opacity, covered };
}"""
READABLE = {"opacity": "1", "covered": []}


def before(edition, *wanted):
    """A bot, and its next placements, whose outcomes pass these tests in turn."""
    for seed in range(200):
        bot, outcomes = Bot(edition, seed), []
        while len(outcomes) < 60:
            placement = careful_placement(bot.edition, bot.run.position)
            outcomes.append(apply(bot.edition, bot.run, placement)[1])
            bot.play(placement)
            if bot.run.over:
                break
            last = outcomes[-len(wanted) :]
            if len(last) == len(wanted) and all(test(each) for test, each in zip(wanted, last, strict=True)):
                earlier = Bot(edition, seed)
                earlier.play(*bot.commands[: -len(wanted)])
                return earlier, bot.commands[-len(wanted) :], last
    raise LookupError("No run had such moves.")


def combo_of(length):
    return lambda outcome: outcome.lines == 1 and outcome.position.streak == length


def no_clear(outcome):
    return outcome.lines == 0


def stop_animations(game):
    game.page.locator(".combo").wait_for(state="attached")
    game.page.context.new_cdp_session(game.page).send("Animation.setPlaybackRate", {"playbackRate": 0})


@pytest.mark.motion
@sampled("size", [(320, 568), (568, 320), (1366, 768)], 0)
def test_points_leave_the_board_for_the_next_piece_and_stay_a_second_however_fast_the_moves(
    resume_game, size
):
    bot, moves, outcomes = before("streak", combo_of(1), combo_of(2), no_clear)
    game = resume_game(bot, size=size)
    stop_animations(game)
    callouts = game.page.locator(".callout")
    game.key(*moves[0])
    expect(callouts).to_have_text([f"+{outcomes[0].points}"])
    assert callouts.evaluate(AT_TIME, 150)["covered"] == [".board"]
    assert [callouts.evaluate(AT_TIME, time) for time in (1450, 450)] == [READABLE] * 2

    game.key(*moves[1])
    game.wait_for_words()
    game.key(*moves[2])
    expect(callouts).to_have_text([f"+{outcomes[0].points}", f"Combo of 2!+{outcomes[1].points}"])
    assert [callout.evaluate(AT_TIME, 150) for callout in callouts.all()] == [READABLE] * 2
    game.press("u")
    expect(callouts).to_have_count(0)


@pytest.mark.wide
def test_with_reduced_motion_the_points_stand_still_for_as_long(resume_game):
    bot, moves, outcomes = before("classic", combo_of(2))
    game = resume_game(bot)
    game.page.clock.install()
    game.page.locator(".combo").wait_for(state="attached")
    game.page.clock.pause_at(game.page.evaluate("Date.now() / 1000") + 5)
    game.key(*moves[0])
    game.page.clock.run_for(1200)
    callout = game.page.locator(".callout")
    expect(callout).to_have_text(f"Combo of 2!+{outcomes[0].points}")
    assert callout.evaluate(AT_TIME, 0) == READABLE
    # Classic pays nothing for a combo.
    expect(game.page.locator(".combo-tab")).to_have_text("Combo2")
    game.page.clock.run_for(1000)
    expect(callout).to_have_count(0)


def test_a_combo_and_its_grace_are_seen_and_heard_and_outlast_a_reload_an_undo_and_a_redo(resume_game):
    bot, moves, _ = before("burst", combo_of(5), no_clear, no_clear, no_clear)
    game = resume_game(bot)
    combo, heard = game.page.get_by_role("img", name="Combo of"), game.page.locator("#announcer")
    pips, flames = combo.locator("[data-left]"), combo.locator(".combo-flames > *")
    expect(combo).to_have_attribute("data-combo", "4")
    expect(flames).to_have_count(0)
    graces = [
        "The combo can wait 2 moves.",
        "The combo can wait 1 move.",
        "Clear a line now to keep the combo.",
    ]
    for move, left, words in zip(moves, (2, 1, 0), graces, strict=False):
        game.key(*move)
        expect(heard).to_contain_text(words)
        expect(combo).to_have_accessible_name(f"Combo of 5. {words}")
        expect(pips).to_have_count(left)
    game.key(*moves[3])
    expect(heard).to_contain_text("The combo is over.")
    expect(combo).to_be_hidden()

    game.press("u", "u")
    expect(heard).to_contain_text(graces[1])
    expect(pips).to_have_count(1)
    game.press("y")
    expect(pips).to_have_count(0)
    game.reload()
    expect(combo).to_have_text("Combo×5")
    expect(combo).to_have_attribute("data-grace", "0")
    expect(flames).to_have_count(4)


def test_boxes_are_named_on_the_board_in_the_preview_and_in_the_clear(resume_game):
    bot, moves, outcomes = before("boxes", lambda outcome: [each.kind for each in outcome.cleared] == ["box"])
    game, (box,) = resume_game(bot), outcomes[0].cleared
    expect(game.board).to_have_accessible_name("Board, 9 by 9, in boxes of 3 by 3")
    assert game.square(3, 8).get_attribute("aria-label").endswith(", in box 6")
    slot, row, col = moves[0]
    game.press(str(slot + 1))
    game.steer(row, col)
    heard = game.page.locator("#announcer")
    expect(heard).to_contain_text(f"clears 1 line: box {box.number + 1}.")
    expect(game.board.locator(f"[data-clearing=box][data-box='{box.number + 1}']")).to_have_count(9)
    game.press("Enter")
    expect(heard).to_contain_text(f"Cleared 1 line: box {box.number + 1}.")


@sampled("is_taken", [False, True], 1)
def test_sound_is_offered_once_after_a_good_clear_and_takes_no_focus(resume_game, is_taken):
    bot, moves, _ = before("classic", lambda outcome: outcome.lines == 2)
    game = resume_game(bot, size=(320, 568), touch=True)
    offer = game.button("Sound on?")
    game.page.locator(".combo").wait_for(state="attached")
    expect(offer).to_have_count(0)
    game.play(bot.play(*moves))
    expect(offer).to_be_visible()
    expect(game.board).to_be_focused()
    assert len(game.controls) <= 6
    if is_taken:
        offer.press("Enter")
        expect(game.board).to_be_focused()
    else:
        game.play(bot.careful(3), by="key")
    expect(offer).to_have_count(0)
    expect(game.page.locator("[data-action=sound]")).to_have_attribute("aria-pressed", str(is_taken).lower())

    game.reload()
    game.page.locator(".combo").wait_for(state="attached")
    game.play(["undo"] * (1 if is_taken else 4) + ["redo"])
    game.wait_for_words()
    expect(offer).to_have_count(0)
