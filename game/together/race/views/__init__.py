"""The addresses of rooms."""
