"""From a question's words to the entities and the kind of answer that it asks for."""
