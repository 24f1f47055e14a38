"""A server as its members see it: its settings, its games and their records."""
