articles: le la les l un une des du mon ma mes notre nos votre vos son sa ses leur leurs ce cet cette ces tous toutes
  chaque
prepositions: a au aux apres avant avec chez dans de d depuis en entre par pendant pour sous sur vers via
infinitive_marks: de d
first_person: je j jpeux nous
for_me: me m moi
impersonal: on il tu vous c ca cela
third_person: elle elles ils
question_words: où qui quoi quel quelle quels quelles comment combien quand pourquoi
which: quel quelle quels quelles
who: qui
negations: pas sans aucun aucune jamais personne ni non rien manque manquant manquante
without: sans ni
conjunctions: quand et mais car parce si lorsque puisque donc
both: et
prohibitions: interdit interdite
alternatives: ou
affirmations: est sont suis ai avons ont ete deja recu obtenu fait existe dispose valable valide present presente y ne n
  encore ok
doubts: incertain sais
wishes: faut besoin necessaire obligatoire dois doit devrais sera serait aurai bientot demain veux peut
past: avait avais etait auparavant
limiters: sauf seulement presque plus moins hors
bounds: dessus dessous jusqu
with_: pendant avec malgre
gone: resolu resolue corrige corrigee disparu disparue
definite: le la l les
we: nous
anyone: tous chacun
causatives: laisser demander
that: que qu
too: aussi egalement
since: depuis
lapsed: echu echue echus echues expire expiree expires expirees perime perimee revoque revoquee retire retiree inactif
  inactive
  refuse refusee
completed: termine terminee acheve achevee reussi reussie suivi suivie fait faite
valid: valable valide actif active
granted: signe signee delivre delivree accorde accordee approuve approuvee
  verifie verifiee controle controlee confirme confirmee
reports: '\b(dit|affiche|indique|signale)\b'
reversing: de des im ex
undoing: lever retirer enlever revoquer defaire
cases: ''
staff: personnel collaborateur collaborateurs collaboratrice collaboratrices employe employes employee employees salarie salaries collegues
sums: total hauteur montant somme prix valeur coute coutent
no_longer: '\bne? (\w+ ){1,2}plus\b'
conditions: '^(conditions?|prerequis|exceptions?|restrictions?|seulement|uniquement|sauf|a condition)\b'
others: que qu se s lui meme aussi alors ici merci bonjour svp tant comme etre avoir faire puis peux peut pouvons peuvent
  droit competence possible autorise autorisee autorises autorisees permis interdit veux tres plus t prendre donner aujourd hui
may: '\b(puis je|j?peux|peut|pouvons|pouvez|peuvent|pourrais|le droit|autorisee?s?|(est|ce|il) permis|interdit|habilitee?s?|la competence|l autorisation d\w?|(il|ce|c est) (possible|ok))\b|(?<=\w )(ok|possible)( (par|pour) moi)?$'
not_may: '\b(est|sont|a|ai|ont) @peut etre\b|(?<!est )@ce permis\b|\b(un|cet|sens) @interdit\b|^(?!.*\b(ai|as|a|avons|avez|ont|aurai\w*)\b).*@(le droit|la competence|l autorisation)\b|@le droit (du|des|suisse|applicable)\b|@(peux|pouvez|pourrais) (tu|vous) (me|nous) (dire|confirmer|indiquer)\b'
namesakes: ''
when_may: '\b(quand(?! meme)|(a|sous|dans) quelles conditions|dans quels? cas|pourquoi)\b'
which_role: '^quels? roles?\b'
as_role: '\b(en tant qu\w*|comme|suis|sommes)( \w+)?$'
for_role: '\b(pour|aux?)( \w+)?$'
subject_follows_modal: false
verb_comes_last: false
remedy: '\b(faire|fais|resoudre|corriger|regler|solution|aide\w*)\b'
amount: '\b(combien|quel(le)?s? (heure|annee|date|montant|numero|pourcentage|age|frequence)|quand(?! meme)|delai|coute|prix)\b'
addresses: '\b(s (applique|adresse)(nt)? (a|aux?)|destinee?s? (a|aux?)|destinataires?)\b'
how_to: '\bcomment\b|\b(etapes?|procedure|marche a suivre)\b'
refers_back: '^(\w+ )?(ce|cet|cette|ces|celui|celle|celles|ceux)\b|^(elles?|ils|son|sa|ses|leurs?|ensuite|puis)\b'
qualifiers: '^(mais|sauf|except\w*|seul\w*|sinon|a condition|a moins|sous reserve|par derogation|cela|ceci|cette|dans ce cas|pour cela)\b|\b(toutefois|cependant|neanmoins|en revanche|ne s applique)\b'
abbreviations: al art cf ch dr env etc ex max min mme no tel
dialogue:
  greeting: '\b(bonjour|bonsoir|salut|coucou|hello|(comment )?ca va|comment allez vous)\b'
  thanks: '\b((un grand )?merci|je (te|vous) remercie|au revoir|a bientot|bonne (journee|soiree)|ok|d accord|super|(c est )?(parfait|clair|note)|tres bien|non merci|laisse[z]? tomber|compris|entendu)\b'
  fillers: '\b(proviso|s il (te|vous) plait|svp|stp|beaucoup|bien(?! sur)|infiniment|a tous|pour (l|la|ton|ta|votre) (aide|reponse|info)|ah|bon|pardon|desolee?)\b'
  help: '(a l )?aide|aide[z]? moi|j ai besoin d aide|(peux tu|pouvez vous) m aider|que (peux tu|sais tu|pouvez vous) faire|qui (es tu|etes vous)|comment ca marche|j ai une question'
  human: '((je (veux|voudrais|souhaite)|j aimerais|puis je) )?((parler|demander) (a|au|avec) )?((une?|le) )?(humain|personne reelle|quelqu un|service ?desk|help ?desk|support)( (du|de la|de l) \w+( \w+)?)?|(ouvrir|creer) un ticket'
  agree: '(oui|ouais|exact|exactement|tout a fait|bien sur|c est le cas)\b'
  deny: '(non|pas encore|malheureusement (pas|non)|aucune?( des deux)?|ce n est pas le cas)\b'
  unknown: '(je )?(ne )?sais pas|aucune idee|(je (ne )?suis )?pas sure?|peut etre'
  other: '(une? )?autre( chose)?'
  lead: '((et|mais) )?qu en est il( d[eu]?s?)?\b|(et|mais)\b'
  echoes: cas applique s en malheureusement sur absolument
  that_person: elle elles ils
  may_i: 'Puis-je {} ?'
additions:
  opens: hors contre comme afin devant derriere lors durant grace
  for_: pour
  recipients: a au aux pour avec
  causing: faire
  relatives: que qu qui dont
  supposing: si s lorsque lorsqu quand meme bien alors quoique tandis
  reasons: car parce puisque puisqu vu comme
  excepting: sauf hormis hors excepte
  reserving: seul seule seuls seules uniquement exclusivement reserve reservee reserves reservees
  anyway: '\b(quand meme|tout de meme|malgre tout|neanmoins|ainsi|comme ca|(d|depuis) ici|la bas|(le|la) sienne?|le sien)\b'
  goes_on: '^(\w+ )?((c est|ce serait|ce sera)( juste)?(?= (pour|au nom) )|j en (ai|aurais) besoin(?= pour )|(j|nous) utiliser(ais?|i?ons)(?= \w)|je le ferais?(?= \w))'
  conditional_mood: '\b(\w{2,}rai(s|t|ent)|\w{2,}rions)\b'
  for_them: '\b(pour|avec) (lui|elles?|eux)\b'
  adverb: 'ment$'
  harmless: '\b(vrai|normale|generale|officielle|rapide|simple|directe|immediate|actuelle|finale|legale|eventuelle|effective|reelle|egale|theorique)ment\b|\b(bien|juste|vite|maintenant|toujours|tout de suite|a nouveau|du coup|en (fait|general|principe|theorie)|au fait|dans ce cas|dans (ma fonction|mon role)|comme d habitude|par (exemple|curiosite$)|pour (info|information|etre sure?)|d avance|selon|reglement|regles?|directives?|entreprise|societe|questions?|aide|reponse|savoir|voudrais|aimerais|souhaite|(?<!le )compte|deranger|proceder|effectuer|passer|hein|(?<=suis )(nouveau|nouvelle|pressee?|perdue?|curieu(x|se))|(s il (te|vous) )?plait|stp|pardon|desolee?|autorisation|avant (que j oublie|d oublier)|pour ma (comprehension|gouverne)|si (tu as|vous avez) (une minute|un moment|le temps))\b'
  times: '\b(matin|matinee|apres midi|aprem|midi|soir|soiree|(lun|mar|mercre|jeu|vendre)di|(cette|ce) (semaine|mois)|(semaine|mois) prochaine?|(debut|fin) d[eu]( \w+){1,2}|tout a l heure|\d\d? ?h( ?\d\d)?)\b'
  served: '\b(mme|mr|monsieur|madame|dr|m(?= \w+$)|(client|patient|hote|visiteur|locataire|eleve|etudiant|candidat)e?s?)\b'
  another_person: '\b((collegue|ami|voisin|cousin|conjoint|proche|parent|chef|cheffe|patron)e?s?|copain|copine|mari|epou(x|se)|(ma|mon|mes) (femme|fille|fils|enfants?|partenaire)|mere|pere|frere|soeur|sœur|ma famille|au nom d\w*|a la place d\w*|pour le compte d\w*|quelqu un d autre|autre personne|(faire|laisser) \w+(er|ir|dre)|deleguer|confier|sous traiter|pour moi meme)\b'
  manner: '\b(privee?s?|personnel(le)?s?(?<!le personnel)(?<!du personnel)|perso|propres?|seule?|etranger|chez (moi|nous)|a la maison|en blanc|de nuit)\b'
  general_headings: '\b(general\w*|principes?|regles?|reglement|application|apercu|introduction|but|objet|droits|interdictions?|restrictions?|responsabilites|directives?)\b'
queries:
  count: '\b(combien|nombre(?= de? \w+[sx]\b))( de?)?\b'
  listing: '^(cite[rz]?|liste[rz]?|montre[rz]?|donne[rz]?|nomme[rz]?|trouve[rz]?|indique[rz]?)( moi| nous)?\b'
  which: quel quelle quels quelles quoi
  who: qui
  where: où
  when: quand
  how: comment
  oblique: quoi
  copulas: est sont etait etaient
  of: de d du des
  by: par
  same: meme memes partage partagent commun
  about: sur
  persons: personne personnes gens
  vague: autres autre differents differentes nom noms liste fois actuellement actuel actuelle exactement total
    connu connus connues appartient appartiennent trouve trouvent
    moment presentement petite question savoir voudrais aimerais
  most: maximal maximale maximum
  least: minimal minimale minimum
  comparisons:
    '>=': '\b(au moins|depuis|a partir de|superieure?s? ou egale?s? a)$'
    '<=': '\b(au plus|jusqu (a|en)|inferieure?s? ou egale?s? a)$'
    '>': '\b(plus de|apres|au dessus de|superieure?s? a)$'
    '<': '\b(moins de|avant|(en|au) dessous de|inferieure?s? a)$'
  adjective_follows: true
  head_comes_last: false
