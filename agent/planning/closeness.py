"""How close the embedder puts a question's word to an ontology's phrases, less what is only noise."""

import numpy as np

from agent.models.search_models import Models
from agent.models.vectors import Vectors

# A word that the embedder hardly knows is close to every short word. These measure that.
_BLAND = ("thing", "way", "part", "case", "point", "form")
_ABOVE_BLAND = 0.06
# All such words, and many foreign ones are, lie near these, and so near each other.
_VAGUE = ("it", "etwas", "cela", "xyz")
_HARDLY_KNOWN, _LESS_IF_HARDLY_KNOWN = 0.6, 0.1


def word_closeness(word: Vectors, phrases: Vectors, models: Models) -> Vectors:
    plain = phrases @ word
    found = np.where(plain >= (models.embed_schema(_BLAND) @ word).mean() + _ABOVE_BLAND, plain, 0.0)
    vague = models.embed_schema(_VAGUE).mean(axis=0)
    vague /= np.linalg.norm(vague)
    if (own := float(word @ vague)) > _HARDLY_KNOWN:
        theirs = phrases @ vague
        apart = (plain - own * theirs) / np.sqrt(np.maximum((1 - own**2) * (1 - theirs**2), 1e-6))
        found = np.minimum(found, apart - _LESS_IF_HARDLY_KNOWN)
    return np.asarray(found)
