"""What `blockfit` says of itself."""

import re
from importlib.metadata import version

import ifaddr
from django.core.management import get_commands

from blockfit_site import cli, greeting


def test_help_leads_with_every_command_of_ours(capsys):
    cli.main(["blockfit", "--help"])
    listed = re.findall(r"^  (\w+)  ", capsys.readouterr().out, re.MULTILINE)
    ours = {name for name, app in get_commands().items() if app != "django.core"} - {"runserver"}
    assert (listed[0], set(listed)) == ("serve", ours)


def test_the_version_is_ours(capsys):
    cli.main(["blockfit", "--version"])
    assert capsys.readouterr().out == f"Block Fit {version('blockfit')}\n"


def test_django_s_commands_are_still_listed(sqlite_server):
    assert {"migrate", "serve"} <= set(sqlite_server.manage("help", "--commands").stdout.split())


def test_phones_are_given_the_address_on_the_home_network(monkeypatch):
    addresses = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.5"}
    adapters = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in addresses.items()]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: adapters)
    monkeypatch.delenv("container", raising=False)
    assert greeting.advice_for_phones("0.0.0.0", 9000).endswith("network, open http://192.168.1.5:9000/")
    assert greeting.advice_for_phones("127.0.0.1", 80).endswith('0.0.0.0") and open http://192.168.1.5:80/')
    monkeypatch.setenv("container", "oci")
    assert greeting.advice_for_phones("0.0.0.0", 9000) == ""
