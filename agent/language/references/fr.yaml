# See de.yaml.
units:
  article: art article articles
  chapter: chap chapitre chapitres
  section: section sections chiffre chiffres point points
  annex: annexe annexes
paragraphs: al alinea alineas paragraphe paragraphes
sentences: phrase phrases
details: let lettre lettres ch chiffre
singular: article chapitre section chiffre point annexe
lists: et ou
ranges: a
fillers: le la les l de du d au aux a ss
measures: minutes heures jours semaines mois ans
of: 'du|de la|de l'
maybe_of: de
this: ce cet cette present presente
genres: loi code ordonnance reglement directive manuel convention contrat accord guide statuts
permits: 'peut|peuvent|ne doi(t|vent)|(autorise|permis|interdit)e?s?'
departs_before: '(derogations?|derog(e|ent|er|eant)|exceptions?|contrairement) (a|au|aux)( dispositions)?|nonobstant( les dispositions)?|malgre|(en depit|au lieu) (de|du|des)'
departs_after: 'ne s appliqu\w+ pas|(n est|ne sont) pas applicables?|ne (vaut|valent) pas'
yields_before: 'sous reserve( des dispositions)?|sans prejudice|(sauf|hormis|excepte)( \w+){0,4} (prevue?s?|visee?s?|contraires?|cas)( par| dans)?|exceptions?( \w+){0,3} (voir|figurent|prevues|selon)( par| dans)?'
yields_after: '(est|sont|demeuren?t?|resten?t?) reservee?s?|(en )?dispose(nt)? autrement|prevaut$'
