"""Several players on one device."""
