"""The two cards on You."""

from statistics import mean
from typing import Any

from django.urls import reverse

from game.pages.chart import line_chart
from game.rules.edition import Edition
from game.skill.habits import keeping, practice
from game.skill.habits.diagnosis import diagnose
from game.skill.habits.pictures import picture_of
from game.skill.habits.recent import Judged, examples_of, recent_games
from game.skill.habits.reports import Habit
from game.skill.habits.words import HABITS
from game.store.editions import edition_at
from game.store.players import PlayerRef

GAMES_CHARTED = 30
_FEWEST_COMPARED, _MOST_AVERAGED = 2, 5


def cards_for(player: PlayerRef | None, edition: Edition) -> dict[str, Any]:
    """Accuracy is the edition's. A habit is looked for in the games of all editions."""
    if not player:
        return {}
    games = recent_games(player.id)
    diagnosis = diagnose([(game.hands, game.habits) for game in games])
    is_behind = keeping.waiting_games(player.id).exists()
    return {
        "accuracy": _accuracy(player.id, edition),
        "diagnosis": diagnosis,
        "habit": _habit(player, games, diagnosis.habit) if diagnosis.habit else None,
        "refresh": reverse("habit-cards", query={"edition": edition.id}) if is_behind else "",
    }


def _accuracy(player_id: int, edition: Edition) -> dict[str, Any] | None:
    rows = keeping.reports_of(player_id).filter(run__edition__slug=edition.id, hands__gt=0)
    values = [value or 0 for value in rows.values_list("accuracy", flat=True)[:GAMES_CHARTED]][::-1]
    if not values:
        return None
    count = min(_MOST_AVERAGED, len(values) // 2)
    is_compared = count >= _FEWEST_COMPARED
    return {
        "now": round(mean(values[-count:] if is_compared else values)),
        "before": round(mean(values[-2 * count : -count])) if is_compared else None,
        "chart": line_chart(values, highest=100) if len(values) > 1 else None,
    }


def _habit(player: PlayerRef, games: list[Judged], habit: Habit) -> dict[str, Any]:
    examples = examples_of(player.id, games, habit)
    card = {"id": habit, "words": HABITS[habit], "practice": practice.first_address(player, habit, examples)}
    if not examples:
        return card
    run, example = examples[0]
    edition = edition_at(run.revision)
    return card | {
        "yours": picture_of(edition, example, example.yours, example.marks.yours),
        "better": picture_of(edition, example, example.better, example.marks.better),
        "review": f"{reverse('review', args=[run.uuid])}#move-{example.move + 1}",
    }
