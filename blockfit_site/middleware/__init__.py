"""What every request passes through, as ASGI or Django middleware."""
