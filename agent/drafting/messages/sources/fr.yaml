choice_source: "Afficher"
source_closed: "Ce document n'existe plus, ou vous n'avez pas le droit de le lire."
source_changed: "Une citation ne figure plus dans ce document. Veuillez reposer la question."
source_not_in_force: "Ce document n'est pas en vigueur aujourd'hui."
