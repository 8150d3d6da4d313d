import os
from urllib.parse import urlsplit

import psycopg

from tests.support.postgres_server import query_postgres
from tests.support.process import HOST, Service
from tests.support.programs import require_program


class PgBouncer(Service):
    """Pools one database by transaction, and takes its sessions in turn so that clients swap them."""

    def __init__(self, folder, database_url):
        self.program = require_program("pgbouncer")
        super().__init__(folder)
        self._database = urlsplit(database_url)
        self.url = database_url.replace(f":{self._database.port}/", f":{self.port}/")

    def launch(self):
        database = self._database
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n{database.path[1:]} = host={HOST} port={database.port} "
            f"user={database.username} password={database.password}\n"
            f"[pgbouncer]\nlisten_addr = {HOST}\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 4\nserver_round_robin = 1\n"
        )
        # It refuses to run as root.
        self.spawn([self.program, *["--user=postgres"] * (os.geteuid() == 0), "pgbouncer.ini"])

    def is_ready(self):
        try:
            return query_postgres(self.url, "SELECT 1")
        except psycopg.OperationalError:
            return False
