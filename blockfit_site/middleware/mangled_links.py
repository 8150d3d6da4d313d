"""Opens the page that a link meant, when a chat app or a sentence has left marks on its end."""

import re
import unicodedata
from urllib.parse import quote_plus, unquote, unquote_plus

from django.conf import settings
from django.http import HttpRequest, HttpResponse, HttpResponseRedirect
from django.urls import is_valid_path
from django.utils.encoding import escape_uri_path

from blockfit_site.middleware.headers import Handler

# A token may end in either, so they are stray only where they stand alone.
_IN_TOKENS = "-_"
_HTML_ESCAPE = re.compile(r"&(gt|quot|apos|#39|#x27|nbsp)(;|%3B)")
# A number, a date or a word. One such as 1.5 is left for its view to refuse.
_PLAIN = r"[A-Za-z0-9]+([-_.,]+[A-Za-z0-9]+)*"
# What a link's query may end in; "" is a flag with no value. Any other value may hold marks of its own.
_VALUES = dict.fromkeys(("", "before", "day", "mode", "page", "seed", "show"), _PLAIN) | {
    "edition": r"[a-z0-9_-]+"
}
_LONGEST = 2000


def mend_mangled_links(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        path, query = request.path_info, request.META.get("QUERY_STRING", "")
        if request.method in ("GET", "HEAD") and len(path + query) <= _LONGEST:
            meant_path, meant_query = _meant_path(path), _meant_query(query)
            if (meant_path, meant_query) != (path, query) and (page := _page_at(meant_path)):
                address = settings.PATH_PREFIX + escape_uri_path(page)
                return HttpResponseRedirect(f"{address}?{meant_query}" if meant_query else address)
        return get_response(request)

    return middleware


def _page_at(path: str) -> str | None:
    return next((each for each in (path, f"{path}/") if is_valid_path(each)), None)


def _meant_path(path: str) -> str:
    text = _HTML_ESCAPE.sub(" ", unquote(path))  # Some apps escape a link twice.
    kept = _without_stray_end(text, sparing=_IN_TOKENS)
    if not _without_stray_end(kept.rpartition("/")[2]):
        kept = _without_stray_end(kept.rpartition("/")[0], sparing=_IN_TOKENS)
    if text in (kept, f"{kept}/") or (text.rstrip("/ ") == kept and is_valid_path(text)):
        kept = text
    if is_valid_path(kept) or (_page_at(kept) and kept.isascii()):
        return kept or "/"
    # Words may follow with no space between, as they do in Chinese and Japanese.
    start = re.split(r"[^A-Za-z0-9/_-]", kept, maxsplit=1)[0]
    return start if start.strip("/") and _page_at(start) and not _page_at(kept) else kept


def _meant_query(query: str) -> str:
    *earlier, last = _HTML_ESCAPE.sub("", query).replace("&amp;", "&").split("&")
    name, equals, value = last.partition("=") if "=" in last else ("", "", last)
    text = unquote(unquote_plus(value))
    found = re.match(_VALUES[name], text) if name in _VALUES else None
    if not found:
        return query
    return "&".join([*earlier, last if found[0] == text else name + equals + quote_plus(found[0])])


def _without_stray_end(text: str, sparing: str = "") -> str:
    """Stray are punctuation, symbols, spaces and invisible marks, in any script."""
    end = len(text)
    while end and text[end - 1] not in sparing and unicodedata.category(text[end - 1])[0] not in "LN":
        end -= 1
    return text[:end]
