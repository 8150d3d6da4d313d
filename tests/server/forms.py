"""Uses the Your data panel as a browser's forms do."""

import html
import re

from game.players.identity import COOKIE_NAME, new_token

_CSRF = "c" * 32


def new_cookie():
    return f"{COOKIE_NAME}={new_token()}"


def submit(client, path, files=None, **fields):
    headers = {"Cookie": f"{client.cookie}; blockfit_csrf={_CSRF}"}
    return client.http.post(path, data={"csrfmiddlewaretoken": _CSRF, **fields}, files=files, headers=headers)


def said(response):
    """The panel's news or problem."""
    return html.unescape(
        re.search(r'<p class="card[^>]*role="(?:alert|status)"[^>]*>(.*?)</p>', response.text, re.S)[1]
    )


def make_link(client):
    return re.search(r"/link/[a-z0-9]{10}/", submit(client, "/data/link/").raise_for_status().text)[0]


def link(owner, newcomer):
    assert submit(newcomer, make_link(owner)).status_code == 302


def other_devices(client):
    return re.findall(r'name="device" value="(\w+)"', client.http.get("/data/").text)


def export(client, **query):
    return client.http.get("/data/export/", params=query).raise_for_status()


def upload(client, content):
    return submit(client, "/data/import/", files={"file": ("blockfit.json", content)})


def logs_of(client):
    """Each run's command ids."""
    return {run["run"]: [command[0] for command in run["commands"]] for run in export(client).json()["runs"]}


def hints(client, run, ids, **fields):
    """Opens a run and adds a hint for each id, so that two players can be given the very same log."""
    client.open(run, **{"edition": "classic", "seed": 7} | fields)
    for name in ids:
        assert client.command("hint", id=name)["type"] == "accepted"
