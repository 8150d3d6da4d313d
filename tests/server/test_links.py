"""Continuing on another device, and unlinking one."""

import json
import subprocess

from game.players.transfer.clashes import derived_run_id
from tests.server.forms import hints, link, logs_of, make_link, other_devices, submit
from tests.server.helpers import new_id
from tests.support.editions import ROOT
from tests.support.programs import require_program


def test_an_unlinked_device_is_told_at_once_and_the_others_keep_everything(server, client, connect):
    phone, stranger = connect(server), connect(server)
    hints(client, new_id(), "a")
    link(client, phone)
    phone.open(client.run)
    parting_gift = make_link(phone)
    (handle,) = other_devices(client)
    stranger.open()
    submit(stranger, "/data/unlink/", device=handle)
    assert other_devices(client) == [handle]

    submit(client, "/data/unlink/", device=handle)

    assert phone.next_push()["code"] == phone.command("hint")["code"] == "revoked"
    assert (other_devices(client), logs_of(client), logs_of(phone)) == ([], {client.run: ["a"]}, {})
    assert submit(stranger, parting_gift).status_code == 410


def test_the_server_and_the_browser_derive_the_same_run_id():
    texts = ["", *(f"{new_id()} {seq} k3-J_x.~" for seq in range(200))]
    module = json.dumps((ROOT / "frontend/sync/ids.js").as_uri())
    script = (
        f"import {{ derivedRunId }} from {module}; console.log({json.dumps(texts)}.map(derivedRunId).join())"
    )
    command = [require_program("node"), "--input-type=module"]
    result = subprocess.run(command, input=script, capture_output=True, text=True, check=True)
    assert result.stdout.strip().split(",") == [derived_run_id(text) for text in texts]
