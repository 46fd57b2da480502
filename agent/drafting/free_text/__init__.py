"""The gates for text that a model has written, and how such text takes the place of the templates'."""
