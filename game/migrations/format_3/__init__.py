"""The parts of migration 0012. Like it, they never change once released."""
