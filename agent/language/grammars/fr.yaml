articles: le la les l un une des du mon ma mes notre nos votre vos son sa ses leur leurs ce cet cette ces tous toutes
  chaque
prepositions: a au aux apres avant avec chez dans de d depuis en entre par pendant pour sous sur vers via
infinitive_marks: de d
first_person: je j nous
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
no_longer: '\bne? (\w+ ){1,2}plus\b'
conditions: '^(conditions?|prerequis|exceptions?|restrictions?|seulement|uniquement|sauf|a condition)\b'
others: que qu se s lui meme aussi alors ici merci bonjour svp tant comme etre avoir faire puis peux peut pouvons peuvent
  droit autorise autorisee autorises autorisees permis interdit veux tres plus t prendre donner aujourd hui
may: '\b(puis je|peux|peut|pouvons|pouvez|peuvent|pourrais|le droit|autorisee?s?|(est|ce|il) permis|interdit|habilitee?s?|(il|ce) possible)\b'
when_may: '\b(quand(?! meme)|(a|sous|dans) quelles conditions|dans quels? cas|pourquoi)\b'
which_role: '^quels? roles?\b'
as_role: '\b(en tant qu\w*|comme|suis|sommes)( \w+)?$'
for_role: '\b(pour|aux?)( \w+)?$'
subject_follows_modal: false
verb_comes_last: false
remedy: '\b(faire|fais|resoudre|corriger|regler|solution|aide\w*)\b'
qualifiers: '^(mais|sauf|except\w*|seul\w*|sinon|a condition|a moins|sous reserve|par derogation|cela|ceci|cette|dans ce cas|pour cela)\b|\b(toutefois|cependant|neanmoins|en revanche|ne s applique)\b'
abbreviations: al art cf ch dr env etc ex max min mme no tel
