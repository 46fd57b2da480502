# How a text refers to a section or a document. Written in lower case and without accents, as text is after folding.
# The fields are explained in agent/documents/references/reference_words.py.
units:
  article: § §§ art artikel artikels artikeln paragraf paragrafen paragraph paragraphen
  chapter: kap kapitel kapitels kapiteln
  section: abschn abschnitt abschnitts abschnittes abschnitte abschnitten ziff ziffer ziffern punkt punkte punkten
  annex: anhang anhangs anhange anhangen anlage anlagen
paragraphs: abs absatz absatzes absatze absatzen
sentences: satz satzes satze satzen
details: nr nrn nummer nummern buchst buchstabe buchstaben bst lit halbsatz ziff ziffer
singular: § abschnitt ziffer punkt anhang anlage
lists: und oder sowie bzw
ranges: bis
fillers: der die das des dem den von vom in im zur zum f ff
measures: uhr minuten stunden tage tagen wochen monate monaten jahre jahren prozent
of: des
maybe_of: 'der|zur|zum'
this: dieses dieser diesem vorliegenden
genres: gesetz gesetzbuch ordnung reglement richtlinie weisung handbuch vertrag vereinbarung satzung statuten leitfaden
  merkblatt abkommen
permits: 'darf|durfen|erlaubt|(un)?zulassig|gestattet|verboten|untersagt'
departs_before: 'abweichend (von|vom|zu|zum)|abweichung(en)? (von|vom|zu|zum)|ungeachtet|anders als( nach)?|ausnahmen? (von|vom|zu|zum)|(anstelle|an stelle|statt|unabhangig)( von| vom)?|(vorrang|geht|gehen) vor'
departs_after: '(gilt|gelten)( \w+){0,12} nicht|(findet|finden)( \w+){0,12} keine anwendung|(\w+ ){0,4}(keine anwendung|nicht (anzuwenden|anwendbar))|(\w+ ){0,8}(abgewichen|abweichen|abzuweichen)|abweichende\w*'
yields_before: 'vorbehaltlich|vorbehalt( von)?|vorbehalten (bleibt|bleiben|ist|sind)|unbeschadet|(ausser|ausgenommen|(gilt|gelten) nicht)( \w+){0,3} (fall|falle|fallen|nach|gemass)|ausnahmen?( \w+){0,3} (siehe|regelt|regeln|nennt|enthalt|nach|gemass|in|im)'
yields_after: '(bleibt|bleiben|ist|sind)( \w+){0,2} (vorbehalten|unberuhrt)|(geht|gehen) vor$|(hat|haben) vorrang|(\w+ ){0,3}(nichts|nicht etwas) (anderes|abweichendes)|(regelt|nennt|enthalt)( die)? ausnahmen?'
