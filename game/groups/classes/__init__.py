"""A group's rooms: a call to a race, a class's rooms, and the terms that they add up to."""
