"""What a browser may send. docs/programming/messages.md describes the fields that are promised."""

import re
from typing import Annotated

import msgspec
from msgspec import Meta

from game.limits import sizes
from game.rules.deal import LARGEST_SEED
from game.rules.match import Match
from game.rules.position import Placement
from game.rules.run import Mode, Op
from game.store.endless_start import Level

_UUID = r"[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"
_COMMAND_ID = r"[A-Za-z0-9._~-]{1,32}"

RunId = Annotated[str, Meta(pattern=rf"\A{_UUID}\Z")]
CommandId = Annotated[str, Meta(pattern=rf"\A{_COMMAND_ID}\Z")]
Name = Annotated[str, Meta(pattern=r"\A[a-z0-9_-]{1,32}\Z")]
Seed = Annotated[int, Meta(ge=0, le=LARGEST_SEED)]
Count = Annotated[int, Meta(ge=0, le=2**31 - 1)]
Age = Annotated[int, Meta(ge=0, le=2**53 - 1)]
UNKNOWN_AGE = 2**31 - 1
"""For what is only being passed on: long ago, but with no claim about when."""


class _AboutRun(msgspec.Struct, tag_field="type", gc=False):
    run: RunId

    def __post_init__(self) -> None:
        self.run = self.run.lower()


class Fork(msgspec.Struct):
    run: RunId
    seq: Count
    rescued: bool = False
    """It is for moves that lost a conflict, which were made with no knowledge of the source's."""


class Open(_AboutRun, tag="open"):
    edition: Name | None = None
    revision: Name | None = None
    mode: Mode = "standard"
    seed: Seed | None = None
    setup: object = None
    """Checked against the edition, once that is known."""
    level: Level = 0
    first_tries: Count = 0
    """With `level`, the standing at which an endless puzzle began."""
    match: Match | None = None
    fork: Fork | None = None
    since: Count | None = None
    practice: bool = False
    rewound: bool | None = None
    """Whether a `pure` run takes back moves, and so cannot raise that mode's best. A fork does by default."""
    age: Age | None = None
    device: Annotated[str, Meta(max_length=64)] | None = None
    """The mark of the cookie that the browser last played under, or "" to be told the present one."""


class Command(_AboutRun, tag="command"):
    seq: int
    prev: Annotated[str, Meta(max_length=32)]
    id: CommandId
    op: Op
    slot: int | None = None
    row: int | None = None
    col: int | None = None
    ms: Count | None = None
    age: Age = 0
    made: Age | None = None
    """When it was made, if that is not `age`."""
    seen: bool = False
    """The sender knows of a run that went further on these pieces, so this one is practice from here on."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.op == "place" and self.placement is None:
            raise ValueError("`place` needs `slot`, `row` and `col`")

    @property
    def placement(self) -> Placement | None:
        if self.op != "place" or self.slot is None or self.row is None or self.col is None:
            return None
        return Placement(self.slot, self.row, self.col)


class Heartbeat(_AboutRun, tag="heartbeat"):
    ms: Count = 0
    record: bool = False


class Malformed(msgspec.Struct):
    """Stands in for a message that failed the format check, so that its refusal keeps its place in line."""

    problem: str
    run: str = ""
    id: str = ""
    code: str = "bad_message"


Message = Open | Command | Heartbeat | Malformed


class _Ids(msgspec.Struct):
    run: object = None
    id: object = None


_decoder = msgspec.json.Decoder(Open | Command | Heartbeat)
UNREADABLE = (msgspec.DecodeError, UnicodeError, RecursionError)


def parse_message(text: str) -> Message:
    if len(text) > sizes.MESSAGE_BYTES:
        return Malformed(f"The limit is {sizes.MESSAGE_BYTES:,} characters in a message.", code="limit")
    if sizes.is_too_deep(text):
        return Malformed(f"The limit is {sizes.JSON_DEPTH} levels of JSON in a message.", code="limit")
    try:
        message: Message = _decoder.decode(text)
    except UNREADABLE as error:
        return _malformed(text, f"That message cannot be read: {str(error)[:200]}.")
    return message


def _malformed(text: str, problem: str) -> Malformed:
    try:
        ids = msgspec.json.decode(text, type=_Ids)
    except UNREADABLE:
        return Malformed(problem)
    return Malformed(problem, _if_matching(_UUID, ids.run).lower(), _if_matching(_COMMAND_ID, ids.id))


def _if_matching(pattern: str, value: object) -> str:
    return value if isinstance(value, str) and re.fullmatch(pattern, value) else ""
