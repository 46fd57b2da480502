"""All that faces outward."""
