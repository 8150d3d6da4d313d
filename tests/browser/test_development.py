"""`runserver`, which `make dev` runs, on a copy of the source."""

import pytest
from playwright.sync_api import expect

from tests.browser.faults import play_saved
from tests.support.bot import Bot
from tests.support.process import wait_until
from tests.support.scratch_tree import append_to, copy_source, replace_in


@pytest.mark.early
@pytest.mark.wide
def test_runserver_plays_and_shows_each_edit_in_the_open_page(start_server, open_game, connect, tmp_path):
    server = start_server(env=copy_source(tmp_path), start=False)
    server.launch = lambda: server.spawn([server.program, "runserver", server.port], env=server.env)
    game, bot = open_game(server=server.start(), service_workers="allow"), Bot()
    play_saved(game, bot.careful(1))
    assert connect(server, "websocket").open(edition="classic")
    root = game.page.locator("html")

    append_to(tmp_path / "frontend/styles/base.css", "html { z-index: 7; }")
    expect(root).to_have_css("z-index", "7")

    append_to(tmp_path / "frontend/entries/main.js", 'document.documentElement.dataset.script = "edited";')
    expect(root).to_have_attribute("data-script", "edited")

    replace_in(tmp_path / "game/templates/base.html", "<html ", '<html data-python="{% edited %}" ')
    expect(game.page.locator("h1")).to_contain_text("TemplateSyntaxError")

    tags = tmp_path / "game/pages/template_tags.py"
    append_to(tags, "\ndef unfinished(")
    wait_until(lambda: "'(' was never closed" in server.log, "the broken edit to be tried")
    append_to(tags, "): pass\nregister.simple_tag(lambda: 'edited', name='edited')\n")
    expect(root).to_have_attribute("data-python", "edited")
    expect(game.board).to_be_visible()
    game.expect_state(bot.state)
