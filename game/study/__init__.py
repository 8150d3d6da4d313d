"""The study board and puzzle editor. Its position is in its address, so nothing is stored."""
