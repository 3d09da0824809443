"""Saved games, dictionaries and rules files."""
