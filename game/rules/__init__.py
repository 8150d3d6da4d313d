"""The rules of Block Fit, free of Django. `frontend/static/rules/` mirrors this package file by file."""
