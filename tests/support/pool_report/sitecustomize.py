"""On a server's PYTHONPATH, this has each process keep a file with how many pooled connections are out."""

import os
import sys
import threading
import time
from pathlib import Path


def _report_forever():
    report = Path(os.environ["POOL_REPORT_FOLDER"], f"pool-{os.getpid()}")
    while True:
        time.sleep(0.3)
        backend = getattr(sys.modules.get("django.db.backends.postgresql.base"), "DatabaseWrapper", None)
        if pool := backend and backend._connection_pools.get("default"):
            stats = pool.get_stats()
            report.with_suffix(".new").write_text(str(stats["pool_size"] - stats["pool_available"]))
            report.with_suffix(".new").replace(report)


threading.Thread(target=_report_forever, daemon=True).start()
