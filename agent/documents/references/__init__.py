"""What passages refer to, and how they can be referred to."""
