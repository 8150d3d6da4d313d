#!/usr/bin/env python
"""Runs Block Fit's commands. An installed copy calls this `blockfit`."""

from blockfit_site.cli import main

if __name__ == "__main__":
    main()
