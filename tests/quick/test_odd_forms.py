"""Every form that a leader, a host or the site's owner is shown, with a NUL in each field in turn."""

import re
from html import unescape
from urllib.parse import urljoin, urlsplit

import pytest

from tests.support.class_rooms import class_room
from tests.support.groups import make_group
from tests.support.owner import SiteOwner

FORM = re.compile(r"<form\b([^>]*)>(.*?)</form>", re.S)
CONTROL = re.compile(r"<(input|select|textarea|button)\b([^>]*)>")
NOT_PAGES = re.compile(r"/(static|play|adventure|puzzles|help|opponents)/|export|\.\w+$")


def attributes(tag):
    return {name: unescape(value) for name, value in re.findall(r'([\w-]+)="([^"]*)"', tag)}


def forms_reached(http, *paths):
    """Each is a method, an address and the fields that one of its buttons sends."""
    waiting, seen, forms = list(paths), set(), []
    while waiting:
        path = waiting.pop(0)
        if (route := re.sub(r"\d+", "0", urlsplit(path).path)) in seen or NOT_PAGES.search(route):
            continue
        seen.add(route)
        page = http.get(path).text
        waiting += map(unescape, re.findall(r'<a\b[^>]*href="(/[^"#]*)', page))
        for tag, body in FORM.findall(page):
            form, fields, buttons = attributes(tag), {}, []
            for kind, control in CONTROL.findall(body):
                if name := (control := attributes(control)).get("name"):
                    sent = {name: control.get("value", "1")}
                    buttons.append(sent) if kind == "button" else fields.update(sent)
            address = urljoin(path, form.get("action") or form.get("hx-post", ""))
            method = "post" if "hx-post" in form else form.get("method", "get")
            forms += [(method, address, fields | button) for button in buttons or [{}]]
    return forms


@pytest.mark.wide
def test_a_nul_in_any_field_is_never_a_server_error(server, friend):
    """It matters on PostgreSQL, which cannot so much as compare one."""
    family, pupils = make_group(server, friend, 2), make_group(server, friend, 3, kind="class")
    room = class_room(pupils, *pupils.members[1:])
    tried = set()
    for http, starts in (
        (SiteOwner(server).http, ["/owner/"]),
        (friend().http, [family.invitation, "/projector/", "/recover/"]),
        (pupils.leader.http, [pupils.path, room]),
        (family.leader.http, [family.path, "/together/", "/you/", "/data/", "/players/"]),
    ):
        for method, address, fields in forms_reached(http, *starts):
            # Sent with one odd field, these would succeed and end the walk's rights.
            if re.search("delete|afresh|leave|end|hand", f"{urlsplit(address).path} {fields.get('action')}"):
                continue
            for name in fields.keys() - {"csrfmiddlewaretoken"}:
                sent = {"data" if method == "post" else "params": fields | {name: "a\0b"}}
                answer = http.request("POST" if method == "post" else "GET", address, **sent)
                assert answer.status_code < 500, (address, name, fields)
                tried.add(name)
    assert {"edition", "title", "name", "member", "word", "code", "key", "folder", "links"} <= tried
