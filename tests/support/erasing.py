"""Does what a revoked browser does once it has wiped its copy."""

from game.players.identity import COOKIE_NAME


def erase(client, **fields):
    """Returns the new cookie, if one was given."""
    answer = client.http.post("/data/afresh/", data=fields).raise_for_status()
    cookies = (header.partition(";")[0] for header in answer.headers.get_list("Set-Cookie"))
    return next((cookie for cookie in cookies if cookie.startswith(f"{COOKIE_NAME}=")), None)
