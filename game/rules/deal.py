"""The deal: which piece draw number k brings, given the seed and the score."""

from bisect import bisect_right

from game.rules.edition import Edition

HAND_SIZE = 3
LARGEST_SEED = _UINT32 = 2**32 - 1


def roll(seed: int, draw: int) -> int:
    mixed = (seed + (draw + 1) * 0x9E3779B9) & _UINT32
    mixed = ((mixed ^ (mixed >> 16)) * 0x85EBCA6B) & _UINT32
    mixed = ((mixed ^ (mixed >> 13)) * 0xC2B2AE35) & _UINT32
    return mixed ^ (mixed >> 16)


def tier_at(edition: Edition, score: int) -> int:
    return bisect_right(edition.rules.tiers, score) - 1


def draw_piece(edition: Edition, seed: int, draw: int, score: int) -> str:
    totals = edition.running_totals[tier_at(edition, score)]
    pick = (roll(seed, draw) * totals[-1]) >> 32
    return edition.rules.pieces[bisect_right(totals, pick)].id


def draw_hand(edition: Edition, seed: int, drawn: int, score: int) -> tuple[str, ...]:
    return tuple(draw_piece(edition, seed, drawn + slot, score) for slot in range(HAND_SIZE))
