"""A program that keeps its cookies as a browser does, and so can hold several players."""

import html
import re

from tests.support.client import Client, http_client


class SharedDevice:
    def __init__(self, server):
        self.url, self.http = server.url, http_client(server.url)
        self.http.get("/players/").raise_for_status()

    def post(self, path="/players/", **fields):
        return self.http.post(
            path, data={"csrfmiddlewaretoken": self.http.cookies["blockfit_csrf"], **fields}
        )

    def add(self, name, **fields):
        """Returns the new player's handle."""
        assert self.post(action="add", name=name, **fields).status_code == 302
        return self.http.cookies["blockfit_playing"]

    def switch(self, handle):
        assert self.post(action="switch", player=handle).status_code == 302

    def erase(self):
        """What a revoked browser's script does."""
        assert self.http.get("/").headers["location"].startswith("/data/afresh/")
        self.http.post("/data/afresh/").raise_for_status()

    @property
    def names(self):
        """By handle, in the page's order."""
        page = self.http.get("/players/").raise_for_status().text
        listed = re.findall(r'data-name="([^"]*)"[^>]*data-player="(\w+)"', page)
        return {handle: html.unescape(name) for name, handle in listed}

    def client(self, transport="http", *, named=""):
        """With the cookies as they are now. `named` is the handle of a tab's own player."""
        cookies = (f"{name}={value}" for name, value in self.http.cookies.items() if "csrf" not in name)
        cookie = "; ".join(cookies)
        client = Client(self.url, transport, cookie=cookie)
        if named:
            client.headers["Blockfit-Player"] = client.http.headers["Blockfit-Player"] = named
        return client
