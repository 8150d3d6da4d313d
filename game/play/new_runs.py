"""Creates the run that an `open` names: a new one, a claimed one or a fork."""

import secrets

from game.caller import Caller
from game.limits import allowances
from game.play.batch import Batch
from game.play.forks import LongFork
from game.play.messages import Fork, Open
from game.rules.edition import Edition
from game.rules.match import FaultyMatch
from game.rules.run import Refused
from game.rules.setup import FaultySetup, Setup, setup_from
from game.store import storage
from game.store.database.steps import COMMANDS_PER_STEP
from game.store.editions import edition_at, find_edition, slug_at
from game.store.endless_start import endless_start
from game.store.kinds import Claim, claim_for, kind_named
from game.store.matches import match_columns
from game.store.players import PlayerRef, create_player
from game.store.setups import stored_setup
from game.store.summaries import Summary


class NeedsLongFork(Exception):
    """The fork is too long to copy while the batch waits."""

    def __init__(self, fork: LongFork) -> None:
        self.fork = fork


def unknown_run() -> Refused:
    return Refused("unknown_run", "You have no run with that id.")


def named_edition(message: Open, summary: Summary | None) -> Edition | None:
    if message.edition is None and message.revision is None:
        return None
    if summary and message.edition == summary.slug and message.revision in (None, summary.revision):
        return summary.edition  # Its file may have been removed since.
    edition = find_edition(message.edition, message.revision)
    if edition is None:
        name = " at revision ".join(filter(None, (message.edition, message.revision)))
        raise Refused("bad_message", f"This server has no edition {name}.")
    return edition


def named_setup(message: Open, edition: Edition | None) -> Setup | None:
    if message.setup is None:
        if message.level:
            raise Refused("bad_message", "A `level` needs a `setup` beside it.")
        return None
    if edition is None:
        raise Refused("bad_message", "A setup needs an `edition` beside it.")
    try:
        setup = setup_from(edition, message.setup)
    except FaultySetup as fault:
        raise Refused("bad_message", str(fault)) from None
    if message.level and setup.is_dealt:
        raise Refused("bad_message", "A `level` needs a `setup` that lists its `pieces`.")
    return setup


def create_run(
    batch: Batch,
    caller: Caller,
    message: Open,
    player: PlayerRef | None,
    edition: Edition | None,
    setup: Setup | None,
) -> tuple[PlayerRef, Summary]:
    if player and message.fork:
        return player, _fork(batch, caller, player, message, message.fork)
    claim = claim_for(message.run)
    if claim and _agrees(message, claim):
        edition = edition_at(claim.revision)
    else:
        claim = None
    if edition is None or message.fork:
        raise unknown_run()
    as_match = _checked_match(message, edition)
    if player is None:
        allowances.new_players.spend(caller.address)
        player = batch.players[caller.token_hash] = create_player(caller.token_hash, caller.device_label)
    storage.check_new_run(player.id, edition.revision)
    allowances.new_runs.spend(player.key)
    more: dict[str, object] = {"created": batch.time_of(message.age) or batch.now}
    if claim:
        summary = batch.create(player, message.run, edition, "standard", claim.seed, kind=claim.kind, **more)
        claim.on_created(caller, player.id, summary.id)
        return player, summary
    # Beside listed pieces, a seed deals nothing. It is only kept.
    is_dealt = setup is None or setup.is_dealt
    seed = secrets.randbits(32) if message.seed is None and is_dealt else message.seed or 0
    more |= {"born_practice": message.practice, "practice": message.practice}
    more["rewound"] = message.mode == "pure" and bool(message.rewound)
    more["setup"], more["setup_id"] = stored_setup(edition.id, setup)
    more |= endless_start(message.level, message.first_tries, seed, setup)._asdict()
    return player, batch.create(player, message.run, edition, message.mode, seed, **more | as_match)


def _checked_match(message: Open, edition: Edition) -> dict[str, str]:
    if message.match is None:
        return {}
    if message.seed is None or message.setup is not None or message.mode != "standard":
        raise Refused("bad_message", "A `match` needs a `seed`, the standard `mode` and no `setup`.")
    try:
        return match_columns(edition, message.seed, message.match)
    except FaultyMatch as fault:
        raise Refused("bad_message", str(fault)) from None


def _agrees(message: Open, claim: Claim) -> bool:
    """Moves that were made on any other deal would not replay on the claimed one."""
    is_plain = (
        message.mode == "standard" and message.setup is None and not (message.practice or message.match)
    )
    is_same_game = message.edition in (None, slug_at(claim.revision))
    return (
        is_plain
        and is_same_game
        and message.seed in (None, claim.seed)
        and message.revision in (None, claim.revision)
    )


def _fork(batch: Batch, caller: Caller, player: PlayerRef, message: Open, fork: Fork) -> Summary:
    source = batch.summary(player, fork.run.lower())
    if source is None:
        raise unknown_run()
    if fork.seq > source.seq:
        raise Refused("out_of_sync", f"The run to fork has only {source.seq} commands.")
    storage.check_new_run(player.id, source.revision)
    storage.check_commands(batch.totals(player.id).commands + fork.seq)
    allowances.new_runs.spend(player.key)
    allowances.forked_commands.spend(player.key, fork.seq)
    allowances.forked_from_address.spend(caller.address, fork.seq)
    # A browser says that it took nothing back when it only rescues moves that lost a conflict.
    takes_back = source.mode == "pure" and fork.seq > 0 and message.rewound is not False
    rewound = bool(source.rewound) or takes_back
    # A second try at a match must not stand in for a lost one.
    rescued = fork.rescued and not (source.match or kind_named(source.kind).is_against_clock)
    if fork.seq > COMMANDS_PER_STEP:
        raise NeedsLongFork(LongFork(caller.token_hash, message.run, source, fork.seq, rewound, rescued))
    return batch.fork(player, message.run, source, fork.seq, rewound=rewound, rescued=rescued)
