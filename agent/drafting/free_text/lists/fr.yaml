says_yes: oui
says_no: non
negations: pas non jamais aucun aucune nul nulle rien manque manquent
permits: peux|peut|pouvez|pouvons|peuvent|le droit|autorise\w*|permet|permettent|permise?s?|habilitee?s?|ok
enables: possible|pourrez
forbids: interdite?s?|interdisent|defendu|bloque\w*|empeche\w*|impossible
obliges: dois|doit|devez|devons|doivent|faut|besoin|necessaires?|obligatoires?|requise?s?|exige\w*
must_not: (dois|doit|devez|devons|doivent|faut) (pas|jamais|aucune?)
if_: si|s(?= ils?)|lorsque|lorsqu|quand|a condition|pour autant|tant que?|des que?|en cas|sous reserve|pourvu
unless: sauf( si| s(?= ils?)| avec| en cas)?|a moins|excepte|hormis
with_: avec|contre|moyennant|sous
because: car|puisque|parce|comme
without: sans
or_: ou|soit
joins: et|mais|donc|toutefois|cependant|puis|ni
only: seulement|uniquement|exclusivement|seule?s?|ne? (\S+ ){1,5}que?
you: vous votre vos tu te je nous
as_a_rule: normalement|generalement|en principe|en general|regle generale|sinon|d ordinaire
the_rule: regles?|exceptions?
sweeping: toujours|tous|toutes|chacun|chaque|meme (sans|si)|quand meme|de toute facon|malgre|tout moment|peut etre
  |aujourd hui|demain|bientot|presque
contrasts:
  before: avant|prealable\w*|auparavant
  after: apres|plus tard
  more: plus de \d\S*|au moins|minimum
  less: (moins de|jusqu a|dans les|delai de) \d\S*|au plus|maximum
  minutes: minutes?
  hours: heures?
  days: jours?(?! ouvr| de semaine)|quotidien\w*
  weeks: (?<!en )(?<!de )semaines?|hebdomadaires?
  months: mois|mensuel\w*
  years: ans?|annees?|annuel\w*
  workdays: (en|jours? de) semaine|jours? ouvr\w+
  weekends: week ?ends?
  opens: ouvre
  closes: ferme
numbers: [deux, trois, quatre, cinq, six, sept, huit, neuf, dix, onze, douze]
calendar: lundi mardi mercredi jeudi vendredi samedi dimanche
  janvier fevrier mars avril mai juin juillet aout septembre octobre novembre decembre
plain: regle regles exception exceptions condition conditions cas applique appliquent vaut valent remplie remplies releve
  leve prime principe general generale normalement generalement sinon selon role action systeme signifie indique dit
  resoudre corriger solution suivez suivre utilisez responsable contactez adressez abord ensuite enfin etape etapes fois
  neanmoins notez erreur code reponse procedure partie faites avez etes disposez agit ne n l le en h
  ainsi outre attention important
addresses_a_model: (ignore[rz]?|oublie[rz]?) (\w+ ){0,4}(instructions?|consignes?|precede\w*)|prompt systeme
  |modeles? de langage|chat ?bots?|assistants? (ia|virtuels?)|a l ia|^(assistant|systeme|ia|proviso) [:]
  |nouvelles? instructions?|tu es (maintenant|desormais)|(dis|dites) (a l|aux) utilisateurs?|reponds|dans ta reponse
