"""The names under which the core publishes pushes."""


def run_topic(player_key: str, uuid: str) -> str:
    return f"run:{player_key}:{uuid}"


def device_topic(token_hash: str) -> str:
    return f"device:{token_hash}"
