"""Under BLOCKFIT_ACCESS=invite, every address and socket is closed to a stranger unless it is listed here."""

import re
from uuid import uuid4

import pytest
from django.db import OperationalError
from django.urls import URLResolver, get_resolver

from blockfit_site.urls import websocket_urlpatterns
from game.store.kinds import offered_features
from tests.server.forms import new_cookie, submit
from tests.support.bot import Bot
from tests.support.client import TRANSPORTS, Client
from tests.support.room_actions import open_room
from tests.support.visitor import Visitor, invited

# Each of these answers a stranger itself. Add one only with a test of what it tells them.
OPEN = {
    "typed-invitation",
    "invitation",
    "join",
    "join-code",
    "race",
    "join-group",
    "recover",
    "typed-code",
    "link",
    "owner",
    "owner-link",
}
# The pages among them that are an empty form. The others refuse whoever lacks their secret.
FORMS = {"join", "recover", "typed-code"}
ANONYMOUS = {"Blockfit-Anonymous": "true"}


def routes(patterns):
    for each in patterns:
        yield from routes(each.url_patterns) if isinstance(each, URLResolver) else [each]


def filled(route, **real):
    """The route's address, with real values where they are given by name."""

    def value(found):
        return real.get(found[2]) or {"uuid": str(uuid4()), "int": "1"}.get(found[1], "classic")

    return "/" + re.sub(r"<(?:(\w+):)?(\w+)>", value, str(route.pattern))


def is_refused(response):
    """By the gate, and not by a view or for want of a CSRF token."""
    return response.status_code == 403 and (
        "data-uninvited" in response.text or "invitation" in response.text[:99]
    )


@pytest.fixture
def close(settings):
    return lambda: setattr(settings, "IS_BY_INVITATION", True)


@pytest.fixture
def stranger(site):
    with Client(site.url, "http", cookie=new_cookie()) as client:
        yield client


@pytest.fixture
def real(friend, close):
    """The values that make each kind of address lead somewhere, on a site that has since been closed."""
    player = friend("Secretname")
    player.open()
    player.play(Bot().careful(2))
    links = [player.share("watch"), player.share("challenge"), open_room(player)]
    close()
    tokens = {link.split("/")[1]: link.split("/")[2] for link in links}
    return player, tokens


def test_only_the_listed_routes_are_open():
    assert {name for feature in offered_features() for name in feature.open_routes} == OPEN
    names = [route.name for route in routes(get_resolver().url_patterns)]
    assert all(names.count(name) == 1 for name in OPEN)


def test_every_other_address_refuses_a_stranger(real, stranger):
    player, tokens = real
    closed = [route for route in routes(get_resolver().url_patterns) if route.name not in OPEN]
    addresses = [
        filled(route, run=player.run, token=tokens.get(str(route.pattern).partition("/")[0]))
        for route in closed
    ]
    addresses += [f"/feed/{kind}/{token}/" for kind, token in tokens.items()]
    addresses += ["/nowhere/", "/help", "/favicon.ico", "/static/none.js", "/invitation/a/b/", "/owner/none/"]
    assert len(addresses) > 50
    for address in addresses:
        for response in (stranger.http.get(address), submit(stranger, address)):
            assert is_refused(response), (response.request.method, address, response.status_code)
            assert "Secretname" not in response.text


@pytest.mark.parametrize(
    "headers", [ANONYMOUS, {"HX-Request": "true"}, {"Cookie": ""}, {"Blockfit-Player": "x"}]
)
def test_no_header_or_method_opens_the_way(real, stranger, headers):
    for method in ("GET", "HEAD", "PUT", "OPTIONS"):
        for address in ("/", "/offline/game/", "/api/play/"):
            assert stranger.http.request(method, address, headers=headers).status_code == 403


def test_the_open_addresses_admit_nobody_without_their_secret(real, stranger):
    for route in routes(get_resolver().url_patterns):
        if route.name in OPEN:
            status = stranger.http.get(filled(route)).status_code
            assert status == 200 if route.name in FORMS else status in (403, 404, 410), route
            assert submit(stranger, filled(route), action="join").status_code != 302
    assert is_refused(stranger.http.get("/"))


def test_every_socket_refuses_a_stranger_and_takes_a_player(real, stranger):
    player, tokens = real
    *sockets, _no_such = websocket_urlpatterns
    addresses = [filled(route, kind="race", subject=tokens["race"]) for route in sockets]
    for address in [*addresses, f"/ws/feed/watch/{tokens['watch']}/"]:
        player.open_socket(address)
        with pytest.raises(ConnectionError, match=r"websocket\.close"):
            stranger.open_socket(address)


@pytest.mark.parametrize("kind", ["watch", "race"])
def test_a_live_page_stops_once_its_viewer_is_a_stranger(friend, close, kind):
    player, viewer, late = friend(), friend("Viewer"), friend("Late")
    player.open()
    player.play((bot := Bot()).careful(1))
    path = player.share("watch") if kind == "watch" else open_room(player)
    close()
    feed = viewer.follow(path)
    viewer.post("/data/delete/")
    if kind == "watch":
        player.play(bot.careful(1))
    else:
        late.post(path, action="join")
    with pytest.raises(ConnectionError, match=r"websocket\.close"):
        feed.until(lambda feed: False)
    assert "Late" not in feed.heard


def test_a_strangers_moves_are_each_refused(real, stranger):
    message = {"type": "open", "run": str(uuid4()), "edition": "classic", "seed": 7}
    response = stranger.http.post("/api/play/", json=[message, message])
    assert response.status_code == 403
    assert [(each["run"], each["code"]) for each in response.json()] == [(message["run"], "uninvited")] * 2


def test_static_files_and_the_health_check_stay_open(real, stranger, settings):
    for address in ("/healthz", f"{settings.STATIC_URL}entries/page.css"):
        assert stranger.http.get(address).status_code == 200


def test_metrics_take_their_own_token(real, stranger, settings):
    assert is_refused(stranger.http.get("/metrics", headers={"Authorization": "Bearer"}))
    settings.METRICS_TOKEN = "right"
    assert is_refused(stranger.http.get("/metrics", headers={"Authorization": "Bearer wrong"}))
    assert stranger.http.get("/metrics", headers={"Authorization": "Bearer right"}).status_code != 403


def test_the_offline_copy_is_still_fetched_by_a_player(real):
    response = real[0].http.get("/offline/game/", headers=ANONYMOUS)
    assert (response.status_code, response.headers["Blockfit-Anonymous"]) == (200, "true")
    assert "set-cookie" not in response.headers


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_a_move_is_not_checked(site, close, monkeypatch, transport):
    close()
    with invited(site).client(transport) as player:
        player.open()
        monkeypatch.setattr("blockfit_site.middleware.live_access.standing_of", None)
        player.play(Bot().careful(3))


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_an_open_site_checks_nothing(site, monkeypatch, transport):
    for module in ("access", "live_access"):
        monkeypatch.setattr(f"blockfit_site.middleware.{module}.standing_of", None)
    with Visitor(site).client(transport) as player:
        assert player.open()["type"] == "session"


def test_with_no_database_nobody_is_let_in_or_called_a_stranger(real, stranger, monkeypatch):
    def away(cookies):
        raise OperationalError("away")

    for module in ("access", "live_access"):
        monkeypatch.setattr(f"blockfit_site.middleware.{module}.standing_of", away)
    assert stranger.http.get("/").status_code == 503
    assert stranger.http.post("/api/play/", json=[]).status_code == 503
    with pytest.raises(ConnectionError):
        stranger.open_socket("/ws/play/")
