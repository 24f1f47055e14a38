"""What a player does between battles. Each step is a value, checked and applied by `taking.take`."""
