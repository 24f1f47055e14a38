"""What things look like. All of it is drawn here, in flat tones, which keep a PNG small."""
