"""Finding a game: challenges, rematches and records."""
