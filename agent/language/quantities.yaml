# In all four languages at once, since a name does not say which it is in. Folded, as in the grammars.
numbers:
  1: one eins
  2: two zwei deux due
  3: three drei trois tre
  4: four vier quatre quattro
  5: five funf cinq cinque
  6: six sechs
  7: seven sieben sept sette
  8: eight acht huit otto
  9: nine neun neuf nove
  10: ten zehn dix dieci
  11: eleven elf onze undici
  12: twelve zwolf douze dodici
# For each dimension, the words of each unit by its size.
units:
  time:
    1: hour hours stunde stunden heure heures ora ore
    24: day days tag tage tagen jour jours giorno giorni
    168: week weeks woche wochen semaine semaines settimana settimane
    730: month months monat monate monaten mois mese mesi
    8760: year years jahr jahre jahren an ans anno anni
  franc: {1: chf fr franken franc francs franchi}
  euro: {1: eur euro euros €}
  dollar: {1: usd dollar dollars dollari $}
  pound: {1: gbp £}
  degree: {1: ° degree degrees grad degre degres gradi}
  share: {1: '% percent prozent'}
  mass: {1: kg kilo kilos}
before:
  '<=': at most|up to|no more than|within|max|maximum|hochstens|maximal|bis( zu)?|innert|innerhalb( von)?|au plus|jusqu a|dans les|al massimo|fino a|entro
  '>=': at least|no less than|minimum|mindestens|ab|au moins|a partir de|almeno
  '<': under|below|(less|fewer) than|unter|weniger als|moins de|inferieure? a|meno di|sotto|inferiore a
  '>': over|above|more than|uber|mehr als|plus de|superieure? a|piu di|oltre|sopra|superiore a
  about: about|around|roughly|approx|ca|circa|etwa|rund|ungefahr|environ|almost|nearly|fast|knapp|gut|presque|quasi
after:
  '<=': at most|or less|oder weniger|au plus|au maximum|al massimo
  '>=': at least|or more|oder mehr|au moins|au minimum|o piu
