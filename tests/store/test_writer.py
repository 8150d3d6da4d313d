"""The batching writer, with a stand-in for the commit so that each batch is known exactly."""

import asyncio
import threading

from django.db import IntegrityError, OperationalError

from game.store.writer import Writer


def submit_during_a_commit(jobs, commit):
    """Returns the jobs' results, and each batch that was tried."""
    busy, queued, batches = threading.Event(), threading.Event(), []

    def recording(batch):
        if batch == ["earlier"]:
            busy.set()
            queued.wait()
            return batch
        batches.append(batch)
        return commit(batch)

    async def submit():
        writer = Writer(recording)
        writer.submit("earlier")
        busy.wait()
        futures = [writer.submit(job) for job in jobs]
        queued.set()
        return await asyncio.gather(*futures)

    return asyncio.run(submit()), batches


def test_all_that_queued_during_one_commit_shares_the_next():
    results, batches = submit_during_a_commit([1, 2, 3], lambda batch: [job * 10 for job in batch])
    assert (results, batches) == ([10, 20, 30], [[1, 2, 3]])


def test_one_job_s_fault_does_not_fail_the_others_in_its_batch():
    results, batches = submit_during_a_commit([1, 2, 0, 3, 6], lambda batch: [6 // job for job in batch])
    assert batches[0] == [1, 2, 0, 3, 6]
    assert results == [6, 3, None, 2, 1]


def test_a_job_that_lost_a_race_for_a_row_gets_one_more_try():
    faults = [IntegrityError()]

    def lose_once(batch):
        if faults:
            raise faults.pop()
        return batch

    def lose_always(batch):
        raise IntegrityError

    assert submit_during_a_commit([1], lose_once) == ([1], [[1], [1]])
    assert submit_during_a_commit([1], lose_always) == ([None], [[1], [1]])


def test_a_database_that_is_down_fails_a_batch_at_once():
    def fail(batch):
        raise OperationalError

    assert submit_during_a_commit([1, 2, 3], fail) == ([None] * 3, [[1, 2, 3]])
