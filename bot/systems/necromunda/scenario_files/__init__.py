"""A scenario's file: reading it, checking it and putting it into words."""
