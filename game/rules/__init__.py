"""The rules of Block Fit, free of Django. `frontend/engine/rules/` mirrors this package file by file."""
