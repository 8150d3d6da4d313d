"""Every form sends once, and only what was changed. Every wait shows, and ends."""

import pytest
from playwright.sync_api import expect

from tests.browser.together import page_of
from tests.support.friend import Friend
from tests.support.width import sampled


def hang(page, pattern):
    held = []
    page.route(pattern, lambda route: held.append(route))
    return held


def expect_wait_then_end(page):
    expect(page.locator("[data-toast=wait]")).to_have_text("Waiting for the server…")
    page.clock.fast_forward(31_000)
    expect(page.locator("[data-toast=wait]")).to_have_count(0)


@sampled("hanging", ["**/stars/*", "**/htmx.min.js"])
def test_a_panel_that_does_not_come_is_waited_for_and_given_up(open_game, hanging):
    game = open_game()
    game.page.clock.install()
    hang(game.page, hanging)
    game.open_menu().get_by_role("link", name="Stars").click()
    expect_wait_then_end(game.page)
    expect(game.page.locator(".message")).to_contain_text("out of reach")
    expect(game.page.get_by_role("dialog")).to_have_count(0)


@sampled("place", ["panel", "page"])
def test_a_form_in_flight_is_not_sent_again_until_its_wait_has_ended(open_game, sqlite_server, place):
    game = open_game()
    page = game.page
    if place == "panel":
        page.get_by_role("link", name="Friends").click()
    else:
        page.goto(f"{sqlite_server.url}/together/")
    page.locator(".ways summary", has_text="More").click()
    page.get_by_label("Your name").fill("Tile Owl")
    page.clock.install()
    held = hang(page, "**/together/")
    # All in one script, as Playwright cannot look at a page that is loading another.
    seen = page.evaluate(
        """async () => {
          const { form } = document.querySelector("[name=name]");
          const toast = async (kind) => {
            for (;;) {
              await new Promise((done) => setTimeout(done, 50));
              const text = document.querySelector(`[data-toast=${kind}]`)?.textContent;
              if (text) return text;
            }
          };
          form.requestSubmit();
          const waiting = await toast("wait");
          form.requestSubmit();
          await __pwClock.controller.fastForward(31000);
          return [waiting, await toast("news")];
        }"""
    )
    assert seen == [
        "Waiting for the server…",
        "The server did not answer. Check your connection, and try again.",
    ]
    assert len(held) == 1
    page.unroute("**/together/")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_text("Saved.", exact=True)).to_be_visible()
    expect(page.get_by_label("Your name")).to_have_value("Tile Owl")


@pytest.mark.wide
@pytest.mark.parametrize("place", ["panel", "page"])
def test_an_untouched_name_neither_returns_nor_wipes_but_an_emptied_one_goes(
    sqlite_server, new_device, place
):
    with Friend(sqlite_server, "Tile Owl") as player:
        page = page_of(player, new_device(), "/" if place == "panel" else "/together/")
        if place == "panel":
            page.get_by_role("link", name="Friends").click()
        field = page.get_by_label("Your name")
        expect(field).to_have_value("Tile Owl")

        def save(name):
            field.evaluate("(field) => { field.dataset.old = ''; field.form.requestSubmit() }")
            expect(page.locator("[name=name]:not([data-old])")).to_have_value(name)
            page.wait_for_load_state()

        for elsewhere in ("", "Corner Cat"):
            player.post("/together/", name=elsewhere)
            save(elsewhere)
        field.fill("")
        save("")
