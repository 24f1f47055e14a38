"""What the organiser sets up once, and what the campaign then does by itself."""
