"""What the players settle between them: requests, undo and declarations."""
