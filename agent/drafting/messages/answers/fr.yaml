quoted: "« {text} »"
and: et
or: ou
say_yes: "Oui, {clause}"
say_no: "Non, {clause}"
allowed: c'est autorisé
unforbidden: aucune règle ne l'interdit dans ce cas
forbidden: ce n'est pas autorisé
blocked: ce n'est pas possible tant que {states} s'applique
but_only_if: mais seulement si {terms}
allowed_only_if: c'est autorisé seulement si {terms}
unless: "{clause}, sauf si {terms}"
allowed_unless: sauf si {terms}
present_one: "{names} s'applique"
present_many: "{names} s'appliquent"
absent_one: "{names} ne s'applique pas"
absent_many: rien de {names} ne s'applique
one_of_types: le type d'assurance est {names}
none_of_types: le type d'assurance n'est pas {names}
or_if: ", ou si "
or_unless: ", ou si "
understood: "Compris : {parts}."
substituted: "Ses règles ne parlent pas de {words} ; s’il s’agit d’une autre action, cette réponse ne vaut pas."
ambiguous_amount: "{amount} peut se lire de deux façons, et la réponse en dépend."
role: rôle {names}
any_role: tout rôle
action: action {name}
assumed: "Retenu de vos indications : {terms}."
only_as: "Cela ne vaut que si vous agissez dans le rôle {roles}."
only_as_named: "Chaque autorisation ne vaut que si vous agissez dans le rôle auquel elle est accordée."
rule_permits: La règle {name} l'autorise pour {roles}
rule_forbids: La règle {name} l'interdit pour {roles}
exception_permits: L'exception {name} prime sur {targets} et l'autorise
exception_forbids: L'exception {name} prime sur {targets} et l'interdit
under_conditions: "{clause} sous conditions"
this_rule: cette règle
this_exception: cette exception
if: "{clause} si {terms}"
ruled_out: "{name} ne vaut pas dans ce cas"
can_block: "Le système bloque l'action en cas de : {states}."
who_may: "Qui peut {action} :"
who_yes: "Autorisé : {roles}"
who_conditional: "{roles} : {clause}"
who_no: "Non autorisé : {roles}"
fault_blocks: "Cela bloque : {names}."
fault_remedy: "Pour y remédier : {names}."
fault_team: "Responsable : {names}."
and_more: "… et {count} de plus"
list_cut: La liste est abrégée ; il y en a d'autres.
passage: "Les documents indiquent :"
passage_no_rule: "Aucune règle vérifiée ne couvre ce cas. Les documents indiquent :"
other_addressees: "Remarque : ce passage s’adresse à un autre rôle ({roles})."
has_exception: "Attention à l'exception {name}"
excerpt_cut: La section continue et peut poser d'autres conditions.
which_role: "Cela dépend du rôle. Duquel s'agit-il pour {action} ?"
which_action: "De quoi s'agit-il ?"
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
