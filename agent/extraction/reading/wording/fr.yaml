# Grammar only: no word of any domain. In lower case and without accents, as text is after folding.
# The fields are explained in cues.py. A pattern is a list of alternatives, and matches whole words.
permits: ['autorisee?s?(?! (par|a l))', 'habilitee?s?', '(?<!le )(?<!un )(?<!du )(?<!de )permise?s?', 'admise?s?', 'le droit', 'en droit', 'libres?(?= d)', 'la (competence|faculte)(?= d)', 'reservee?s?(?= (a|au|aux))']
forbids: ['interdite?s?', 'defendue?s?', 'prohibee?s?', 'proscrite?s?', 'exclue?s?', 's abst(ient|iennent|enir)', 'interdiction(?= d)', '(plus|pas|hors de) question']
enables: [peut, peux, peuvent, pouvez, pouvons, pourra, pourront, 'possibles?']
obliges: [doit, dois, doivent, devez, faut, saurait, sauraient]
reserves: ['reservee?s?']
# The "que" of "ne … que si" stays in the main clause, where it shows that "ne" means "only".
negation: ['(ne|n)(?! (\w+ ){1,7}(que|qu)\b)(?!.* que?$)', pas, jamais, 'aucune?', 'nulle?', ni]
finite: [ne, n, peut, peux, peuvent, pouvez, pouvons, pourra, pourront, doit, dois, doivent, devez, est, sont, es, etes, ont, 'a(?= (le|la) (droit|competence|faculte))', as, avez, '(?<!le )reste', restent, devient, redevient]
infinitive: ['de? \w+(er|ir|re)(?= \w)']
passive: ['(etre|est|sont) (\w+ )?\w+(ee?s?|is|ise|ises|ite?s?|ue?s?)']
stative: [depasser, exceder, contenir, arriver, durer, varier]
agent: [par]
addressee: [pour, aux, au, 'a(?= (la|l|tout|toute|tous))']
can_permits: true
alone: ['(lui|elle|eux|elles|toi|vous|soi)-memes?', 'de (sa|leur) propre']
only: ['seule?s?', seulement, uniquement, exclusivement, '(que|qu)(?= (si|s|avec|apres|sur|en|pour|dans|lorsque|lorsqu|par|sous)|$)']
condition: ['((seulement|uniquement) )?(si|s(?= ils?\b)|lorsque|lorsqu|quand)', '(des|des lors|tant|pour autant|pourvu|du moment|une fois|apres) (que|qu)', 'a (la )?condition (que|qu|de|d)', '^une fois', '(?<=mais )une fois',
  'dans la mesure ou', 'au cas ou', '^quiconque']
unless: ['sauf( (si|s|lorsque|quand))?', 'a moins (que|qu|de|d)', excepte, hormis, 'a l exception']
concession: ['meme (si|s|lorsque|quand|avec|en|pour|apres|dans|sans|devant)', '(bien|quoi|quel|quelle|quels) (que|qu)', 'malgre(?! tout)', 'y compris']
aside: [car, 'parce (que|qu)', 'afin (que|de|d)', puisque, '(?<=, )(et|ce qui|par exemple)']
relative: [qui, dont, ayant]
contrast: [mais, et]
terms: ['en (cas|presence) (de|d|du)', 'sur (presentation|demande|ordre|autorisation)', 'sous (reserve|supervision|surveillance)', 'avec l (accord|autorisation)', 'munie?s?', moyennant, 'jusqu', apres, pendant, durant]
phrase: [avec, sous, pour, dans, en, sur]
without: [sans]
exceptional: ['exception\w*', 'derogation', toutefois, cependant, neanmoins, malgre tout, quand meme, en revanche, en aucun cas, '^mais']
carve_out: ['^(cela|ceci|cette \w+) ne (s applique|vaut) (toutefois |cependant )?pas', '^(font|fait) exception', '^exceptions? :']
proviso: ['^(cela|ceci) (suppose|exige|ne vaut)( (que|qu))?', '^conditions? :']
lists_conditions: ['conditions?', cas]
any_of: ['l une? des', 'cas suivants']
labels: attention remarque important avertissement note decision regle rappel exemple nouveau exception
all_staff: Personnel
groups: equipe service departement personne personnes membre membres role roles
everyone: tout toute tous toutes chaque chacun aucun aucune nul monde personne
others: autre autres reste
reader: tu vous on nous
insurance: ['assurance(-\w+)?']
pronouns: il ils elle elles eux je cela ceci ce
agent_endings: [eur, eurs, euse, euses, trice, trices, ant, ants, ante, antes, ent, ents, iste, istes, ier, iers, iere, ien, iens, aire, aires, ables]
derivations: ['', s, e, es, ee, ees, er, ir, re, ent, ez, ons, ant, ation, ations, ion, ions, ement, ements, age, ance, ure, ie, it, issent, at, aire, aires]
granted: [oui, 'autorisee?s?', permis]
denied: [non, 'interdite?s?', 'non autorisee?s?', jamais]
is_a: ['compte(nt)? (parmi|comme)', '(est|sont) (assimile|considere|traite|rattache)e?s?', 'releve(nt)? d(e|u|es)', 'herite(nt)?', '(fait|font) partie', '(a|ont) les (memes )?droits']
includes: ['comprend', comprennent, 'regroupe(nt)?', 'englobe(nt)?', 'designe(nt)?']
copula: [sont]
all_roles: ['tous les (\w+ )?(roles|profils)', 'chaque (role|profil)']
headings:
  Role: [role, roles, qui, profil]
  ErrorCode: [code, erreur, message]
  SystemState: [signification, cause, description, etat]
  Action: [actions, operations, tache, taches]
  Procedure: [solution, remede, resolution]
  Condition: [condition, conditions]
  Team: [responsable]
