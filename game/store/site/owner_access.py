"""The site's owner is any browser that has spent a link from `blockfit owner`. Only hashes are stored."""

import hashlib
import secrets
from collections.abc import Mapping

from django.db.models import QuerySet
from django.utils.crypto import salted_hmac

from game import clock
from game.limits import owner as limits
from game.models import OwnerPass
from game.store.database.steps import in_order

_COOKIE = "blockfit_owner_"
_MOST_COOKIES = 20


def cookie_name() -> str:
    """Cookies ignore ports, so two sites on one host need a name each. It goes with the data folder."""
    return f"{_COOKIE}{salted_hmac('the name of the owner cookie', '').hexdigest()[:8]}"


def new_link() -> str:
    with in_order():
        return _new_pass(limits.LINK_LIFE, is_link=True)


def is_good_link(token: str) -> bool:
    return _live(is_link=True).filter(pk=_hashed(token)).exists()


def spend_link(token: str, label: str) -> str | None:
    """The token for the browser's cookie, if the link was good."""
    with in_order():
        spent, _ = _live(is_link=True).filter(pk=_hashed(token)).delete()
        return _new_pass(limits.ACCESS_LIFE, is_link=False, label=label) if spent else None


def has_access(cookies: Mapping[str, str]) -> bool:
    """It makes no query for a browser without an owner's cookie."""
    return access_ends(cookies) is not None


def access_ends(cookies: Mapping[str, str]) -> int | None:
    return _held_in(cookies).values_list("expires", flat=True).first()


def browsers() -> QuerySet[OwnerPass]:
    return _live(is_link=False)


def open_passes() -> int:
    return OwnerPass.objects.filter(expires__gt=clock.now()).count()


def end_access(cookies: Mapping[str, str]) -> None:
    with in_order():
        _held_in(cookies).delete()


def end_all_access() -> int:
    """Unspent links end too. Returns how many browsers had access."""
    with in_order():
        count = browsers().count()
        OwnerPass.objects.all().delete()
    return count


def _held_in(cookies: Mapping[str, str]) -> QuerySet[OwnerPass]:
    """Under any such name, since another of the site's hosts may have set it."""
    tokens = [token for name, token in cookies.items() if name.startswith(_COOKIE)]
    return browsers().filter(pk__in=[_hashed(token) for token in tokens[-_MOST_COOKIES:]])


def _live(*, is_link: bool) -> QuerySet[OwnerPass]:
    return OwnerPass.objects.filter(is_link=is_link, expires__gt=clock.now())


def _new_pass(life: int, *, is_link: bool, label: str = "") -> str:
    kept = _live(is_link=is_link).order_by("-expires").values_list("pk", flat=True)[: limits.PASSES - 1]
    OwnerPass.objects.filter(is_link=is_link).exclude(pk__in=list(kept)).delete()
    token = secrets.token_urlsafe(32)
    OwnerPass.objects.create(pk=_hashed(token), is_link=is_link, label=label, expires=clock.now() + life)
    return token


def _hashed(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()
