"""The rule editor: from a sentence to a form, and from the form to a decision."""
