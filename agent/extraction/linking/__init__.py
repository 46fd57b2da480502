"""The second step: what the readings mean beside each other and beside the reviewed facts."""
