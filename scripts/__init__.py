"""What the Makefile runs. These use only the standard library, as they start before anything is installed."""
