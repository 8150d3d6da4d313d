"""The adventure: worlds of stages along a trail."""
