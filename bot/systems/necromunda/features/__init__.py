"""The features that score points: loot to carry off, a zone to hold and an edge to leave by."""
