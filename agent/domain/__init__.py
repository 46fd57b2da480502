"""The plain types that the parts hand to each other."""
