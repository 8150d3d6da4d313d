"""What is kept close at hand and may be lost: the session cache, and pushes within and between processes."""
