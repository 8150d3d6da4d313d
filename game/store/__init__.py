"""Keeps runs safe: the log, the batching writer, summaries, records, locks and the register of run kinds."""
