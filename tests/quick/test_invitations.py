"""The ways into a site that keeps strangers out, and staying in."""

import gzip
import html
import logging
import re
from types import SimpleNamespace

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.db import OperationalError

from blockfit_site import environment
from blockfit_site.logs import OneLine
from game import models
from game.groups.projector import passes
from game.invitations import service
from game.limits import allowances
from game.limits import invitations as limits
from game.store.site import owner_access
from tests.server.forms import export, make_link, other_devices, said
from tests.support.bot import Bot
from tests.support.groups import make_group
from tests.support.projector import Computer, code_of
from tests.support.room_actions import act, labels, open_room, room_at
from tests.support.visitor import Visitor, invited, new_invitation

pytestmark = pytest.mark.usefixtures("verified")

WRONG = "/invitation/bbbbbbbbbbbb/"


@pytest.fixture(autouse=True)
def closed(settings, monkeypatch):
    settings.IS_BY_INVITATION = True
    monkeypatch.setattr(allowances, "time", SimpleNamespace(monotonic=lambda: 0))
    limits.wrong_invitations._left.clear()


@pytest.fixture
def host(site, friend):
    player = friend()
    assert player.post(new_invitation(site, "Host")).status_code == 302
    return player


@pytest.fixture
def owner(site):
    browser = Visitor(site)
    assert browser.post(f"/owner/link/{owner_access.new_link()}/").status_code == 302
    return browser


def uses():
    return models.Invitation.objects.latest("pk").uses


@pytest.mark.parametrize(("value", "is_closed"), [("", False), ("open", False), (" Invite ", True)])
def test_the_setting_is_open_or_invite(monkeypatch, value, is_closed):
    monkeypatch.setenv("BLOCKFIT_ACCESS", value)
    assert environment.is_by_invitation() is is_closed
    monkeypatch.setenv("BLOCKFIT_ACCESS", "invites")
    with pytest.raises(ImproperlyConfigured, match=r"'invites'\. Set it to open or invite"):
        environment.is_by_invitation()


@pytest.mark.storage
def test_only_the_button_admits_and_counts_once(site):
    invitation, guest = new_invitation(site, "Noisy neighbours"), Visitor(site)
    page = guest.http.get(invitation.rstrip("/"), follow_redirects=True).raise_for_status()
    assert "Noisy" not in page.text
    assert (guest.is_in, uses(), models.Player.objects.count()) == (False, 0, 0)
    for _tap in range(2):
        assert guest.post(invitation).headers["location"] == "/"
    assert (guest.is_in, uses()) == (True, 1)
    assert invited(site, invitation).is_in
    assert uses() == 2


@pytest.mark.parametrize(
    ("onward", "reached"),
    [("/puzzles/?x=1", "/puzzles/?x=1"), ("//example.org/", "/"), ("/nowhere/", "/"), ("/help/?\nx", "/")],
)
def test_a_pasted_invitation_leads_on_to_the_page_that_was_wanted(site, onward, reached):
    guest, message = Visitor(site), f"Come and play: https://example.org{new_invitation(site).upper()}."
    assert guest.post("/invitation/", code=message, next=onward).headers["location"] == reached
    assert guest.is_in


@pytest.mark.parametrize("typed", ["", "hello", "bbbbbbbbbbbb", "CCCCCC", "<b>\0", "http://x/watch/abc/"])
def test_anything_else_is_refused_with_a_reason(site, typed):
    guest = Visitor(site)
    response = guest.post("/invitation/", code=typed)
    assert (response.status_code, guest.is_in) == (403, False)
    assert re.search("try again|new one", said(response))
    assert "<b>" not in response.text


def test_guessing_is_stopped_and_right_invitations_spend_nothing(site):
    invitation, guest = new_invitation(site), Visitor(site)
    assert limits.wrong_invitations.take("127.0.0.1", limits.wrong_invitations.most - 1)
    statuses = [guest.http.get(path).status_code for path in (invitation, invitation, WRONG, invitation)]
    assert statuses == [200, 200, 403, 429]
    assert guest.post("/invitation/", code=invitation).status_code == 429


@pytest.mark.parametrize("lost", [False, True])
def test_a_withdrawal_keeps_those_who_came_and_holds_through_a_restore(site, tmp_path, lost):
    kept, invitation = new_invitation(site), new_invitation(site)
    early = invited(site, invitation)
    site.manage("backup", tmp_path / "backup")
    site.manage(
        "invite", "--withdraw", re.search(r"\d+(?=: 'Family', used by 1)", site.manage("invite").stdout)[0]
    )
    assert Visitor(site).post(invitation).status_code == 403
    if lost:
        site.lose_database()
    site.manage("restore", "--force", tmp_path / "backup")
    assert said(Visitor(site).post(invitation)) == said(Visitor(site).post(WRONG))
    assert early.is_in
    assert invited(site, kept).is_in


def test_the_owner_makes_and_withdraws_one(site, owner):
    page = owner.post("/owner/invitations/", label=" <Class> \n 4 ").headers["location"]
    shown = owner.http.get(page).text
    assert ("&lt;Class&gt; 4" in shown, "qr-code" in shown) == (True, True)
    invitation = re.search(r'data-invitation="http://[^/]+(.*?)"', shown)[1]
    guest = invited(site, invitation)
    assert "Used 1 time" in owner.http.get("/owner/").text
    for address in ("/owner/invitations/", page, f"{page}off/"):
        assert guest.http.get(address).status_code == guest.post(address, label="x").status_code == 403
    assert "Turn off" in owner.http.get(f"{page}off/").text
    assert Visitor(site).http.get(invitation).status_code == 200
    for _tap in range(2):
        assert owner.post(f"{page}off/").status_code == 302
    assert Visitor(site).http.get(invitation).status_code == 403
    recorded = models.OwnerAction.objects.filter(detail="<Class> 4").order_by("pk")
    assert [each.kind for each in recorded] == ["invited", "withdrawn"]


def test_labels_and_invitations_have_limits(site, owner, monkeypatch):
    for label in (" ", "\0", "x" * 61):
        assert "up to 60 characters" in said(owner.post("/owner/invitations/", label=label))
    monkeypatch.setattr(limits, "INVITATIONS", 1)
    new_invitation(site)
    assert "can have 1 invitation." in site.manage("invite", "--new", "More", check=False).stderr
    assert "no such invitation" in site.manage("invite", "--withdraw", 10**30, check=False).stderr


def test_the_owner_plays_and_stays_once_their_access_has_ended(owner):
    with owner.client("websocket") as game:
        assert game.open()["type"] == "session"
    owner_access.end_all_access()
    assert owner.is_in


def test_an_open_rooms_code_admits_whoever_joins(site, host, friend):
    race = open_room(host)
    act(host, race, "join", name="Secretname")
    code, pupil = room_at(race).race.code, Visitor(site)
    assert pupil.post("/invitation/", code=code.lower()).headers["location"] == race
    assert pupil.post("/invitation/", code=f"http://example.org{race}").headers["location"] == race
    door = pupil.http.get(f"/join/{code}/", follow_redirects=True).raise_for_status()
    too_long = pupil.post(race, action="join", name="x" * 30)
    assert (too_long.status_code, pupil.post(race, action="rematch").status_code) == (400, 403)
    assert "Secretname" not in door.text + too_long.text
    assert not pupil.is_in
    assert pupil.post(race, action="join", name="Ada").headers["location"] == race
    assert labels(race) == ["Secretname", "Ada"]
    act(host, race, "end")
    site.skip(days=30)
    site.manage("prune")
    assert pupil.is_in


@pytest.mark.parametrize("how", ["lock", "end", "lapse"])
def test_a_room_that_is_not_open_admits_nobody(site, host, how):
    race, pupil = open_room(host), Visitor(site)
    code = room_at(race).race.code
    site.skip(days=2) if how == "lapse" else act(host, race, how)
    assert pupil.http.get(f"/join/{code}/", follow_redirects=True).status_code == 403
    assert pupil.post(race, action="join").status_code == 403
    assert not pupil.is_in


def test_earlier_players_stay_and_link_devices(site, settings):
    settings.IS_BY_INVITATION = False
    earlier = Visitor(site)
    with earlier.client() as game:
        game.open()
        settings.IS_BY_INVITATION = True
        site.skip(days=30)
        site.manage("prune")
        link, phone = make_link(game), Visitor(site)
    assert phone.http.get(link).status_code == 200
    assert (earlier.is_in, phone.is_in) == (True, False)
    phone.post(link)
    assert phone.is_in


def test_a_key_brings_a_player_back(site):
    key = re.search(r'data-key="(.*?)"', invited(site).post("/data/key/").text)[1]
    cleared = Visitor(site)
    assert 'action="/recover/"' in cleared.http.get("/").text
    cleared.post("/recover/", key=html.unescape(key))
    assert cleared.is_in


def test_someone_admitted_outlasts_pruning_in_a_shell_without_the_setting(site, settings):
    guest = invited(site)
    settings.IS_BY_INVITATION = False
    site.skip(days=20)
    site.manage("prune", "--inactive-days", 30)
    settings.IS_BY_INVITATION = True
    assert guest.is_in


@pytest.mark.storage
def test_an_admission_is_exported_and_follows_a_merge(site, settings, friend):
    guest = invited(site)
    settings.IS_BY_INVITATION = False
    other = friend()
    guest.post(make_link(other))
    assert export(other).json()["together"]["admitted"] == models.Admission.objects.get().created


def test_a_device_adds_players_and_stays_in_when_one_is_removed(site):
    tablet = invited(site)
    second = tablet.add("Bo", own_name="Ada")
    with tablet.client("websocket") as game:
        game.open()
        game.play(Bot().careful(1))
    tablet.post(action="remove", player=second)
    tablet.erase()
    assert list(tablet.names.values()) == ["Ada"]


@pytest.mark.parametrize("how", ["deleted", "unlinked"])
def test_a_revoked_device_erases_its_copy_and_is_then_a_stranger(site, host, how):
    phone = Visitor(site)
    phone.post(make_link(host))
    mark = re.search(r'data-device="(\w+)"', phone.http.get("/").text)[1]
    if how == "deleted":
        assert "you will need a new one" in host.reads("/data/")
        host.post("/data/delete/")
        assert not models.Admission.objects.exists()
    else:
        host.post("/data/unlink/", device=other_devices(host)[0])
    with phone.client() as game:
        response = game.http.post("/api/play/", json=[{}])
    assert (response.status_code, response.json()[0]["code"]) == (403, "revoked")
    assert "data-revoked" in phone.http.get("/", follow_redirects=True).text
    phone.erase()
    assert not phone.is_in
    # The same goes for a browser that has lost the cookie, but not its copy.
    assert phone.http.get("/data/afresh/state/", params={"was": mark}).json() == {"revoked": True}
    assert phone.http.post("/data/afresh/", params={"was": mark}).status_code == 204
    assert not phone.is_in


def test_verify_finds_a_damaged_invitation(site):
    new_invitation(site)
    models.Invitation.objects.update(code="")
    result = site.manage("verify", check=False)
    assert "is damaged" in result.stdout + result.stderr
    models.Invitation.objects.all().delete()


def test_the_log_hides_an_invitation(site):
    invitation = new_invitation(site)
    line = OneLine().format(logging.makeLogRecord({"msg": f"Internal Server Error: {invitation}"}))
    assert line == "Internal Server Error: /invitation/[hidden]/"


def test_a_backup_holds_no_code_and_each_works_on_a_new_machine(site, friend, settings, tmp_path):
    settings.IS_BY_INVITATION = False
    group = make_group(site, friend, 1, kind="class")
    paths, code = [new_invitation(site), group.invitation], code_of(group)
    computer = Computer(friend(), code)
    site.manage("backup", tmp_path / "backup")
    stored = gzip.decompress((tmp_path / "backup").read_bytes()).decode()
    for secret in (*(path.split("/")[2] for path in paths), computer.held.split("_")[2]):
        assert secret not in stored
    site.empty()
    settings.IS_BY_INVITATION, settings.SECRET_KEY = True, "another machine's"
    site.manage("restore", tmp_path / "backup")
    shown = re.search(r"/invitation/\w+/", site.manage("invite").stdout)[0]
    site.manage("prune")
    assert shown not in paths
    assert [Visitor(site).http.get(path).status_code for path in (*paths, shown)] == [200] * 3
    assert passes.valid_pass(computer.held)
    seeds = [f"/invitation/{models.Invitation.objects.latest('pk').code}/"]
    seeds.append(f"/join-group/{models.Group.objects.get(token=group.token).invitation}/")
    assert [Visitor(site).http.get(path).status_code for path in seeds] == [403] * 2


def test_an_invitation_that_could_not_be_stored_is_not_shown(site, settings, monkeypatch):
    new_invitation(site)
    settings.SECRET_KEY = "another machine's"

    def fail(*rows, **options):
        raise OperationalError("database or disk is full")

    monkeypatch.setattr(models.ShownCode.objects, "bulk_create", fail)
    with pytest.raises(OperationalError, match="disk"):
        service.code_of(models.Invitation.objects.latest("pk"))
