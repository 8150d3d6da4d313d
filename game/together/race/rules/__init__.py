"""A race as a value, and every change to it as a function. Nothing here reads a clock or a database."""
