"""What an export takes from the browser, and what an import says and offers."""

import html
import json
import re

from tests.server.forms import export, said, upload
from tests.support.setups import SOLUTION, play_setup
from tests.together.helpers import playing


def test_an_import_counts_games_and_puzzles_apart(friend):
    player, importer = friend(), friend()
    play_setup(player, SOLUTION)
    assert (
        said(upload(importer, export(player).content)) == "The file has 1 puzzle. All of it is now imported."
    )
    for seed in (1, 2):
        playing(player, 1, seed=seed)
    assert [said(upload(importer, export(player).content)) for _ in range(2)] == [
        "The file has 2 games and 1 puzzle. Imported 2 of them. You had the rest already.",
        "The file has 2 games and 1 puzzle. All of it is here already.",
    ]


def test_a_chosen_language_is_exported_and_offered_if_this_site_has_it(friend):
    def offered(file):
        page = upload(friend(), json.dumps(file).encode()).text
        return json.loads(html.unescape(re.search(r'data-imported-settings="(.*?)"', page)[1]))

    player = friend()
    assert "language" not in export(player, settings="{}").json()["settings"]
    cookies = {"Cookie": f"{player.cookie}; blockfit_language=pt-br"}
    file = player.http.get("/data/export/", params={"settings": "{}"}, headers=cookies).json()
    assert offered(file)["language"] == "pt-br"
    file["settings"]["language"] = "de; path=/x"
    assert "language" not in offered(file)
