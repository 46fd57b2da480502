"""Words, sentences and grammar of German, French, Italian and English."""
