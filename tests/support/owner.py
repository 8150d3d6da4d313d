"""The site's owner, as a program."""

import re
from urllib.parse import urlsplit

from tests.support.client import http_client
from tests.support.friend import words


def owner_link(server):
    return urlsplit(server.manage("owner").stdout.strip()).path


class SiteOwner:
    def __init__(self, server):
        self.http = http_client(server.url)
        assert self.confirm(owner_link(server)).status_code == 302

    def reads(self, path="/owner/", **query):
        return words(self.http.get(path, params=query or None).raise_for_status().text.partition("<main")[2])

    def confirm(self, path, **fields):
        """Opens a question, and presses its button."""
        page = self.http.get(path).raise_for_status().text
        hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="([^"]*)"', page))
        return self.http.post(path, data=hidden | fields)

    def links(self, path, pattern):
        return re.findall(f'href="({pattern})"', self.http.get(path).raise_for_status().text)

    def found(self, name):
        """The paths of those players' pages."""
        return self.links(f"/owner/players/?q={name}", r"/owner/players/\d+/")
