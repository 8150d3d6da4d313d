import re

import pytest


def links_on(client, path):
    """The navigation's links: the label, the address and whether it is the current one."""
    navigation = re.search(r'<nav class="sections".*?</nav>', client.http.get(path).text, re.DOTALL)[0]
    links = re.findall(r'href="([^"]+)"([^>]*)><svg.*?</svg><span class="label">(\w+)</span></a>', navigation)
    return [(label, address, "aria-current" in rest) for address, rest, label in links]


@pytest.mark.parametrize(
    ("path", "current"),
    [
        ("/", "Play"),
        ("/play/", "Play"),
        ("/offline/game/", "Play"),
        ("/puzzles/", "Puzzles"),
        ("/puzzles/endless/", "Puzzles"),
        ("/daily/classic/", "Daily"),
        ("/daily/grand/board/", "Daily"),
        ("/together/", "Friends"),
        ("/stars/", "You"),
        ("/no-such-page/", None),
    ],
)
def test_every_page_has_the_same_navigation_and_marks_its_own_section(server, connect, path, current):
    sections = {
        "Play": "/play/",
        "Puzzles": "/puzzles/",
        "Daily": "/daily/classic/",
        "Friends": "/together/",
        "You": "/runs/",
    }
    expected = [(label, address, label == current) for label, address in sections.items()]
    assert links_on(connect(server), path) == expected
