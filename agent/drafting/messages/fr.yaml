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
role: rôle {names}
any_role: tout rôle
action: action {name}
assumed: "Retenu de vos indications : {terms}."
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
gate_failed: Mon projet de réponse n'a pas passé les contrôles ; je ne le transmets donc pas.
graph_down: Les règles ne peuvent pas être consultées pour le moment ; je ne peux donc pas répondre de façon fiable.
nearest: "Les passages les plus proches, qui ne répondent peut-être pas à la question :"
ticket_queued: J'ai ouvert le ticket {id} pour le service desk.
ticket_stored: Le ticket {id} est enregistré uniquement dans Proviso. Aucun service desk n'est connecté ; personne n'a donc été averti.
ticket_none: Aucun ticket n'a été ouvert.
ask_condition: "Est-ce que {name} s'applique ?"
ask_insurance: "De quoi le cas relève-t-il ?"
choice_yes: "Oui"
choice_no: "Non"
choice_unknown: "Je ne sais pas"
choice_other: "Autre chose"
choice_human: "Demander à un humain"
choice_helpful: "Utile"
choice_wrong: "Faux"
choice_share: "Partager"
greeting: "Bonjour ! Que souhaitez-vous savoir ?"
thanks: "Avec plaisir. N'hésitez pas à revenir."
help: "Demandez-moi ce que vous avez le droit de faire, comment procéder ou ce que signifie un code d'erreur. Je réponds à partir des documents que vous pouvez lire, en les citant. En cas de doute, j'ouvre un ticket pour le service desk."
incomplete: "Je ne sais pas à quoi cela se rapporte. Veuillez poser la question en entier."
unclear_reply: "Je ne sais pas ce que cela signifie pour la dernière question et n'en ai pas tenu compte. Vous pouvez poser une question complète, avec un point d'interrogation, ou demander à un humain."
no_topic: "De quoi s'agit-il ? Posez-moi d'abord la question ; je pourrai ensuite la transmettre au service desk."
requested: "Une personne doit s'en occuper."
ticket_earlier: "Le ticket {id} est déjà ouvert à ce sujet."
ticket_delivered: "Au service desk, le ticket {id} porte le numéro {number}."
ticket_failed: "Je n'ai pas pu confirmer que le ticket {id} est parvenu au service desk. Il est enregistré, mais veuillez le contacter directement."
ticket_resolved: "Le service desk a résolu le ticket {id}."
answer_follows: "La réponse suit par message direct."
unavailable: "Proviso est indisponible pour le moment. Veuillez réessayer plus tard ou contacter le service desk."
delayed: "Je ne peux pas répondre pour le moment. Votre message est enregistré et je continue d'essayer."
no_access: "Proviso n'est pas configuré pour ce compte. Veuillez contacter le service desk."
too_fast: "Cela fait plus de {limit} messages en une minute. Veuillez attendre une minute, puis renvoyer ceux restés sans réponse."
too_long: "La question dépasse {limit} caractères. Veuillez la raccourcir."
expired: "Cette réponse n'est plus à jour ou appartient à quelqu'un d'autre. Veuillez reposer la question."
noted_helpful: "Merci, c'est noté."
noted_wrong: "Merci, j'ai marqué la réponse comme fausse. Une personne doit-elle s'en occuper ?"
shared_heading: "{question} (réponse tirée des documents que tous peuvent lire)"
share_done: "Partagé."
share_differs: "Partagé. La réponse est tirée des documents que tous peuvent lire et diffère de la vôtre."
share_no_answer: "Non partagé : les documents que tous peuvent lire n'y répondent pas."
share_outsiders: "Non partagé : je ne peux pas confirmer que toutes les personnes présentes peuvent lire les documents internes."
share_failed: "Non partagé : je ne peux pas y écrire. Proviso en est-il membre ?"
unreachable: "Je ne peux pas vous écrire en privé. Veuillez ouvrir une conversation avec Proviso et y poser la question."
