quoted: "« {text} »"
and: et
or: ou
fault_blocks: "Cela bloque : {names}."
fault_remedy: "Pour y remédier : {names}."
fault_team: "Responsable : {names}."
and_more: "… et {count} de plus"
list_cut: La liste est abrégée ; il y en a d'autres.
passage: "Les documents indiquent :"
passage_no_rule: "Aucune règle vérifiée ne couvre ce cas. Les documents indiquent :"
other_addressees: "Remarque : ce passage s’adresse à un autre rôle ({roles})."
has_exception: "Attention à l'exception {name}"
second_passage: "Sur le même sujet :"
excerpt_cut: La section continue et peut poser d'autres conditions.
which_role: "Cela dépend du rôle. Duquel s'agit-il pour {action} ?"
which_action: "De quoi s'agit-il ?"
which_day: "La réponse dépend du jour. De quel jour s'agit-il ? Indiquez la date, par exemple 14.03.2025, ou écrivez « aujourd'hui »."
this_action: "S'agit-il de ceci ?"
no_evidence: Je n'ai pas trouvé de réponse fiable dans les documents que vous pouvez lire.
no_rule: Je n'ai trouvé aucune règle qui tranche la question pour ce rôle.
conflict: Les règles sur {action} se contredisent ici ; une personne doit trancher.
doubtful: Une règle ou une information dont cela dépend a changé ou est incomplète, et doit d'abord être vérifiée.
too_complex: Cela dépend de trop de conditions ouvertes pour une réponse fiable.
reply_too_long: La réponse complète est trop longue pour un message, et une partie seulement pourrait induire en erreur.
timed_out: Je n'ai pas pu établir une réponse fiable à temps.
gate_failed: Mon projet de réponse n'a pas passé les contrôles ; je ne le transmets donc pas.
graph_down: Les règles ne peuvent pas être consultées pour le moment ; je ne peux donc pas répondre de façon fiable.
nearest: "Les passages les plus proches, qui ne répondent peut-être pas à la question :"
ticket_queued: J'ai ouvert le ticket {id} pour le service desk.
ticket_stored: Le ticket {id} est enregistré uniquement dans Proviso. Aucun service desk n'est connecté ; personne n'a donc été averti.
ticket_none: Aucun ticket n'a été ouvert.
