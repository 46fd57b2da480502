"""Recovers structure from where words stand on a page. Lengths are in points, from the top left."""
