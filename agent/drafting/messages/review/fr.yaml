unreviewed: Les documents contiennent à ce sujet un passage que personne n'a encore vérifié et qui pourrait changer la réponse.
not_reviewed: "Pas encore vérifié :"
