"""A puzzle's code, in both languages."""

import json
import random
import subprocess
from itertools import product

import msgspec
import pytest

from game.puzzles.codes import DamagedCode, decode_setup, encode_setup
from game.rules.setup import setup_from
from tests.rules.random_setups import GOALS, random_setup
from tests.support.editions import EDITIONS, ROOT
from tests.support.programs import require_program
from tests.support.setups import two_gaps

CLASSIC = EDITIONS["classic"]
IN_NODE = """
import { readFileSync } from "node:fs";
import { decodeSetup, encodeSetup } from "./frontend/engine/rules/setup-code.js";
const answers = JSON.parse(readFileSync(0, "utf8")).map(({ revision, rules, setup, code }) => [
  encodeSetup(revision, rules, setup), decodeSetup(rules, code), decodeSetup(rules, code.replace("-", "-a")),
]);
console.log(JSON.stringify(answers));
"""


def test_both_languages_write_the_same_code_and_read_the_same_setup_back():
    rng, cases = random.Random(1), []
    for edition, kind in product(EDITIONS.values(), GOALS * 20):
        setup, _played = random_setup(edition, kind, rng)
        code = encode_setup(edition, setup)
        assert decode_setup(edition, code) == setup
        cases.append({"revision": edition.revision, "rules": edition.rules, "setup": setup, "code": code})
    sent = msgspec.json.encode(cases)
    command = [require_program("node"), "--input-type=module", "--eval", IN_NODE]
    answers = subprocess.run(command, input=sent, cwd=ROOT, capture_output=True, check=True).stdout
    assert json.loads(answers) == [[case["code"], case["setup"], None] for case in json.loads(sent)]


def test_a_link_that_was_sent_keeps_its_meaning():
    assert decode_setup(CLASSIC, "68525e41489d9852-____abcd99999999992-0000-l01-jbyh") == setup_from(
        CLASSIC, two_gaps()
    )


def test_every_cut_and_every_changed_character_is_noticed():
    code = encode_setup(CLASSIC, setup_from(CLASSIC, two_gaps()))
    for index, held in enumerate(code):
        changed = [code[:index] + mark + code[index + 1 :] for mark in "019abfzAZ_-" if mark != held]
        for damaged in (code[:index], code[index + 1 :], *changed):
            with pytest.raises(DamagedCode):
                decode_setup(CLASSIC, damaged)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [({"board": ("#" * 10, *["." * 10] * 9)}, "full already"), ({"board": ("..",) * 2}, "has 10 rows")],
)
def test_a_whole_code_of_a_faulty_setup_is_refused_with_the_cause(changes, cause):
    faulty = msgspec.structs.replace(setup_from(CLASSIC, two_gaps()), **changes)
    with pytest.raises(DamagedCode, match=cause):
        decode_setup(CLASSIC, encode_setup(CLASSIC, faulty))
