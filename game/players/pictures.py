"""Each player's small picture, made of tiles."""

from game import models

PICTURES = (
    "b...b bbbbb bgbgb bbbbb .bbb.",
    ".d.d. ddddd ddddd .ddd. ..d..",
    "..f.. .fff. fffff ..m.. ..m..",
    "..c.. .ccc. ccccc .aaa. .ama.",
    "..... .gg.l ggggl .gg.l .....",
    "a.a.a aaaaa acaca aaaaa .....",
    "ee.ee eekee ..k.. eekee e...e",
    "..h.. ..hh. ..h.. mmmmm .mmm.",
    "..k.. .kak. ..k.. n.n.n .nnn.",
    "..l.. .lil. .lll. .lll. c.b.c",
    ".ccc. coccc cccoc ..o.. ..o..",
    "i...i .iii. iaiai iiiii .i.i.",
)
"""A cat, heart, tree, house, fish, crown, butterfly, boat, flower, rocket, mushroom and monster.

Players store a place in this list, so only add to its end.
"""


def picture_of(player: models.Player) -> int:
    """One who has not chosen has one that follows from their key."""
    return int(player.key, 16) % len(PICTURES) if player.picture is None else player.picture
