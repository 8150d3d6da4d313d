"""Locks a race, reads it, applies its rules and writes what they changed."""
