"""What the console shows and does, apart from HTML."""
