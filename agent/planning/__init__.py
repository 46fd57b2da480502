"""Plans a question on any ontology, by searching its type-correct patterns for the one that accounts for the words."""
