# In all four languages at once, since a name does not say which it is in. Folded, as in the grammars.
# For each dimension, the words of each unit by its size.
currencies:
  franc: {1: chf sfr sfr. fr fr. frs frs. franken franc francs franco franchi stutz, 1000: tchf kchf}
  euro: {1: eur euro euros €, 1000: teur keur}
  dollar: {1: usd us$ dollar dollars dollaro dollari bucks $}
  pound: {1: gbp quid sterline £}
  # Known only so that they are taken for none of the above.
  other: {1: cad aud nzd hkd sgd jpy cny inr sek nok dkk pln czk huf yen yuan ¥ ₹ btc cfa xof xpf}
units:
  time:
    1: minute minutes minuten minuto minuti
    60: h hrs std hour hours stunde stunden heure heures ora ore
    1440: day days tag tage tagen jour jours giorno giorni
    10080: week weeks woche wochen semaine semaines settimana settimane
    43800: month months monat monate monaten mois mese mesi
    525600: year years jahr jahre jahren an ans annee annees anno anni
  working days: {1: workday workdays arbeitstag arbeitstage arbeitstagen werktag werktage werktagen}
  degree: {1: ° °c degree degrees grad degre degres gradi}
  share: {1: '% percent prozent pourcent percento'}
  mass: {1: kg kilo kilos kilogram kilograms kilogramm kilogrammes chili chilogrammi}
  distance: {1: km kilometer kilometers kilometern kilometre kilometres chilometri}
# Units of several words, which are tried first.
phrases:
  franc: swiss francs?|schweizer franken|francs? suisses?|franchi svizzeri
  working days: (working|business|work) days?|jours? (ouvr\w+|de travail)|giorn[oi] (lavorativ[oi]|di lavoro)
  share: per ?cent|pour cent|per cento
  other: (canadian|australian|kanadische\w*) dollars?|dollar[si] (canad|austral)\w+|francs? cfa
before:
  '<=': at most|up to|not? more than|not (over|above|exceeding)|within|max|maximum( of| de| von)?|hochstens|maximal|bis( zu| und mit)?|nicht (mehr als|uber)|innert|innerhalb( von)?|au plus|pas plus de|jusqu a|dans les|(al )?massimo|non (piu di|oltre)|fino a|entro
  '>=': at least|not? less than|min|minimum( of| de| von)?|mindestens|mind|ab|nicht weniger als|au moins|pas moins de|a partir de|almeno|non meno di|a partire da
  '<': under|below|(less|fewer|lower|shorter) than|unter|(weniger|kurzer|kleiner) als|moins d[e]?|(en|au) dessous de|inferieure? a|meno di|sotto( a?i)?|inferiore ai?
  '>': over|above|exceeding|in excess of|(more|greater|higher|longer) than|uber|ueber|(mehr|langer|grosser|hoher) als|plus d[e]?|au (dessus|dela) de|superieure? a|piu di|oltre( i)?|sopra( a?i)?|superiore ai?
  about: about|around|roughly|approx|approximately|ca|circa|etwa|rund|ungefahr|environ|almost|nearly|fast|knapp|gut|presque|quasi
  # The amount is a part, or a rate, of what is at stake.
  part: another|additional|extra|further|twice|double|weitere\w?|zusatzlich\w*|je|jeweils|\w+mal|taglich|wochentlich|monatlich|jahrlich|encore|fois|altri|ulteriori|volte|times
  vague: several|few|many|couple( of)?|half( an?)?|point|minus|paar|mehrere\w?|einige\w?|viele\w?|halbe\w?|\w+thalb|\w+einhalb|komma|quelques|plusieurs|demie?|virgule|qualche|divers[ei]|alcun[ei]|mezz[oa]|virgola
after:
  '<=': at most|or less|max|maximum|hochstens|maximal|oder weniger|au plus|au maximum|ou moins|al massimo|o meno
  '>=': at least|or more|mindestens|and (more|above|up)|(oder|und) mehr|au moins|au minimum|(ou|et) plus|o piu
  about: or so|ish|environ|circa
  part: each|apiece|(per|pro|je(?! (ne|peux|puis|suis|dois)$)|par|every|ogni) (?!(una?|uno|il|l[aeo]?|i|gli|me)$)\w+|an? (day|night|week|month|year|hour|head|piece|person|testa|persona|notte|settimana)|(am|im) (tag|monat|jahr)|al (giorno|mese|pezzo)|all (ora|anno)|chacune?|(la )?piece|l unite|ciascun[oa]|cadaun[oa]|l un[oa]|daily|weekly|monthly|taglich|wochentlich|monatlich|jahrlich|more|extra|twice|plus|excl\w*|exkl\w*|zzgl|zuzuglich|mehr|zusatzlich|de plus|en plus|hors|ht|(in )?piu|and a half|et demie?|e mezz[oa]
# What stands between two numbers.
joints:
  range: '[-–—]|to|or|bis( zu)?|oder|a|ou|jusqu.a|o|fino a'
  sum: '[+&]|plus|and|und|et|e|piu'
  product: '[x×*]|times|mal|fois|volte'
  # "3 chairs at CHF 400"
  each: '|([^\W\d]+ ){0,3}(at|@|of|a|zu|zu je|je|von|de|da)'
between: between|zwischen|entre|tra|fra|tra i|fra i
# A name with one of these is an approval that a limit calls for, and not the limit.
approvals: approv|authori[sz]|sign.?off|consent|genehmig|bewillig|freigabe|zustimm|visum|unterschrift|approb|autoris|accord|autorizz|consenso
