"""The host stays at one address, and other devices are given one that reaches them."""

import io
from types import SimpleNamespace

import ifaddr
import pytest
from django.template.loader import render_to_string

from blockfit_site import greeting
from blockfit_site.daphne.supervisor import address_of
from blockfit_site.middleware.request import SiteRequest
from game.views import addresses
from game.views.addresses import full_address, network_addresses

HOME = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "wlan0": "192.168.1.5"}


@pytest.fixture(autouse=True)
def adapters(monkeypatch):
    present = dict(HOME)

    def listed():
        return [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for name, ip in present.items()]

    monkeypatch.setattr(ifaddr, "get_adapters", listed)
    monkeypatch.delenv("container", raising=False)
    network_addresses.cache_clear()
    yield present
    network_addresses.cache_clear()


def visit(host, listens_on):
    scope = {"method": "GET", "path": "/", "headers": [(b"host", host.encode())], "listens_on": listens_on}
    return SiteRequest(scope, io.BytesIO())


@pytest.mark.parametrize("host", ["127.0.0.1", "0.0.0.0"])
def test_the_host_is_given_one_address_whoever_else_may_come(host):
    assert address_of(SimpleNamespace(getsockname=lambda: (host, 8000))) == "http://127.0.0.1:8000/"


def test_phones_are_given_the_address_on_the_home_network(monkeypatch):
    assert greeting.advice_for_phones("0.0.0.0", 9000).endswith("network, open http://192.168.1.5:9000/")
    assert greeting.advice_for_phones("127.0.0.1", 80).endswith("on the phone open http://192.168.1.5:80/")
    monkeypatch.setenv("container", "oci")
    assert greeting.advice_for_phones("0.0.0.0", 9000) == ""


@pytest.mark.parametrize(
    "host", ["127.0.0.1:9000", "localhost:9000", "[::1]:9000", "0.0.0.0:9000", "localhost"]
)
@pytest.mark.parametrize("listening", ["0.0.0.0", "::"])
def test_a_host_on_loopback_hands_out_the_network_address(host, listening):
    assert full_address(visit(host, (listening, 9000)), "/join/") == "http://192.168.1.5:9000/join/"


def test_an_address_that_already_works_elsewhere_is_kept(settings):
    assert full_address(visit("nas.local:81", ("0.0.0.0", 9000)), "/join/") == "http://nas.local:81/join/"
    settings.PUBLIC_ORIGIN = "https://blockfit.test"
    assert full_address(visit("localhost", ("0.0.0.0", 9000)), "/join/") == "https://blockfit.test/join/"


def test_a_real_network_comes_before_a_tunnel_and_a_virtual_one_never(adapters):
    adapters.clear()
    adapters |= {
        "Hyper-V Virtual Ethernet Adapter": "172.20.0.1",
        "VirtualBox Host-Only Ethernet Adapter": "192.168.56.1",
        "bridge100": "192.168.64.1",
        "utun3": "192.168.200.2",
        "Bluetooth": "169.254.3.4",
        "en0": "10.1.2.3",
    }
    assert network_addresses() == ["10.1.2.3", "192.168.200.2"]


def test_a_server_on_loopback_says_how_to_let_others_in():
    request = visit("127.0.0.1:8000", ("127.0.0.1", 8000))
    assert full_address(request, "/join/") == "http://127.0.0.1:8000/join/"
    assert '<code dir="ltr">--host 0.0.0.0</code>' in render_to_string(
        "parts/only_here.html", request=request
    )


def test_a_container_does_not_hand_out_its_own_address(monkeypatch):
    monkeypatch.setenv("container", "oci")
    request = visit("localhost:8000", ("0.0.0.0", 8000))
    assert addresses.is_loopback(full_address(request, "/join/"))
    assert "network address in its place" in render_to_string("parts/only_here.html", request=request)
