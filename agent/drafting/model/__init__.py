"""What a chat model finds in the passages, and the gates for the little that it writes."""
