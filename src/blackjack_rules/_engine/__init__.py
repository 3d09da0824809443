"""Transitions: legality, betting, dealing, play, settlement, and the step that joins them."""
