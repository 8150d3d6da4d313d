from django import forms
from django.http import HttpRequest, HttpResponse
from django.http.response import HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from game.errors import Declined
from game.owner.backups import pages, service
from game.views.downloads import download
from game.views.errors import error_page
from game.views.forms import Text, cleaned
from game.views.owner import ask_first, owner_action, owner_only

_LIST = "owner-backups"
_JUST_ASKED = "asked"
_USUAL_SECONDS = 6


class FolderForm(forms.Form):
    folder = Text()


@owner_only
@require_safe
def backups(request: HttpRequest) -> HttpResponse:
    service.look_at_folders()
    shown = pages.backups_page()
    response = render(request, "backups/list.html", {"title": _("Backups"), **shown})
    if _JUST_ASKED in request.GET and shown["shown"].is_making:  # Once, as each reload moves the focus.
        response["Refresh"] = f"{_USUAL_SECONDS}; url={reverse(_LIST)}"
    return response


@owner_action
def make_now(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        service.ask_for_backup()
        return redirect(f"{reverse(_LIST)}?{_JUST_ASKED}")
    advice = _("People can play meanwhile. An older backup may make way for it.")
    return ask_first(request, _("Make a backup now?"), advice, _("Back up now"), back=reverse(_LIST))


@owner_action
def turn_off(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        service.turn(is_on=False)
        return redirect(_LIST)
    advice = _("The backups that you have will stay until you remove them, with any deleted players in them.")
    title = _("Turn backups off?")
    return ask_first(request, title, advice, _("Turn backups off"), back=reverse(_LIST), is_dangerous=True)


@owner_action
def turn_on(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        service.turn(is_on=True)
        return redirect(_LIST)
    advice = _("One is made each day, and the oldest makes way after a week.")
    return ask_first(request, _("Turn backups on?"), advice, _("Turn backups on"), back=reverse(_LIST))


@owner_action
def folder(request: HttpRequest) -> HttpResponse:
    context = {"title": _("Choose another folder"), **pages.folder_page()}
    if request.method != "POST":
        return render(request, "backups/folder.html", context)
    typed = cleaned(FolderForm(request.POST))["folder"]
    try:
        service.choose_folder(typed)
    except Declined as problem:
        context |= {"typed": typed[: context["longest"]], "problem": str(problem)}
        return render(request, "backups/folder.html", context, status=400)
    return redirect(f"{reverse(_LIST)}?{_JUST_ASKED}")


@owner_action
def download_one(request: HttpRequest, name: str) -> HttpResponseBase:
    if (path := service.find(name)) is None:
        return error_page(request, 404, _("That backup is not here"), _("A newer one may have replaced it."))
    if request.method == "POST":
        return download(service.open_for_download(path), name, "application/gzip", gzipped=False)
    advice = _("It holds every player’s name and games, so keep it private.")
    return ask_first(request, _("Download this backup?"), advice, _("Download"), back=reverse(_LIST))
