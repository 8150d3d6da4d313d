import pytest
from playwright.sync_api import expect

from tests.browser.around import cut_off, figures, open_panel, played
from tests.browser.audits import layout_faults

SMALLEST = (320, 568)


def test_the_indicator_is_quiet_when_saved_and_says_when_only_this_browser_has_the_moves(resume_game):
    bot = played()
    game = resume_game(bot, size=SMALLEST)
    indicator = game.page.locator("[data-save]")
    game.expect_save()
    assert indicator.bounding_box()["width"] < 10
    game.act("sound")

    mend = cut_off(game)
    game.play(bot.careful(3) + bot.play("undo"))
    best = figures(game)["Best"]
    game.expect_save("local")
    expect(indicator).to_have_text("Only on this device")
    expect(indicator).to_be_in_viewport(ratio=1)
    assert indicator.bounding_box()["width"] > 50

    # The server knows none of this, so it all comes from the browser's own copy.
    game.reload()
    game.expect_state(bot.state)
    assert figures(game)["Best"] == best != "0"
    expect(game.page.locator("[data-action=sound]")).to_have_attribute("aria-pressed", "true")
    expect(open_panel(game, "Stars")).to_contain_text("2 / 8")
    assert game.player.open(game.run)["seq"] == 0

    mend()
    game.expect_save()
    assert game.player.open(game.run)["state"] == bot.state


@pytest.mark.wide
def test_when_nothing_can_be_saved_it_warns_to_keep_the_tab_open_and_play_goes_on(resume_game):
    bot = played()
    game = resume_game(bot, size=SMALLEST)
    game.page.add_init_script("Storage.prototype.setItem = () => { throw new DOMException('Full') }")
    mend = cut_off(game)
    game.play(bot.careful(1))
    game.expect_save("unavailable")
    game.play(bot.careful(2))
    game.expect_state(bot.state)
    warning = game.page.locator(".message")
    expect(warning).to_contain_text("Keep this tab open")
    assert layout_faults(game.page) == []
    mend()
    game.expect_save()
    expect(warning).not_to_contain_text("Keep this tab open")
