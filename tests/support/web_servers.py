"""Real nginx, Caddy and Traefik, running deploy/ with only names, ports and certificates changed."""

import contextlib
import datetime
import socket
import ssl
from http.client import HTTPConnection

from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support.editions import ROOT
from tests.support.process import HOST, Service, free_port
from tests.support.programs import require_program

NAME = "blockfit.test"
PREFIX = "/games/blockfit"


def _example(name, *substitutions):
    text = (ROOT / "deploy" / name).read_text()
    for old, new in substitutions:
        assert old in text, f"deploy/{name} no longer has {old!r}"
        text = text.replace(old, new)
    return text


def _write_certificate(certificate_path, key_path):
    key, now = ec.generate_private_key(ec.SECP256R1()), datetime.datetime.now(datetime.UTC)
    name, day = x509.Name.from_rfc4514_string(f"CN={NAME}"), datetime.timedelta(days=1)
    draft = x509.CertificateBuilder(name, name, key.public_key(), 1, now - day, now + day)
    draft = draft.add_extension(x509.SubjectAlternativeName([x509.DNSName(NAME)]), critical=False)
    pem = serialization.Encoding.PEM
    certificate_path.write_bytes(draft.sign(key, hashes.SHA256()).public_bytes(pem))
    key_path.write_bytes(
        key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    )


class WebServer(Service):
    """Serves `url` over TLS. Before starting it, set `upstream` to the game's port.

    nginx also takes `additions` to its server block.
    """

    def __init__(self, folder, *, strips_websockets=False):
        self.program = require_program(type(self).__name__.lower())
        super().__init__(folder)
        self.strips_websockets = strips_websockets
        self.upstream = None
        self.plain_port = free_port()
        self.additions = ""
        self.url = f"https://{NAME}:{self.port}{PREFIX}"
        self.certificate, self.key = self.folder / "certificate.pem", self.folder / "key.pem"
        _write_certificate(self.certificate, self.key)

    def is_ready(self):
        with contextlib.suppress(OSError), socket.create_connection((HOST, self.port)):
            return True
        return False


class Nginx(WebServer):
    def launch(self):
        site = _example(
            "nginx.conf",
            ("/etc/letsencrypt/live/example.org/fullchain.pem", str(self.certificate)),
            ("/etc/letsencrypt/live/example.org/privkey.pem", str(self.key)),
            ("example.org", NAME),
            ("127.0.0.1:8000", f"{HOST}:{self.upstream}"),
            ("listen 443", f"listen {HOST}:{self.port}"),
            ("listen 80", f"listen {HOST}:{self.plain_port}"),
            ("    location /games/blockfit/ {", f"{self.additions}\n    location /games/blockfit/ {{"),
            *[("proxy_set_header Upgrade $http_upgrade;", "")] * self.strips_websockets,
        )
        kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
        scratch = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
        # One process, as the test's own user: workers would be `nobody`, who cannot enter this folder.
        (self.folder / "nginx.conf").write_text(
            "daemon off; master_process off; pid nginx.pid; error_log stderr; events {}\n"
            f"http {{ access_log access.log; {scratch}\n{site}}}"
        )
        self.spawn([self.program, "-e", "stderr", "-p", self.folder, "-c", "nginx.conf"])


class Caddy(WebServer):
    # No admin port, no certificate authority of any kind, and nothing beyond loopback.
    _KEEP_TO_ITSELF = "admin off\nauto_https off\nskip_install_trust\nocsp_stapling off\n"

    def launch(self):
        stripping = " {\nheader_up -Upgrade\n}" * self.strips_websockets
        site = _example(
            "Caddyfile",
            ("\tlog default {", f"{self._KEEP_TO_ITSELF}log default {{"),
            ("example.org {", f"{NAME}:{self.port} {{\nbind {HOST}\ntls {self.certificate} {self.key}"),
            ("* 127.0.0.1:8000", f"* {HOST}:{self.upstream}{stripping}"),
        )
        (self.folder / "Caddyfile").write_text(site)
        home = dict.fromkeys(("HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"), str(self.folder))
        self.spawn([self.program, "run", "--config", "Caddyfile"], env=home)


class Traefik(WebServer):
    _KEEP_TO_ITSELF = "global: { checkNewVersion: false, sendAnonymousUsage: false }\n"
    # As a host may have for other apps.
    _ACCESS_LOG = "accessLog: {}\n"

    def launch(self):
        own = _example(
            "traefik/traefik.yml",
            ('":443"', f'"{HOST}:{self.port}"'),
            ('":80"', f'"{HOST}:{self.plain_port}"'),
            ("/etc/traefik/", f"{self.folder}/"),
        )
        # No certificate authority: what precedes that section is all that is used.
        without_authority, section, _ = own.partition("certificatesResolvers:")
        assert section
        (self.folder / "traefik.yml").write_text(self._KEEP_TO_ITSELF + self._ACCESS_LOG + without_authority)
        stripping = '  middlewares:\n    strip: { headers: { customRequestHeaders: { Upgrade: "" } } }\n'
        site = _example(
            "traefik/blockfit.yml",
            ("{ certResolver: letsencrypt }", "{}"),
            ("example.org", NAME),
            ("127.0.0.1:8000", f"{HOST}:{self.upstream}"),
            *[("[blockfit-last", "[strip, blockfit-last"), ("\n  middlewares:\n", f"\n{stripping}")]
            * self.strips_websockets,
        )
        certificates = f"tls:\n  certificates: [{{ certFile: {self.certificate}, keyFile: {self.key} }}]\n"
        (self.folder / "blockfit.yml").write_text(site + certificates)
        self.spawn([self.program, "--configFile=traefik.yml"])

    def is_ready(self):
        """It listens before it has read its routes."""
        context = ssl.create_default_context(cafile=self.certificate)
        with contextlib.suppress(OSError), contextlib.closing(HTTPConnection(HOST, self.port)) as connection:
            connection.connect()
            connection.sock = context.wrap_socket(connection.sock, server_hostname=NAME)
            connection.request("GET", f"{PREFIX}/healthz", headers={"Host": NAME})
            return connection.getresponse().status == 200
        return False
