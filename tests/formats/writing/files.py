"""Runs the story on a real server, and keeps what it stored."""

import json
import shutil
from datetime import datetime

from tests.formats.checks import NEWEST
from tests.formats.readings import Site
from tests.formats.writing.browsing import browse
from tests.formats.writing.story import Story
from tests.server.forms import export
from tests.support.clocked import ZONE, ClockedServer

# In the past, so that no test's clock lies before it. The story runs over the month's end.
BEGINNING = datetime(2026, 1, 30, 12, tzinfo=ZONE)
# Each start makes these again.
_NOT_KEPT = shutil.ignore_patterns("static", "blockfit-locale", "*.lock", "*-wal", "*-shm")


def write_newest(scratch):
    draft = scratch / "draft"
    server = ClockedServer(scratch / "site", env={"BLOCKFIT_ACCESS": "invite"})
    server.set_time(BEGINNING)
    with server:
        story = Story(server)
        story.tell()
        stored = browse(story)
        story.close_the_day()
        cookies = {name: person.cookie for name, person in story.people.items()}
        expected = {"cookies": cookies, "paths": story.paths, "secrets": story.secrets}
        with Site(server, expected) as site:
            expected |= {"lasting": site.lasting(), "passing": site.passing()}
        expected["written"] = server.now.isoformat()
        settings = json.dumps(stored["settings"])
        exported = export(story.ann, settings=settings).content
        server.stop()
        assert "Traceback" not in server.log, server.log
        server.manage("verify")
        server.manage("backup", scratch / "site.blockfit-backup")
        server.sql("VACUUM")
        shutil.copytree(server.data_dir, draft / "data", ignore=_NOT_KEPT)
    shutil.copyfile(scratch / "site.blockfit-backup", draft / "site.blockfit-backup")
    (draft / "export.json").write_bytes(exported)
    for name, content in {"expected.json": expected, "browser.json": stored}.items():
        (draft / name).write_text(json.dumps(content, ensure_ascii=False) + "\n", encoding="utf-8")
    shutil.rmtree(NEWEST, ignore_errors=True)
    return shutil.copytree(draft, NEWEST)
