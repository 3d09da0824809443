"""Exact values, worked out from the unseen cards."""
