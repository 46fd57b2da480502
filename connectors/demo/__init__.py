"""The fictional clinic that `proviso demo` answers from."""
