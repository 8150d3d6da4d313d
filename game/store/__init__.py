"""Keeps runs safe and close at hand: the log, the batching writer, the live-session cache and fan-out."""
