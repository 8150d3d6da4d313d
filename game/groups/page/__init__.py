"""A group's page, which gathers what its other parts show."""
