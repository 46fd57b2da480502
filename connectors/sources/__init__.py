"""Places that knowledge is read from."""
