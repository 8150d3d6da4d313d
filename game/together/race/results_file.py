"""A room's table as a file for spreadsheets."""

import csv
import io
import re
from datetime import datetime

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.utils.translation import pgettext
from django.views.decorators.http import require_safe

from game.together.race.lookup import find_race
from game.together.race.room import Room, read_room
from game.views.cookie import player_of
from game.views.errors import error_page, found

# Where a formula could begin, in either width. Some countries' spreadsheets split a line at semicolons,
# whatever the quotes.
_FORMULA_START = re.compile(r"""(^|;)(?=[\s"\u200c\u200d]*[-=+@\uff0d\uff1d\uff0b\uff20])""")


@require_safe
def download(request: HttpRequest, token: str) -> HttpResponse:
    room = read_room(found(find_race(token)))
    if not room.may_start(player_of(request)):
        advice = _("Only the host can do that.") if room.race.host_id else _("You are not in this race.")
        return error_page(request, 403, _("These results are not yours to download"), advice)
    made = datetime.fromtimestamp(room.race.created / 1000, settings.DAILY_ZONE)
    disposition = content_disposition_header(True, f"blockfit-race-{made:%Y-%m-%d-%H%M}.csv")
    return HttpResponse(
        # Without the byte order mark, Excel reads it in the computer's own code page.
        _table(room).encode("utf-8-sig"),
        content_type="text/csv; charset=utf-8",
        headers={"Content-Disposition": disposition},
    )


def _table(room: Room) -> str:
    latest = room.race.round
    rounds = [_("Round %(number)s") % {"number": number} for number in range(1, latest + 1)]
    text = io.StringIO()
    csv.writer(text).writerow([pgettext("in a ranking", "Place"), _("Name"), *rounds, _("Total")])
    rows = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    for place, entrant in room.table:
        earlier = [entrant.past_scores.get(number, "") for number in range(1, latest)]
        name = _FORMULA_START.sub(r"\1'", entrant.label)
        rows.writerow([place, name, *earlier, entrant.round_score, entrant.score])
    return text.getvalue()
