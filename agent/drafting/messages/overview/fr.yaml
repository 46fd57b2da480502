overview_yes: "Autorisé :"
overview_conditional: "Autorisé sous conditions :"
overview_no: "Non autorisé :"
overview_area: seulement le domaine demandé
overview_entry: "{action} : {clause}"
overview_blockers: "Bloqué par le système en cas de : {states}."
overview_cut: "Autres actions que je n'ai pas passées en revue : {count}. Vous pouvez poser la question pour un domaine ou une seule action."
overview_rest: "Pour tout ce qui ne figure pas ici, posez la question : cela peut être autorisé ou non."
overview_which_role: Cela dépend du rôle. Duquel s'agit-il ?
overview_known_roles: Mes règles concernent ces rôles. S'agit-il de l'un d'eux ? Sinon, une personne doit répondre.
overview_unchecked: "Les documents en disent plus ; posez d'abord la question."
overview_held_back: "En suspens, car les documents contiennent des passages non vérifiés :"
