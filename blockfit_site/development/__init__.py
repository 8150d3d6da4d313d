"""What only `runserver` uses."""
