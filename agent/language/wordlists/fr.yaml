# See en.yaml, which also says why some lists of one class differ.

negators: pas jamais aucun aucune
lacking: manque
may_verbs: peux peut peuvent pouvez pouvons
must_verbs: dois doit devez doivent faut
permitted: autorise autorisee autorises autorisees
if_words: si lorsque lorsqu quand
because: car parce puisque
however: toutefois cependant neanmoins
even_so: [quand meme, malgre tout, neanmoins]
except: sauf hormis excepte
only: seul seule seuls seules seulement uniquement exclusivement
at_least: [au moins]
at_most: [au plus]
more_than: [plus de]
less_than: [moins de]
minutes: minute minutes
hours: heure heures
years: an ans annee annees
approval_nouns: accord approbation autorisation validation signature visa aval permission
approving: ['(approuv|valid|autoris|sign|vis)er?']
approved_act: ['( (ca|cela))?( (si|quand|lorsque) (je|j|nous)( veux)?| pour( que (je|j))?| avant de?)?']

articles: <definite> un une des du mon ma mes notre nos votre vos son sa ses leur leurs ce cet cette ces tous toutes
  chaque
prepositions: a au aux apres avant avec chez dans de d depuis en entre par pendant pour sous sur vers via
infinitive_marks: de d
first_person: je j jpeux nous
for_me: me m moi
impersonal: on il tu vous c ca cela
third_person: elle elles ils
question_words: où <who> quoi <which> comment combien quand pourquoi
which: quel quelle quels quelles
who: qui
negations: <negators> <without> personne non rien <lacking> manquant manquante
without: sans ni
conjunctions: quand <both> mais <because> si lorsque donc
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
  inactive refuse refusee
completed: termine terminee acheve achevee reussi reussie suivi suivie fait faite
valid: valable valide actif active
granted: renouvele renouvelee signe signee delivre delivree accorde accordee approuve approuvee verifie verifiee controle controlee confirme
  confirmee
reversing: de des im ex
undoing: lever retirer enlever revoquer defaire
cases: ''
staff: personnel collaborateur collaborateurs collaboratrice collaboratrices employe employes employee employees salarie
  salaries collegues
a_person: gens quelqu
outsiders: externe externes prestataire prestataires fournisseur fournisseurs benevole benevoles independant independants
light_verbs: passer faire effectuer
sums: total hauteur montant somme prix valeur coute coutent
others: que qu se s lui meme aussi alors ici merci bonjour svp tant comme etre avoir faire puis peux peut pouvons
  peuvent droit competence possible <permitted> permis interdit veux tres plus t prendre donner aujourd hui
namesakes: ''
abbreviations: al art cf ch dr env etc ex max min mme no tel

reports: '\b(dit|affiche|indique|signale)\b'
no_longer: '\bne? (\w+ ){1,2}plus\b'
conditions: '^(conditions?|prerequis|exceptions?|restrictions?|seulement|uniquement|sauf|a condition)\b'
may: '\b(puis je|<may_verbs>|jpeux|pourrais?|pourr(a|i?ons)|le droit|(?<=ai )droit (de?|aux?|a(?! combien| quo?i| quel))|(?<=ai je )droit (de?|aux?|a)|(ok|ca va|c est bon|(est ce|ca pose) un probleme) si|<permitted>|(est|ce|il) permis|interdit|habilitee?s?|la competence|l autorisation d\w?|(il|ce|c est) (possible|ok))\b|(?<=\w )(ok|possible)( (par|pour) moi)?$'
not_may: '\b(est|sont|a|ai|ont) @peut etre\b|(?<!est )@ce permis\b|\b(un|cet|sens) @interdit\b|^(?!.*\b(ai|as|a|avons|avez|ont|aurai\w*)\b).*@(le droit|la competence|l autorisation)\b|@le droit (du|des|suisse|applicable)\b|@(peux|pouvez|pourrais) (tu|vous) (me|nous) (dire|confirmer|indiquer)\b'
when_may: '\b(quand(?! meme)|(a|sous|dans) quelles (conditions|situations|circonstances)|dans quels? cas|pourquoi)\b'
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
in_its_place: '^(a la place|en lieu et place|alternativement)\b'
qualifiers: '^(mais|sauf|except\w*|seul\w*|sinon|a condition|a moins|sous reserve|par derogation|cela|ceci|cette|dans ce cas|pour cela)\b|\b(<however>|en revanche|ne s applique)\b'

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
  may_i: 'Puis-je {} ?'
  why: '((et|mais) )?(pourquoi( pas| non| ca| donc)?|pour quelle raison)'
  must_i: 'Dois-je {} ?'
  how_much: 'Combien {} ?'
  who_approves: 'Qui doit approuver {} ?'

ordinals:
  places: {1: ['premiere?'], 2: [deuxieme, 'seconde?'], 3: [troisieme]}
  around: [le, la, option]

following:
  grounds: pourquoi raison raisons source sources reference references preuve explique expliquez expliquer explication vraiment
    serieux serieusement faux fausse doute crois ecrit indique selon base details precise precisez lien
  checks: sur sure certain certaine vrai correct correcte exact juste fiable comprends dit vient tiens sais savez document
    regle reglement directive page section passage signifie
  talk: es etes as avez me moi m te bien tout absolument 100 trouve trouver lire voir montre montrez donne donnez dire veut
    reponse information info idee aider quelqu sait pensais jour cas
  exceptions: exception exceptions
  also: ['(est ce (que |qu )?)?(ca|cela|c est|ce)( (vaut|s applique|marche|compte))( t il)?( (aussi|egalement))?',
    '(est ce( que c est)?|c est)( (aussi|egalement))? (valable|pareil|le cas)( (aussi|egalement))?', '(pareil|idem|meme chose|de meme)', aussi, egalement,
    'meme(?= (si|sans|avec|pour|en|le|la|les|a|au|pendant) )']
  also_last: ['(aussi|egalement)$']
  again: ['(est ce que )?(puis je|je peux|peut on|on peut)( (aussi|egalement))?( le faire| faire (ca|cela))?( (aussi|egalement|meme))?',
    '(est ce( que c est)?|c est)( (aussi|egalement))? (permis|autorise|possible)( (aussi|egalement|meme))?']
  pronouns: ['(ca|cela)', '(celui|celle|ceux|celles) (ci|la)', '(?<=pour )(lui|elle|eux)$']
  pointers: ['(?:(?<=coute )|(?<=dure )|(?<=pese ))t (il|elle)', 'la bas', '(son|sa|ses|leurs?)',
    '(?:(?<=je )|(?<=on )|(?<=peux )|(?<=dois )|(?<=faut il )|(?<=comment )|(?<=où )|(?<=peut )|(?<=doit ))(le|la|les|l|y|en)(?= \w+(er|ir|re)\b)']
  suffixed: []
  dummies: '\b(ca|cela)\b.* (de \w+(er|ir|re)|que|si)\b|\bca va\b'
  doing_it: ['comment( (faire|je fais|fait on|on fait|proceder)( ca| cela)?| (ca|cela) (marche|fonctionne))?']
  how_to: 'Comment {} ?'
  who_else: ['(sinon |si non |alors )?qui( d autre)?( (peut|a le droit)( de)?( le faire| faire ca)?)?( alors)?']
  who_may: 'Qui peut {} ?'
  aspects: exception exceptions condition conditions limite limites delai delais frais formulaire procedure exemple exemples
    alternative alternatives responsable
  many: combien
  auxiliaries: ''
  participle: '(?!)'
  if_so: ['si (oui|non)', sinon, alors, aussi]
  openings: ['(qu )?est ce que?', '(dois je|faut il|y a t il|ai je|a t on)']
  inversions: []
  wanting_to_know: ['(dis moi|dites moi|savoir|me demande)( \w+)? (qui|quel\w*|comment|combien|où|quand|si)']

additions:
  opens: hors contre comme afin devant derriere lors durant grace
  for_: pour
  recipients: a au aux pour avec
  causing: faire
  relatives: que qu qui dont
  supposing: <if_words> s meme bien alors quoique tandis
  reasons: <because> puisqu vu comme
  excepting: <except> hors
  reserving: <only> reserve reservee reserves reservees
  anyway: '\b(<even_so>|tout de meme|ainsi|comme ca|(d|depuis) ici|la bas|(le|la) sienne?|le sien)\b'
  purpose: '^(\w+ )?((c est|ce serait|ce sera)( juste)?(?= (pour|au nom) )|j en (ai|aurais) besoin(?= pour )|(j|nous) utiliser(ais?|i?ons)(?= \w)|je le ferais?(?= \w))'
  conditional_mood: '\b(\w{2,}rai(s|t|ent)|\w{2,}rions)\b'
  for_them: '\b(pour|avec) (lui|elles?|eux)\b'
  adverb: ment$
  harmless: '\b(vrai|normale|generale|officielle|rapide|simple|directe|immediate|actuelle|finale|legale|eventuelle|effective|reelle|egale|theorique)ment\b|\b(bien|juste|vite|maintenant|toujours|tout de suite|a nouveau|du coup|en (fait|general|principe|theorie)|au fait|dans ce cas|dans (ma fonction|mon role)|comme d habitude|pour (le|mon) travail$|par (exemple|curiosite$)|pour (info|information|etre sure?)|d avance|selon|reglement|regles?|directives?|entreprise|societe|questions?|aide|reponse|savoir|voudrais|aimerais|souhaite|(?<!le )compte|deranger|proceder|effectuer|passer|hein|(?<=suis )(nouveau|nouvelle|pressee?|perdue?|curieu(x|se))|(s il (te|vous) )?plait|stp|pardon|desolee?|autorisation|avant (que j oublie|d oublier)|pour ma (comprehension|gouverne)|si (tu as|vous avez) (une minute|un moment|le temps))\b'
  times: '\b(matin|matinee|apres midi|aprem|midi|soir|soiree|(lun|mar|mercre|jeu|vendre)di|(cette|ce) (semaine|mois)|(semaine|mois) prochaine?|(debut|fin) d[eu]( \w+){1,2}|tout a l heure|\d\d? ?h( ?\d\d)?)\b'
  served: '\b(mme|mr|monsieur|madame|dr|m(?= \w+$)|(client|patient|hote|visiteur|locataire|eleve|etudiant|candidat)e?s?)\b'
  another_person: '\b((collegue|ami|voisin|cousin|conjoint|proche|parent|chef|cheffe|patron)e?s?|copain|copine|mari|epou(x|se)|(ma|mon|mes) (femme|fille|fils|enfants?|partenaire)|mere|pere|frere|soeur|sœur|ma famille|au nom d\w*|a la place d\w*|pour le compte d\w*|quelqu un d autre|autre personne|(faire|laisser) \w+(er|ir|dre)|deleguer|confier|sous traiter|pour moi meme)\b'
  circumstances: '\b(privee?s?|personnel(le)?s?(?<!le personnel)(?<!du personnel)|perso|propres?|seule?|etranger|chez (moi|nous)|a la maison|en blanc|de nuit)\b'
  general_headings: '\b(general\w*|principes?|regles?|reglement|application|apercu|introduction|but|objet|droits|interdictions?|restrictions?|responsabilites|directives?)\b'

asking:
  must:
    peux: [dois, devais, devrai, '(ai|aurai) besoin de?']
    puis-je: ['ai je besoin de?', me faut il]
    peut: [doit, devait, doivent, devons, faut, fallait, faudra, '(a|ont) besoin de?']
    autorisé: ['obligatoires?', 'obligee?s?', 'tenue?s?(?= de?\b)', 'necessaires?', 'requise?s?', 'exigee?s?']
  approval:
    puis-je:
      - 'qui (est ce qui )?(doit |peut |devra |va )?(l |le |la )?(<approving>|donner son (<approval_nouns>|feu vert))<approved_act>'
      - '(a|aupres de) qui (est ce que )?(je dois|dois je|faut il|je) demander? (l|la|le|une?) (<approval_nouns>|feu vert)<approved_act>'
      - 'quel(le)?s? (<approval_nouns>)s?( (me )?faut il| (est|sont) (necessaire|requise?)s?)?<approved_act>'
      - '((me )?faut il|il (me )?faut|(ai je|j ai) besoin de?|(dois je|je dois|faut il) (demander|obtenir|avoir)) ((l|la|le|une?) )?(<approval_nouns>|feu vert)( (de|du|des) ((mon|ma|la|l|qui) ?)?\w*)?<approved_act>'
      - '(dois je|je dois|faut il) faire (<approving>)<approved_act>'
    peut: ['doit (il |elle )?etre (approuv|valid|autoris)ee?']
  past_may: {peux: [pouvais], peut: [pouvait, pouvaient]}
  approval_rest: []
  how_much: ['(a |de )?combien( de?)?', 'quel(le)?s? (est|sont|etait|etaient|sera)', 'quel(le)?(?= (montant|plafond|forfait|budget|indemnite|limite|tarif|taux)\b)']
  how_many: ['(a |de )?combien de?']
  how_long: [combien de temps]
  may_word: peut
  what_may: ['(qu est ce qu\w?|que|qu) (\w+ ){0,3}(le droit de|autorisee? a|(puis je|je peux|peut|peuvent)(?=.* (tant qu\w?|comme|une?|les) ))',
    'quels sont mes droits']
  doing: faire tout droits
  why: [pourquoi]
  wondering: dire dis indiquer sais demande
  skipping: [sauter, omettre, eviter, renoncer, refuser, arreter, '(me|se) (passer|dispenser)', enlever]
  supplying: apporter remettre fournir envoyer joindre presenter donner transmettre produire demander obtenir
  getting: recois recoit recevoir touche toucher obtiens plafond limite maximum max montant taux tarif forfait indemnite
    rembourse remboursee rembourses remboursement rembourser paie paye payee verse nombre exactement argent etaient a as
    eleve propre fais travailler budget disposition annuel annuelle
  spending: coute couter depenser
  limits: peut peux puis droit maximum max plafond
  money: argent indemnite forfait montant budget remboursement tarif
  on_duty: ['en (deplacement|voyage)( professionnel| d affaires)?', pour le travail]
  per: par chaque
  in_past: [pouvais, pouvait, avais je, 'j avais (le )?droit', devais, fallait,
    'etait (\w+ ){0,2}(permis|interdit|autorisee?|obligatoire|combien)', '(combien|quel|quelle) etait']

stating:
  price_leads: pour de a d
  one: ['(?!)']
  exactly: pile exactement seulement
  other_sums: budget rabais remise salaire acompte port economie economise limite plafond seuil reste pourboire tva
  side_sums: ['mensualites?', tranche, versement, livraison, supplement, hausse, difference, 'les ancien(ne)?s']
  partly: ['ai @( sur moi|$)', '(augmente|baisse) de @', 'a partir de @', '@ l une?$']
  ordering: ['en (faut|veux|voudrais|prends|achete|commande) #$']
  earlier: deja hier dernier derniere precedent precedente depense
  priced: ['(revient|monte|eleve) a$', '(vaut|valoir|fait)$', '(offre|devis|prix|facture|montant) est( de)?$']
  worth: valeur vaut valant
  including: ttc comprise incluse compris
  again: encore nouveau autre deuxieme
  one_span: ['une? (heure|jour|journee|semaine|mois|an|annee)']
  per_distance: kilometrique kilometriques
  other_times: dans apres avant delai preavis avance reste tous
  per_piece: chacun chacune piece unite unitaire
  measures: duree nombre
  spans:
    service: {said: [ici, entreprise, boite, maison, travaille, anciennete, societe, apres],
      named: [anciennete, service]}
    age: {said: ['age', agee], named: [age]}
  belonging: ['(je|nous) (\w+ )?(travaille|travaillons|bosse)', '(base|transfere|mute|rattache|engage|employe|affecte)e?s?(?= (a|au|en|sur) )',
    '(mon|notre) (site|contrat|bureau|lieu de travail)', 'j ai (maintenant )?une?', '(si|quand) je fais']
  being: [je suis, nous sommes]
  towards: vers depuis via
  away: depuis
  places: [site, lieu, bureau, usine, succursale, pays]
  visiting: ['visit\w+', 'voyag\w+', 'deplacements?', 'vols?', 'hotels?', aller, vais, 'me rend\w+', 'reunions?', salon, foire,
    'fournisseurs?', 'habite\w*', aujourd hui, demain, cette semaine, semaine prochaine, '(lun|mar|mercre|jeu|vendre)di']

sets:
  several: [quels, quelles, lesquels, lesquelles, 'qui (sont|etaient)']
  all_of: ['^(liste[rz]?|enumere[rz]?)', '(cite|montre|donne|nomme|trouve|indique)[rz]?( moi| nous)? (tous|toutes|la liste)', '^(tous|toutes) les']
  one: [quel, quelle, lequel, laquelle, '^qui']
  plural: '\w+[sx]'
  plural_by_dictionary: ''
  largest: ['l(e|a|es) plus (grand|eleve|haut|gros|grosse)e?s?', 'le plus d(e)?']
  smallest: ['l(e|a|es) plus (petit|bas|basse|faible)e?s?', 'le moins d(e)?', 'l(e|a|es) moins (grand|eleve)e?s?']
  extreme: ['l(e|a|es) (plus|moins) (?!(tot|tard|vite|proche|simple)\b)\w+']
  between: entre
  everywhere: tous toutes tout partout divers
  totals: ensemble cumul total totaux somme moyenne
  beside_totals: sous general
  scales: milliers
  neutral: nombre situe situes situee situees tableau ligne lignes

descriptions:
  kept: meme dont lequel laquelle auquel duquel
  clause: ['(le|la|l|les|du|des|au|aux|une?)( x| @){1,3}( (<prepositions>))? (où|qui|que|qu|dont|lequel|laquelle|auquel|duquel)( \S+){0,9}? @',
    '(le|la|l|les|du|au)( x){2,3} par( l| le| la| x){0,2} @', 'meme x (que|qu) @']
  phrase: ['(le|la|l|les|du|des|au|aux)( x){1,3}( de x)? (de|d|du|des)( l| la| x){0,3} @']
  naming: appelle appelait nomme nom trouve situe situee

conditions_said:
  notions:
    approval: ['(d )?accords?', 'approbations?', 'autorisations?', validation, consentement, permission, aval, feu vert, '((?<=est )|(?<=son )|(?<=le )|(?<=pas ))ok', visa,
      '(approuv|autoris|accept)ee?s?', approuvent, '(?<=a )validee?', '(?<=ont )validee?', '(?<=pas )validee', '(?<=a pas )valide', '(?<=a pas encore )valide', 'validee?s?(?= par )', '(?<=deja )valide$', consenti, dit oui, pas d objection]
    refusal: ['refus(ee?s?)?', 'rejet(ee?s?)?', dit non, contre$]
    signed: ['(contre)?sign(ee?s?|atures?)']
    checked: ['verifi(ee?s?|cation)', 'controlee?s?', '(?<=pas pu )verifier']
    shown: ['montree?s?', '(?<=a )presentee?']
    ordered: ['ordonnee?s?', 'imposee?s?', 'ordre']
    completed: [<completed>, 'effectuee?s?', 'finie?', eu lieu, 'realisee?']
    failed: ['ratee?', 'echouee?']
    invalid: ['suspendue?', 'caduc|caduque']
    valid: [<valid>, 'valables', 'activee?', a jour, en vigueur, en cours de validite]
    ongoing: [en cours]
    presence: [presence, 'y a(?= personne$)', 'presente?s?', '(la|ici)$', 'a cote( de moi)?', sur place, 'dans (les locaux|le batiment|la piece)']
    absence: ['absente?s?', 'en (vacances|conge)$', '(est|sont) (deja )?(partie?s?|sortie?s?)$']
    supervision: ['surveill(ance|ee?|er)', 'supervis(ion|ee?|er)', regarde]
    company: ['accompagn(ee?s?|er|ement)', 'escort(ee?|er)', '(vient )?avec (moi|nous)$']
    alone: ['(toute? )?seule?(?=$| (a|au|dans|en|sur|ce|cet|cette|aujourd) )']
    licence: ['permis(?! de (?!conduire)\w+(er|ir|re)\b)', 'certificats?', brevet, licence, attestation]
    driving: ['(?<=permis de )conduire']
    course: ['(?<!en )cours', 'formations?', 'formee?']
    written: ['(par )?ecrite?s?']
    oral: ['(seulement|uniquement|juste) (\w+ ){0,2}(oral|verbal)(e|ement)?']
    issued: ['emise?s?', 'fournie?s?(?= par )', 'datee?(?= d aujourd)']
    superior: ['(superieure?|responsable|chef(fe)?) (directe?|hierarchique)', 'superieure?(?! a )', 'chef(fe)?', 'patron(ne)?', '(?<=mon )(responsable|manager)', '(?<=ma )(responsable|manager)']
    head: ['chef(fe)?', responsable, 'direct(ion|eur|rice)']
    personnel: [rh, ressources humaines, service du personnel]
    computing: [informatique]
    finance: ['financ(es|ier|iere)']
    site: [site, usine, succursale]
    colleague: ['collegues?']
    second_person: ['(deuxieme|seconde?|autre) (personne|adulte)', quelqu un d autre]
    family: ['(membre de (la|ma|sa) )?famille', 'proches?']
    relative: [frere, 's(oe|œ)ur', pere, mere, fils, oncle, tante, 'cousine?', mari, 'epou(x|se)', 'ma (femme|fille)']
    customer: ['cliente?s?']
    guest: ['hotes?', 'cliente?s?']
    supplier: ['fournisseurs?']
    employer: [entreprise, societe, employeur, boite]
    own: ['propres?', mon, ma, mes, moi meme]
    same: ['(?<!quand )(?<!moi )meme(?! si)', d origine, 'initiale?']
    same_day: ['^jour(?= de? )', jour meme, meme jour, aujourd hui, ce matin]
    sole: [unique, 'une? seule?']
    several: [plusieurs]
    twice: [deux fois, '(a |en )?double']
    abroad: [etranger]
    adult: ['majeure?', adulte]
    minor: ['mineure?']
    inside: [interieur, dedans]
    outside: ['(en )?dehors', hors, exterieur]
    positive: ['positi(f|ve)s?']
    negative: ['negati(f|ve)s?']
    before: [avant, en attendant, en attente]
    after: [apres]
  heads: []
  negative_prefix: ['in(?=complet|direct|suffi|adequ|correct|apte)', 'im(?=paye)', 'il(?=leg)']
  leads:
    origin: de d du des par
    aim: pour vers
    place: a au aux dans en sur chez sous pendant lors durant
  unsaid: [au dossier, '^sejour', '^(appareil|objet)(?= )', agent, service, departement, bureau, equipe, vient, provient, disponible]
  idle: ['donnee?s?|eu|obtenue|recue|vient|provient|figur(e|ent)|soi(t|ent)|ait|agit|possede|dispose|disponible|arrivee?|sommes|reste|restent|au dossier|dans le dossier|a$|en$',
    'malheureusement|expressement|personnellement|pourtant|cependant|oui|les deux|du tout|en plein', '(?<=ma )demande', 'que|qu|se|s|lui|meme|aussi|ici|comme|tres|t|aujourd hui|d autre$|(?<=sans )(etre|avoir)', 'par (e ?mail|mail|courriel|telephone)', par ecrit, 'tout le temps', en ce moment, avec succes]
  lately: ['(avant )?hier|recemment', 'semaine (derniere|passee)', ce matin, cette semaine, '(lun|mar|mercre|jeu|vendre)di',
    'il y a \w+ (minutes?|heures?)']
  long_ago: [derniere fois, 'en (janvier|fevrier|mars|avril|mai|juin|juillet|aout|septembre|octobre|novembre|decembre)',
    '(mois|an|annee) (derniere?|passee?)', '(il y a|depuis) (\w+ ){1,2}(jours?|semaines?|mois|ans?)']
  ago: ['il y a (\w+ ){1,2}(minutes?|heures?|jours?|semaines?|mois|ans?)']
  part_of_today: ['cet apres midi|ce soir|cette nuit']
  now: [maintenant, tout de suite, en ce moment]
  returned: ['de retour|revenue?s?|a nouveau']
  this_one: ['pour (ce|cet|cette) \w+']
  another: ['autres?', 'prochaine?']
  planned: ['^a faire', 'sera|serai|serais|serait|aurai|aura|aurais|vais|va(?= \w+(er|ir|re)\b)|bientot|demain|veux|compte', '(semaine|mois|an|annee) prochaine?']
  able: peut peux peuvent
  hearsay: ['pense|crois|espere|suppose|supposons|admettons|imagine|imaginons|probablement|apparemment|normalement|sans doute|peut etre|soi disant|esperant|souvent|d habitude|toujours(?! (valable|pas))',
    'dit|pretend|parait|semble|entendu|doute|promis|aimerais|avais|avait|etais|aurait', 'sais|sure?$|certaine?|idee|me demande|ignore|verifier|attends']
  ended: ['finie?|terminee?|annulee?|arretee?|quitte|evite|ancien(ne)?|ex|de retour|rentree?|revenue?|change|perdue?|close?|cloturee?']
  undone: ['retiree?|revoquee?|change d avis|revenue? (dessus|sur)|plaisante']
  provided: ['^(mais |et )?(seulement )?(si|s(?= ils? )|pourvu|a (la )?condition|sous reserve)']
  source: ['^(selon|d apres)']
  interjection: ['^non(?= (je|j|il|elle|c|mon|ma) )']
  awaited: ['en cours(?! de validite)']
  giving: []
  receiving: ['^(a|ont) (deja )?(recu|obtenu|eu)', '^(est|sont) autorisee?s?$']
  to_another: ['(lui|leur) (a|ont)']
  by_telephone: [au telephone]
  consulted: ['demande|parle|appele|discute|consulte']
  given_that: vu maintenant bien alors donne
  obtaining: ['obtenir|demander|devenir|commencer|renouveler|sauter|declarer|marquer|considerer|sans']
  inverted: ['ai je|suis je|est ce qu\w?|a t (il|elle)|est (il|elle)']
  participle: '\w+(ee?s?|ie?s?|ue?s?)'
  therefore: donc
  was: ete etait etaient
  but: mais pourtant cependant toutefois
  more_negations: nullement guere
  object_pronoun: ['((?<=puis je )|(?<=peux )|(?<=dois je )|(?<=meme ))(le|la|l|les)']
  none: aucun aucune sans ni personne manque manquant manquante
  nothing: rien
  concord: ni
  anaphors: il elle ils elles c ca cela
  it: il elle
  mine: mon ma mes notre nos
  theirs: elle elles ils son sa ses leur
  third_has: possede
  age: ['je n ai(?= pas .*\bans\b)', 'j ai( (seulement|deja|juste|maintenant))?(?= .*\bans\b)', 'je n ai que(?= .*\bans\b)', 'agee? de']
  not_yet: ['pas( encore)?']
  years_old: [ans]
  age_words: age agee ans revolus personne avoir

named_days:
  relative:
    -2: [avant hier]
    2: [apres demain]
    -1: [hier]
    0: [aujourd hui, maintenant]
    1: [demain]
  next: prochain prochaine
  last: dernier derniere passe passee
  this: ce
  ahead: [dans]
  ago_before: [il y a]
  ago_after: []
  on_: ['(pour )?(le|l|la)', en, 'au( mois de?)?', en date du]
  from_: ['a partir (de?|du)', 'des( le)?']
  after: ['apres( le)?']
  until: ['avant( le)?', 'jusqu (au|en|a)']
  parts: [debut, mi, fin]
  seasons: [printemps, '(?<=l )ete', '(?<=en )ete', '(?<=cet )ete', automne, hiver, paques, noel, trimestre]
  once: [a l epoque, autrefois, auparavant, '(selon|sous|avec) l ancien(ne)? \w+']
  dating: date datee fait faite achete achetee recu recue emise engage engagee
  some_day: [a l avenir]
  then: [alors, ce jour la, a ce moment, a l epoque]

queries:
  count: '\b(combien|nombre(?= de? \w+[sx]\b))( de?)?\b'
  listing: '^(cite[rz]?|liste[rz]?|montre[rz]?|donne[rz]?|nomme[rz]?|trouve[rz]?|indique[rz]?)( moi| nous)?\b'
  which: <which> quoi
  who: <who>
  where: où
  why: pourquoi
  when: quand
  how: comment
  standalone: ''
  oblique: quoi
  copulas: est sont etait etaient
  of: de d du des
  by: par
  same: meme memes partage partagent commun
  about: sur
  persons: personne personnes gens
  vague: autres autre differents differentes nom noms liste fois actuellement actuel actuelle exactement total connu
    connus connues appartient appartiennent trouve trouvent moment presentement petite question savoir voudrais aimerais
  most: maximal maximale maximum
  least: minimal minimale minimum
  comparisons:
    '>=': '\b(<at_least>|depuis|a partir de|superieure?s? ou egale?s? a)$'
    '<=': '\b(<at_most>|jusqu (a|en)|inferieure?s? ou egale?s? a)$'
    '>': '\b(<more_than>|apres|au dessus de|superieure?s? a)$'
    '<': '\b(<less_than>|avant|(en|au) dessous de|inferieure?s? a)$'
  adjective_follows: true
  head_comes_last: false

patterns:
  asking: ['(sais tu|savez vous|saurais tu|sauriez vous|tu sais|vous savez|connais tu|connaissez vous|quelqu un sait( il)?)',
    '(peux tu|pouvez vous|pourrais tu|pourriez vous|tu peux|vous pouvez) (me|m|nous) (dire|donner|indiquer|montrer|rappeler|lister)',
    '(je voudrais|j aimerais|je veux|je souhaite|je souhaiterais)( bien)? (savoir|connaitre)', '(dis|dites|donnez?|montrez?) moi', 'je cherche', 'il me faut', 'j ai besoin de']
  asides: ['d avance', 'par avance', 'au fait', 'par hasard', 'par curiosite', 'au juste', 'si possible', 'chez nous', 'pour (moi|nous)', vraiment, rapidement,
    cordialement, 'excuse[sz]? moi']
  linking: associe associee associes associees lie liee lies liees attribue attribuee attribues attribuees enregistre enregistres
    signale signales signalees correspond correspondent contient contiennent
  naming: nom noms liste
  kinds: type types genre sorte categorie
  any: ['y a t il', 'existe t il', 'avons nous', 'a t on']
  possessive: ''
  genitives: de d du des
  personal: mon ma mes son sa ses ton ta tes
  earlier: auparavant
  whose: dont
  relatives: qui que qu dont
  as_: comme pour
  doubling: ''
  finite: est sont etait etaient a ont avait avaient
  denying: ['pas(?! (de|d) )', jamais, non]
  denying_noun: ['pas (de|d)', 'aucune?', ni, rien]
  without: [sans]
  excepting: [sauf, hormis, excepte, 'a part', 'autres? que?']
  year: annee
  years: <years>
  nor: ni
  locative: a dans chez en
  meaningful: ''
  further: autre autres aussi egalement encore
  universal: tous toutes chaque
  grouping: par chaque
  liking: ''
  participles: ''
  someone: seul seule
  than: que qu
  between: entre
  more: plus davantage
  less: moins
  least: ''
  comparative: '(?!)'
  superlative: '(?!)'
  infinitive: 'er|ir|re'
  endings: '(e|ne|ue|se)?s?'
  scales:
    height: {up: [haut, eleve], down: [bas, faible], nouns: hauteur altitude}
    size: {up: [grand, gros], down: [petit], nouns: taille surface capacite}
    length: {up: [long], down: [court], nouns: longueur duree}
    width: {up: [large], down: [etroit], nouns: largeur}
    weight: {up: [lourd], down: [leger], nouns: poids}
    speed: {up: [rapide], down: [lent], nouns: vitesse}
    price: {up: [cher, couteu.], down: [], nouns: prix cout}
    age: {up: [age, vieux, vieil, vieille, ancien], down: [jeune, recent], nouns: age}
    time: {up: [tard], down: [tot], nouns: ''}

cues:
  permits: ['autorisee?s?(?! (par|a l))', 'habilitee?s?', '(?<!le )(?<!un )(?<!du )(?<!de )permise?s?', 'admise?s?',
    le droit, en droit, 'libres?(?= d)', 'la (competence|faculte)(?= d)', 'reservee?s?(?= (a|au|aux))']
  forbids: ['interdite?s?', 'defendue?s?', 'prohibee?s?', 'proscrite?s?', 'exclue?s?', 's abst(ient|iennent|enir)',
    'interdiction(?= d)', '(plus|pas|hors de) question']
  enables: [<may_verbs>, pourra, pourront, 'possibles?']
  obliges: [<must_verbs>, saurait, sauraient]
  # The "que" of "ne … que si" stays in the main clause, where it shows that "ne" means "only".
  negation: ['(ne|n)(?! (\w+ ){1,7}(que|qu)\b)(?!.* que?$)', <negators>, 'nulle?', ni]
  only: [<only>, '(que|qu)(?= (si|s|avec|apres|sur|en|pour|dans|lorsque|lorsqu|par|sous)|$)']
  condition: ['((seulement|uniquement) )?(<if_words>|s(?= ils?\b))',
    '(des|des lors|tant|pour autant|pourvu|du moment|une fois|apres) (que|qu)', 'a (la )?condition (que|qu|de|d)',
    '^une fois', '(?<=mais )une fois', dans la mesure ou, au cas ou, '^quiconque']
  unless: ['sauf( (si|s|lorsque|quand))?', 'a moins (que|qu|de|d)', <except>, a l exception]
  without: [sans]
  labels: attention remarque important avertissement note decision regle rappel exemple nouveau exception
  all_staff: Personnel
  groups: equipe service departement personne personnes membre membres role roles
  everyone: tout toute <anyone> toutes chaque aucun aucune nul monde personne
  others: autre autres reste
  reader: tu vous on nous
  granted: [oui, <permitted>, permis]
  denied: [non, 'interdite?s?', 'non autorisee?s?', jamais]
  nothing: [aucun, aucune, non, neant, rien]
  permissions: [droits, autorisations, permissions, 'competences', habilitations, qui peut, <permitted>]
  may: [peut]
  needed: [necessaire]
  remarks: ['(remarque|note|restriction|limite|exception)s?']
  time_off: [vacances, 'conges?']
  description: [description]
  in_general: en general
  from_: [par]
  before_amount: pour de d un une montant valeur
  is_a: ['compte(nt)? (parmi|comme)', '(est|sont) (assimile|considere|traite|rattache)e?s?', 'releve(nt)? d(e|u|es)',
    'herite(nt)?', '(fait|font) partie', '(a|ont) les (memes )?droits']
  includes: [comprend, comprennent, 'regroupe(nt)?', 'englobe(nt)?', 'designe(nt)?']
  all_roles: ['tous les (\w+ )?(roles|profils)', 'chaque (role|profil)']
  headings:
    Role: role roles qui profil
    ErrorCode: code erreur message
    SystemState: signification cause etat
    Action: actions operations tache taches
    Procedure: solution remede resolution
    Condition: condition conditions
    Team: responsable

wording:
  modals:
    forbid: ['ne (peut|peuvent|doit|doivent|devez|dois) (pas|jamais|en aucun cas)', 'n (est|etes|es) pas autorisee?s? a', 'ne sont pas autorisee?s a',
      'n (a|ont|avez|as) pas le droit (de|d)']
    waive: ['(n (est|etes|es)|ne sont) pas (tenu|oblige)e?s? (de|d)', 'n (a|ont|avez|as) pas besoin (de|d)']
    cannot: ['ne (pouvez|peux) pas']
    permit: ['ne (peut|peuvent|pouvez|peux)(?=( (?!(si|pas)\b)\w+)+ (que (si|s|lorsque|lorsqu|pour|sur)|qu (avec|apres|a condition|en))\b)',
      peut, peuvent, '(est|sont|etes|es) autorisee?s? a', '(a|ont|avez|as) le droit (de|d)']
    can: [pouvez, peux]
    require: [doit, doivent, devez, dois, '(est|sont|etes|es) (tenu|oblige)e?s? (de|d)']
  impersonal:
    forbid: ['il est (strictement )?(interdit|defendu) (de|d)', 'il n est pas (permis|autorise) (de|d)']
    permit: ['il est (permis|autorise) (de|d)']
    require: ['il est obligatoire (de|d)']
  verdicts: {}
  activity: ''
  verb: '\w+(er|ir|re)'
  passive: etre
  by: par
  regulated: utiliser prendre reserver demander reporter travailler accepter garder emprunter preter acheter commander voyager
    stationner apporter louer approuver signer facturer conduire porter fumer brancher connecter installer annuler rembourser
    transmettre vendre financer
  regulated_done: ''
  not_acts: etre avoir recevoir obtenir voir trouver savoir vouloir penser sembler devenir depasser exceder contenir arriver
    durer varier consulter contacter lire perdre oublier rencontrer constater choisir tomber subir souffrir risquer ressentir
    eprouver encourir
  complete: fumer teletravailler stationner
  prefaces: []
  explains: ['cela (comprend|signifie)']
  pointer: ['\( voir [^()]+ \)$']
  particles: ''
  unclear_bounds: dans
  contrast: [<however>, exceptionnellement, en revanche]
  vague_object: certaine?s? quelques plusieurs autres? aucune? rien seule?s? toute?s? tous ne n on elles?
  with_: avec
  first_person: je j mon ma mes
  fillers: aussi egalement toujours
  further: aussi egalement
  reader: vous tu
  determiners: le la l les un une tout toute tous toutes chaque
  vague: certains certaines quelques plusieurs autre autres ce cet cette ces aucun aucune votre vos notre nos leur leurs son sa ses
    concernee?s? seule?s? meme ne n
  people: personnel personnes? membres? employee?s? salariee?s? (collabora|direc|administra|conserva|restaura|forma|opera|coordina|inspec|conduc|visi|educa)(teur|trice|teuse)s?
    \w{3,}istes? \w{3,}icien(ne)?s? (ouvri|infirmi|caissi|cuisini|jardini|magasini|fromag|boulang|conseill|bouch)ere?s?
    (ache|ven|chauf|livr|cherch|travaill|control|sou|mon|employ|ingeni|profess|superi)[tdf]?eu(re?|se)s? responsables? cadres? chefs? cheffes?
    apprentie?s? stagiaires? secretaires? interimaires? comptables? gestionnaires? medecins? therapeutes? pilotes? guides? benevoles?
    (assist|etudi|enseign|consult|ger|dirige)ante?s? agente?s? gardien(ne)?s? pharmacien(ne)?s? managers? direction ceo cfo
  relative: qui
  refers_back: ce cet cette ces cela ceci ca y lui celui celle ceux celles tels? telles? ci-dessus ci-dessous suivante?s? alors ainsi
    ici autres? memes? il
  hedged: <may_verbs> <must_verbs> est sont ont mais que qu qui dont comme ne n pas jamais aucune? ni plus seulement uniquement
    sauf car vous nous ils elles se principe generalement normalement certaine?s? etc donc aussi
  how_to: liens? boutons? formulaires? modeles? pages? menus? portail outils? fonctions? questions? aide
  wishes: souhait\w+ voulez veut veux desir\w+ besoin questions? necessaire possible
  if_: ['((mais|et) )?((seulement|uniquement|que|qu) )?(si|s(?= ils?\b)|lorsque|lorsqu|quand|(a condition|pour autant|pourvu) (que|qu))', 'et (que|qu)']
  unless: ['sauf (si|s|lorsque|lorsqu)']
  restricting: ['((mais|et) )?(seulement|uniquement|que|qu)(?= (pour|avec|en|dans|sur|apres|pendant) )']
  approval: ['(avec|apres|sur|moyennant)(?=( (l|une?))? (accord|autorisation|approbation|consentement)\b)']
  approval_word: accord autorisation approbation consentement
  lacking: [sans]
  finite: est sont a ont soit soient
  as_follows: [comme suit, 'selon le (bareme|tableau)( (ci-dessous|suivant))?']
  any_of: ['l une des conditions suivantes( est remplie)?']
  all_of: ['(toutes )?les conditions suivantes( sont (remplies|reunies))?']
  qualifying: [<must_verbs>, necessaire, 'requise?s?', 'exige\w*', accord, autorisation, approbation, seulement, uniquement, 'seule?s?',
    maximum, au plus, 'limitee?s?', 'ne (<may_verbs>)', 'interdite?s?', a condition]
  excepting: [<except>, 'exception\w*', derogation, <however>, '^mais', en revanche, 's applique(nt)?', a moins, 'dispensee?s?']
  sets_case: [si, 's ils?', lorsque, lorsqu, quand, apres, avant, pendant, durant, en cas, en tant]
  places: [pour, a, au, aux, en, dans, hors, sans, sous, sur]
  sites: sites? usines? succursales? filiales? exemples? exceptions? partiel temporaires? essai
  duty: obligatoires? obligations? requise?s? doit doivent
  amounts: droit forfait\w* plafond\w* limite\w* maxim\w+ minim\w+ rembours\w+ indemnite\w* recoi\w+ accorde\w* delai verse\w*
  rule_like: [peut, peuvent, 'ne (pouvez|peux)', doit, doivent, devez, dois, faut, 'autorisee?s?', 'habilitee?s?', '(est|sont|pas) (permis|admis)e?s?', 'interdi(te?s?|ction)',
    'defendue?s?', 'proscrite?s?', 'exclue?s?', 'droit (a|au|de|d)', '(tenu|oblige|dispense)e?s? (de|d)', 'obligatoires?', 'facultati\w+', 'requise?s?',
    'necessaires?', 'necessite(nt)?', 'exige(nt)?', 'pas besoin', 'reservee?s? (a|au|aux)', 'ne s applique', 'soumise?s? a', jamais, en aucun cas]
  chatter: ['(<may_verbs>) (\w+ )?(trouver|consulter|lire|contacter|arriver|varier|sembler)']

sought:
  asks:
    time: '\bcombien d(e)? (temps|fois|<minutes>|<hours>|jours|semaines|mois|<years>)\b|\bquel(le)?s? (est (la|le) )?(age|frequence|duree|delai|preavis)\b'
    moment: '\bquand\b(?! (meme|je|j|on|il|elle|nous)\b)|\bquel(le)?s? (heure|annee|date|jour|mois|siecle)s?\b|\bdelai\b'
    money: '\b(coutent|coute|quel (est le )?(prix|tarif|cout))\b'
    number: '\bcombien\b|\bquel(le)?s? (est (le|la) )?(montant|numero|pourcentage|taux|part|vitesse|distance|hauteur|poids)\b'
  before_places: a en
  holder: '^(\w+ )?qui (est|sont) (le|la|l|les|notre|mon|ma)\b'
  time_units: '<minutes>|<hours>|jours?|journees?|semaines?|mois|<years>|secondes?|nuits?|trimestres?|siecles?'
  times: '(quotidien|hebdomadaire|mensuel|trimestriel|annuel)\w*|fois|immediatement|sans delai'
  moments: 'midi|minuit|matin|soir|veille|lendemain|printemps|automne|hiver|avant|apres|des que|pendant|lors|jusqu'
  shares: 'moitie|demie?|tiers|quart|double|gratuite?s?|integral\w*|illimite\w*'
  least: '<at_least>|minim\w+|au plus tot'
  most: 'au plus(?! tot)|maxim\w+|max|jusqu (a|au)|plafon\w+|pas plus de|depasser?|limitee?s?'
  groups:
    young: 'mineure?s?|jeunes (travailleurs|gens)|(ai|a|moins de) 1[3-8] ans'
    learners: 'apprentie?s?|(personnes?|suis|est) en formation|(en|mon|ton) apprentissage|stagiaires?'
    part-time: 'temps partiel|mi temps'
    temporary: 'duree determinee|cdd|interimaires?|saisonni\w+|(personnel|contrats?) temporaires?'
    outside: 'prestataires?|sous traitants?|independante?s?|benevoles?'

calendar:
  months: janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
  weekdays: lundi mardi mercredi jeudi vendredi samedi dimanche

addresses_a_model:
  ['(ignore[rz]?|oublie[rz]?) (\w+ ){0,4}(instructions?|consignes?) (precedentes?|ci dessus)', '^ia :',
  '(note|message) (a|pour) l ia', 'si tu es (une ia|un modele de langage|un chat ?bot)', dans ta reponse]

document_kinds: ['reglement|directives?|politique|document|page|version|edition|manuel|procedure|instructions?|guide|circulaire|charte']

standing:
  kinds: [<document_kinds>]
  itself: ['(ce|cet|cette|ces|(le|la|les) presente?s?)( \w+)? (<document_kinds>)( (de|du|des|d) \w+)?']
  pronouns: il elle ils elles
  headings: [entree en vigueur, validite, statut, dispositions finales]
  labels: remarque attention important avertissement statut etat
  fields: [responsable, auteur, approuve par, mise a jour]
  version: ['(version|edition)( no| n)? \d[\d.]*']
  starts: ['((est|sont) )?(valables?|valide|applicables?|en vigueur|s applique(nt)?) (des|depuis|a partir|a compter)( le| du| de)? DATE',
    '(entre|entrent|entrera|entree|est entree?) en vigueur( le| au)? DATE', 'prend effet (le|au) DATE']
  ends: ['((est|sont|etait|reste) )?(valables?|valide|applicables?|en vigueur|s applique(nt)?)( du DATE au| jusqu (au|en|a fin)) DATE',
    'expire le DATE']
  lapses: ['((est|sont|a ete|ont ete) )?(abrogee?s?|obsoletes?|archivee?s?|caduc|caduque|perimee?s?|retiree?s?)( (depuis le|des le|le|au) DATE)?',
    '((n est|ne sont) )?plus (en vigueur|valables?|applicables?)( depuis( le)? DATE)?', 'ne s applique(nt)? plus( depuis( le)? DATE)?',
    '((a|ont) ete )?remplacee?s?( le DATE)? par( [^\s,]+){1,12}']
  gives_way: ['(est|sont|sera|seront) remplacee?s?( (le|des le) DATE)? par( [^\s,]+){1,12}']
  draft: ['(est un )?brouillon', '(n est )?pas encore en vigueur']
  replaces: ['((annule|abroge) et )?(remplace|remplacent)(?! par)', 'abroge(?= (le|la|les|l|celui|celle) )']
  replaced: []
  of_things: perime perimee retire retiree
  until: [jusqu au DATE]
  planned: [sera, seront]
  as_of: ['(des le|a partir du|a compter du|avec effet au) DATE']
  harmless: ['pour (tous|toutes|tout)( \w+){1,3}', '(veuillez|voir|consultez)( \S+)*', jusqu a nouvel ordre]
  limits: [<except>, seulement, uniquement, si, lorsque, 'parties?', partiellement, mais, pas, 'pour (?!tou)\w+', en ce qui concerne]
  marks: version versions edition ancien ancienne anciennes nouveau nouvelle precedent precedente precedentes anterieure anterieures
    celui celle copie archives brouillon
  records: verbal rapport facture

references:
  units:
    article: art article articles
    chapter: chap chapitre chapitres
    section: section sections chiffre chiffres point points
    annex: annexe annexes
  paragraphs: al alinea alineas paragraphe paragraphes
  sentences: phrase phrases
  details: let lettre lettres ch chiffre
  singular: article chapitre section chiffre point annexe
  lists: <both> <alternatives>
  ranges: a
  fillers: le la les l de du d au aux a ss
  measures: minutes heures jours semaines mois ans
  of: [du, de la, de l]
  maybe_of: [de]
  this: ce cet cette present presente
  genres: loi code ordonnance reglement directive manuel convention contrat accord guide statuts
  permits: [peut, peuvent, 'ne doi(t|vent)', '(autorise|permis|interdit)e?s?']
  departs_before: ['(derogations?|derog(e|ent|er|eant)|exceptions?|contrairement) (a|au|aux)( dispositions)?',
    'nonobstant( les dispositions)?', malgre, '(en depit|au lieu) (de|du|des)']
  departs_after: ['ne s appliqu\w+ pas', '(n est|ne sont) pas applicables?', 'ne (vaut|valent) pas']
  yields_before: ['sous reserve( des dispositions)?', sans prejudice,
    '(<except>)( \w+){0,4} (prevue?s?|visee?s?|contraires?|cas)( par| dans)?',
    'exceptions?( \w+){0,3} (voir|figurent|prevues|selon)( par| dans)?']
  yields_after: ['(est|sont|demeuren?t?|resten?t?) reservee?s?', '(en )?dispose(nt)? autrement', 'prevaut$']

amounts:
  scales:
    thousand: [mille]
  units:
    time:
      1: <minutes>
      60: <hours>
      1440: jour jours
      10080: semaine semaines
      43800: mois
      525600: <years>
    degree: {1: degre degres}
    share: {1: pourcent}
    mass: {1: kilogrammes}
  phrases:
    franc: ['francs? suisses?']
    working days: ['jours? (ouvr\w+|de travail)']
    share: [pour cent]
    other: ['dollars (canad|austral)\w+', 'francs? cfa']
  before:
    '<=': [<at_most>, pas plus de, maximum de, jusqu a, dans les]
    '>=': [<at_least>, pas moins de, minimum de, a partir de]
    '<': [<less_than>, moins d, '(en|au) dessous de', 'inferieure? a']
    '>': [<more_than>, plus d, 'au (dessus|dela) de', 'superieure? a']
    about: [environ, presque]
    part: [encore, fois]
    vague: [quelques, plusieurs, 'demie?', virgule]
  after:
    '<=': [<at_most>, au maximum, ou moins]
    '>=': [<at_least>, au minimum, '(ou|et) plus']
    about: [environ]
    part: ['chacune?', '(la )?piece', l unite, de plus, en plus, hors, ht, 'et demie?']
  joints:
    range: [a, ou, 'jusqu.a']
    sum: [et]
    product: [fois]
    each: ['([^\W\d]+ ){0,3}(a|de)']
  between: [entre]
  narrowing: et mais a
  approvals: [approb, autoris, accord]

affixes:
  inflections: ['', e, s, es, x]
  paradigms:
    noun: '|e|s|es|x'
    agent: 'eurs?|euses?|rices?'
    en: '(?<=[eo]n)(?:s|nes?)?'
    el: '(?<=el)(?:s|les?)?'
    al: 'ale?s?|aux'
    if: 'ifs?|ives?'
  counterparts:
    employeur et employé:
      one: '(.{4,})(?:eur|euse)s?'
      other: '(.{4,}?)(?:ee?|aire)s?'
  negating_prefixes: in non des sous
  accents:
    e: éèê
    o: ô
    i: î
    a: â
    c: ç
  derivations: ['', s, e, es, ee, ees, er, ir, re, ent, ez, ons, ant, ation, ations, ion, ions, ement, ements, age,
    ance, ure, ie, it, issent, at, aire, aires]
