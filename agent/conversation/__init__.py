"""What a conversation remembers, and what a message means after the one before."""
