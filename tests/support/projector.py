"""A computer on a class's projector."""

import re


def code_of(group):
    return re.search(r'data-projector-code="(\w+)"', group.leader.http.get(f"{group.path}projector/").text)[1]


class Computer:
    """Its pass is sent by hand, so that only the server can end it."""

    def __init__(self, browser, code):
        answer = browser.post("/projector/", code=f"{code[:5]} {code[5:]}".lower())
        assert answer.status_code == 302, answer.text
        self.browser, self.held = browser, answer.cookies["blockfit_projector"]

    def get(self, path):
        return self.browser.http.get(path, headers={"Cookie": f"blockfit_projector={self.held}"})

    def screen(self, race):
        return self.get(f"/projector/rooms/{race.split('/')[2]}/")

    def feed(self, race):
        return self.browser.poll(f"/projector-room/{self.held}-{race.split('/')[2]}/")
