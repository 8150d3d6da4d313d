"""A player's day is their own calendar day, unless the host has set one zone for everyone."""

from collections.abc import Callable, Mapping
from datetime import UTC, tzinfo
from functools import cache
from zoneinfo import ZoneInfo, available_timezones

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone

COOKIE_NAME = "blockfit_zone"

Handler = Callable[[HttpRequest], HttpResponse]

_known_zones = cache(available_timezones)


def zone_in(cookies: Mapping[str, str]) -> tzinfo:
    name = cookies.get(COOKIE_NAME)
    return settings.DAILY_ZONE or (ZoneInfo(name) if name and name in _known_zones() else UTC)


def use_players_zone(get_response: Handler) -> Handler:
    _known_zones()  # Listing them reads hundreds of files, which no request should wait for.

    def middleware(request: HttpRequest) -> HttpResponse:
        with timezone.override(zone_in(request.COOKIES)):
            return get_response(request)

    return middleware
