"""Computers in races. They have tables of their own, so nothing that counts or ranks racers can meet one."""
