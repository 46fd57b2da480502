unreviewed: Les documents contiennent à ce sujet un passage que personne n'a encore vérifié et qui pourrait changer la réponse.
not_reviewed: "Pas encore vérifié :"
held_back: "Je ne peux pas encore trancher sur {action} : les documents en disent plus, et personne ne l'a vérifié."
reviewed_rules: "Ce qui est vérifié :"
may_change: "Ces phrases peuvent changer la réponse et n'ont pas encore été vérifiées :"
more_unreviewed: "Voir aussi : {sections}"
