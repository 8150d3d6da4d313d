"""A browser that arrives at a site with no player, and keeps its cookies."""

from urllib.parse import urlsplit

from tests.support.client import http_client
from tests.support.shared_device import SharedDevice


class Visitor(SharedDevice):
    def __init__(self, server):
        self.url, self.http = server.url, http_client(server.url)
        self.http.get("/")

    @property
    def is_in(self):
        status = self.http.get("/help/").status_code
        assert status in (200, 403)
        return status == 200


def new_invitation(server, label="Family"):
    """Its path."""
    return urlsplit(server.manage("invite", "--new", label).stdout.strip()).path


def invited(server, invitation=None):
    visitor = Visitor(server)
    assert visitor.post(invitation or new_invitation(server)).status_code == 302
    return visitor
