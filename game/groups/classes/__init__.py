"""A group's rooms: a call to a race, a class's rooms, and the terms that they add up to.

Each time that such a room moves on, its members' places and points are stored, and `verify` holds those
against the racers. Pruning leaves the room alone once it has started.
"""
