"""Runs every benchmark, and writes the published figures from the results."""
