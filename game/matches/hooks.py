"""What the core asks of matches. Each is whole in its run, so it is exported and merged with that."""

from collections.abc import Mapping, Sequence

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game import clock, models
from game.formats import Words, figure
from game.matches.opponents.roster import OPPONENTS
from game.matches.results import results_of
from game.pages.game import ENDING_STAYS_MS
from game.rules.match import Rival, result_of
from game.store.kinds import RunKind, StandIn
from game.store.matches import MATCH_KIND, read_match


class Matches(RunKind):
    urls = "game.matches.urls"
    stand_ins = (StandIn(r"(runs/[\w-]+/)?match/"),)
    name = MATCH_KIND
    title = gettext_lazy("Match")
    may_restart = False
    has_free_help = False

    def is_resumed(self, run: models.Run) -> bool:
        return not run.over or clock.now() - run.touched <= ENDING_STAYS_MS

    def badges(self, runs: Sequence[models.Run]) -> Mapping[int, Words]:
        """Such as "Match · Night Owl · Won, 420 to 390"."""
        matches = [(run, read_match(run.match)) for run in runs if run.match]
        is_any_open = any(not run.over for run, _match in matches)
        results = results_of(runs[0].player_id) if is_any_open else []
        given_up = {each.run_id for each in results if each.is_given_up}
        badges = {}
        for run, match in matches:
            if match.rival:
                result = _("Given up") if run.pk in given_up else _result_words(run, match.rival_score)
                badges[run.pk] = " · ".join(filter(None, (*self._rival_words(match.rival), result)))
        return badges

    def _rival_words(self, rival: Rival) -> tuple[str, str]:
        if rival.kind == "friend":
            return _("Challenge"), ""
        opponent = OPPONENTS.get(rival.id or "")
        name = str(opponent.name) if opponent else _("Computer")
        return str(self.title), _("Against yourself") if rival.kind == "self" else name


def _result_words(run: models.Run, rival_score: int) -> str:
    """Nothing while it is under way, as the rival's last score is still to be seen."""
    if not run.over:
        return ""
    words = {
        "won": _("Won, %(yours)s to %(theirs)s"),
        "lost": _("Lost, %(yours)s to %(theirs)s"),
        "tied": _("Tied at %(yours)s"),
    }
    return words[result_of(run.score, rival_score)] % {
        "yours": figure(run.score),
        "theirs": figure(rival_score),
    }
