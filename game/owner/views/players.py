"""Finding a player, and acting on them. For each action, GET asks and POST does it."""

from collections.abc import Callable
from functools import wraps

from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.formats import figure, isolated, written_date
from game.name_keys import name_key
from game.owner import players, service
from game.owner.players import Person
from game.players.names import holders_of
from game.views.addresses import full_address, is_loopback
from game.views.owner import ask_first, chose_option, owner_action, owner_only

_LISTED = 30
_LONGEST_SEARCH = 100

View = Callable[..., HttpResponseBase]


def _about_player(view: View) -> View:
    """Gives the view a `Person` for each number in its address."""

    @owner_action
    @wraps(view)
    def found(request: HttpRequest, number: int, **others: int) -> HttpResponseBase:
        try:
            numbers = [number, others.pop("other")] if "other" in others else [number]
            return view(request, *map(_person, numbers), **others)
        except service.NoSuchPlayer as missing:
            context = {"title": _("Players"), "problem": str(missing)}
            return render(request, "owner/search.html", context, status=missing.status)

    return found


def _person(number: int) -> Person:
    return players.people([service.player_numbered(number).pk])[0]


def _page_of(person: Person) -> str:
    return reverse("owner-player", args=[person.number])


def _named(question: str, person: Person) -> str:
    return question % {"name": isolated(person.label)}


@owner_only
@require_safe
def search(request: HttpRequest) -> HttpResponse:
    return _results(request, _("Players"))


@_about_player
def choose_other(request: HttpRequest, person: Person) -> HttpResponse:
    return _results(request, _named(_("Who else is %(name)s?"), person), person)


def _results(request: HttpRequest, title: str, kept: Person | None = None) -> HttpResponse:
    typed = request.GET.get("q", "")[:_LONGEST_SEARCH]
    numbers = [number for number in players.find(typed) if not kept or number != kept.number]
    page = Paginator(numbers, _LISTED).get_page(request.GET.get("page"))
    context = {
        "title": title,
        "typed": typed,
        "page": page,
        "people": players.people(list(page)),
        "kept": kept,
    }
    return render(request, "owner/search.html", context)


@_about_player
def player(request: HttpRequest, person: Person) -> HttpResponse:
    names = [(name, name_key(name)) for name in person.names]
    context = {"title": person.label, "person": person, "names": names}
    return render(request, "owner/player.html", context | players.details(person.number))


@_about_player
def remove_name(request: HttpRequest, person: Person) -> HttpResponse:
    """The address holds the name's key, which keeps the name out of a proxy's log."""
    name = next((each for each in person.names if name_key(each) == request.GET.get("name")), None)
    if name and request.method != "POST":
        return ask_first(
            request,
            _("Remove the name “%(name)s”?") % {"name": isolated(name)},
            _("It goes from every place where they gave it. They can choose another name, but not this one."),
            _("Remove"),
            option=_("Also from everyone else who has it") if len(holders_of(name)) > 1 else "",
            back=_page_of(person),
            is_dangerous=True,
        )
    if name and chose_option(request):
        service.remove_name(name)
    elif name:
        service.remove_names_of(person.number, name)
    return redirect(_page_of(person))


@_about_player
def remove_entry(request: HttpRequest, person: Person, entry: int) -> HttpResponse:
    posted = players.entries_of(person.number).filter(pk=entry).first()
    if posted and request.method != "POST":
        return ask_first(
            request,
            _("Take this score off the ranking?"),
            _("They keep the game, but can never post it again."),
            _("Remove"),
            listed=[person.label, written_date(posted.daily.day, "short"), figure(posted.score)],
            back=_page_of(person),
            is_dangerous=True,
        )
    if posted:
        service.remove_entry(entry)
    return redirect(_page_of(person))


@_about_player
def bar(request: HttpRequest, person: Person) -> HttpResponse:
    if request.method == "POST":
        service.bar(person.number)
        return redirect(_page_of(person))
    advice = _(
        "They can still play alone, and keep their games. Until you lift the bar, their scores and links "
        "are hidden and they cannot race."
    )
    title = _named(_("Bar %(name)s?"), person)
    return ask_first(request, title, advice, _("Bar this player"), back=_page_of(person), is_dangerous=True)


@_about_player
def lift_bar(request: HttpRequest, person: Person) -> HttpResponse:
    if request.method == "POST":
        service.lift_bar(person.number)
        return redirect(_page_of(person))
    advice = _("Their scores and links come back, and they can race again.")
    title = _named(_("Lift the bar on %(name)s?"), person)
    return ask_first(request, title, advice, _("Lift the bar"), back=_page_of(person))


@_about_player
def delete(request: HttpRequest, person: Person) -> HttpResponse:
    if request.method == "POST":
        service.delete(person.number)
        return redirect("owner-record")
    return ask_first(
        request,
        _named(_("Delete %(name)s?"), person),
        _("All their games, scores and names go, here and on their devices. This cannot be undone."),
        _("Delete this player"),
        back=_page_of(person),
        is_dangerous=True,
    )


@_about_player
def join(request: HttpRequest, person: Person, other: Person) -> HttpResponse:
    if request.method == "POST":
        service.join(person.number, other.number)
        return redirect(_page_of(person))
    context = {
        "title": _("Are these two one person?"),
        "advice": _("They become one player, with the games and devices of both. This cannot be undone."),
        "button": _("Join them"),
        "back": _page_of(person),
        "is_dangerous": True,
        "people": [person, other],
    }
    return render(request, "owner/join.html", context)


@_about_player
def lost_device(request: HttpRequest, person: Person) -> HttpResponse:
    title = _named(_("A link for %(name)s"), person)
    advice = _(
        "Whoever opens it becomes this player, so give it only to them. It works once, within two days."
    )
    if request.method != "POST":
        return ask_first(request, title, advice, _("Make a link"), back=_page_of(person))
    address = full_address(request, reverse("link", args=[service.link_for(person.number)]))
    context = {"title": title, "advice": advice, "person": person, "address": address}
    return render(request, "owner/lost_device.html", context | {"is_loopback": is_loopback(address)})
