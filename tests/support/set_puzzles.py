"""A group's set puzzles, as its leader uses them."""

import re

from tests.support.puzzles import code_of, numbered_setup


def set_puzzles(group, count=3, **fields):
    links = "\n".join(code_of(numbered_setup(number)) for number in range(1, count + 1))
    made = group.leader.post(f"{group.path}sets/new/", **(fields or {"links": links}))
    assert made.status_code == 302, made.text
    return made.headers["location"]


def table(group, path):
    page = group.leader.http.get(path).raise_for_status().text
    cells = [
        mark + " late" * bool(late) for mark, late in re.findall(r'<td data-mark="(\w+)"( data-late)?', page)
    ]
    rows = re.findall(r'<tr data-cells="(\d+)">.*?<bdi>(.*?)</bdi>', page)
    return {name: [cells[int(digit)] for digit in digits] for digits, name in rows}
