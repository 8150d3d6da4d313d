"""Edition files as a host might write them."""

from game.rules.edition_file import parse_edition


def edition_text(name, size, bonus=10):
    return f"""id = "{name}"
title = "{name.title()}"
summary = "A host’s own game."
size = {size}
line_bonus = {[bonus * lines for lines in range(1, size + 2)]}
streak_cap = 2
tiers = [0]
pieces = [
  {{ id = "dot", shape = ["#"], weights = [1] }},
  {{ id = "corner", shape = ["##", "#."], weights = [1] }},
  {{ id = "span-h", shape = ["{"#" * size}"], weights = [1] }},
  {{ id = "span-v", shape = {["#"] * size}, weights = [1] }},
]
"""


def write_edition(folder, name, size, **options):
    """Writes `name`.toml, and returns the edition for a bot to play."""
    content = edition_text(name, size, **options).encode()
    (folder / f"{name}.toml").write_bytes(content)
    return parse_edition(content)
