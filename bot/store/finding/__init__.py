"""What is kept or read to find a game: those to watch, their results, and what a rematch needs."""
