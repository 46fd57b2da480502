# Grammar only: no word of any domain. Written in lower case and without accents, as text is after folding.
# The fields are explained in grammar.py.
articles: der die das den dem des ein eine einen einem einer eines ne nen alle jede jeder
  mein meine meinen meinem meiner unser unsere unseren unserem unserer dein deine sein seine seinen ihre ihren ihrem
  dieser diese dieses diesen diesem
prepositions: ab an am auf aus bei beim bis durch fur furs gegen im in ins mit nach seit uber um unter von vom vor
  wegen zu zum zur zwischen per pro via
infinitive_marks: zu
first_person: ich wir
for_me: mir mich uns
impersonal: man es du jemand
third_person: er sie
question_words: was wer wen wem wessen wie wieviel wieviele wo wohin woher wann warum wieso weshalb wofur womit wozu
  welche welcher welches welchen welchem
which: welche welcher welches welchen welchem
who: wer
negations: nein nicht kein keine keinen keinem keiner ohne nie niemals niemand nichts weder fehlt fehlen fehlende fehlender
without: ohne weder
conjunctions: und aber doch jedoch sondern denn weil obwohl wenn falls sofern sobald solange dass ob
both: und
prohibitions: verboten untersagt
alternatives: oder bzw
affirmations: ist sind bin habe hab hat haben liegt liegen gibt besteht wurde wurden worden vorhanden vorliegt vorliegen
  da schon bereits erhalten bekommen gemacht erledigt erteilt erfolgt erfullt gultig gultige gultigen ok vor
doubts: ob vielleicht eventuell evtl unklar egal
wishes: brauche braucht brauchen muss mussen musste soll sollte notig notwendig erforderlich wird werde werden ware bald
  morgen spater will wollen mochte kann konnte
past: hatte hatten war waren fruher
limiters: ausser nur fast kaum mehr weniger statt anstatt ausserhalb
bounds: uber unter ab bis
with_: wahrend mit trotz bei
gone: behoben gelost weg verschwunden erledigt
definite: der die das den
we: wir
anyone: alle jeder jede
causatives: lassen beauftragen bitten
that: dass
too: auch zusatzlich
since: seit
lapsed: abgelaufen erloschen verfallen widerrufen entzogen zuruckgezogen ungultig inaktiv ausstehend
  abgelehnt verweigert
completed: abgeschlossen abgeschlossene abgeschlossener bestanden bestandene bestandener absolviert absolvierte gemacht erledigt
valid: gultig gultige gultiger gultiges gultigen aktiv aktive aktiver
granted: unterschrieben unterzeichnet ausgestellt erteilt bewilligt genehmigt
  gepruft kontrolliert bestatigt eingeholt vorhanden
reports: '\b(sagt|meldet|zeigt|steht)\b'
reversing: ent de im ex un
undoing: aufheben aufzuheben ruckgangig wegnehmen zurucknehmen zuruckzunehmen widerrufen entfernen
cases: fall
staff: mitarbeitende mitarbeitenden mitarbeiter mitarbeitern mitarbeiterin mitarbeiterinnen personal fachpersonal angestellte angestellten
  beschaftigte beschaftigten arbeitnehmer arbeitnehmende arbeitnehmenden belegschaft kolleginnen kollegen
sums: hohe total insgesamt betrag summe preis wert kostet kosten geht
no_longer: '\b(nicht|kein\w*) (\w+ )?mehr\b'
conditions: '^(bedingung\w*|voraussetzung\w*|ausnahme\w*|einschrankung\w*|nur|ausser|sofern|dies gilt)\b'
others: als auch also so noch mal denn ja bitte danke hallo eigentlich einfach trotzdem dann jetzt nun hier dort
  selbst selber sich ihm ihr ihn ihnen etwas sehr mehr viel viele darf durfen darfst kann konnen kannst erlaubt
  zulassig gestattet berechtigt befugt moglich ermachtigt kompetenz befugnis verboten untersagt will mochte machen tun geben nehmen geht heute uberhaupt dazu dafur damit
may: '\b(darf|darfst|durfen|durfte|durften|kann|kannst|konnen|erlaubt|zulassig|gestattet|berechtigt|befugt|verboten|untersagt|ermachtigt|(meine[rn]?|unsere[rn]?|die) (kompetenz|befugnis|berechtigung|erlaubnis)|das recht|(?<!wann )geht das|(ist|ware) (es|das) (ok|okay|in ordnung|moglich))\b|(?<=\w )(ok|okay|moglich|in ordnung)$'
not_may: '\b(das|mein|sein|ihr|zum|am) @konnen$|@kann ?(bestimmung|vorschrift|regel)|^(?!.*\b(hab\w*|hat|hatte\w*|in|innerhalb|zu)\b).*@((meine|unsere|die)\w? |das recht)|@(kannst|konnen|kann) (du mir|sie mir|mir jemand)( \w+){0,2} (sagen|bestatigen|mitteilen)$'
namesakes: ''
when_may: '\b(wann|unter welchen (bedingungen|voraussetzungen|umstanden)|in welchen fallen|warum|wieso|weshalb)\b'
which_role: '^welche rollen?\b'
as_role: '\b(als|bin|sind)( \w+)?$'
for_role: '\b(fur|durch)( \w+)?$'
subject_follows_modal: true
verb_comes_last: true
remedy: '\b(tun|machen|mache|beheb\w*|los\w*|hilf\w*|weiter|vorgehen)\b'
amount: '\b(wie ?(viel\w*|lange?|oft|alt|hoch|gross|weit|schnell|teuer|spat|fruh)|welche[mnrs]? (jahr|datum|betrag|nummer|prozentsatz|uhrzeit)|wann|frist|kostet|preis)\b'
addresses: '\b(gilt fur|richtet sich an|adressat\w*|zielgruppe|bestimmt fur)\b'
how_to: '\bwie (\w+ )?(ich|man|wir)\b|\b(schritte?|vorgehen|ablauf)\b'
refers_back: '^(\w+ )?(diese[mnrs]?|solche[mnrs]?)\b|^(er|sein\w*|ihr\w*|dessen|deren|das ist|danach|dann|dort|damit|daher|deshalb|dadurch|daraufhin)\b'
qualifiers: '^(ausser|ausgenommen|ausnahme\w*|abweichend|aber|doch|nur|sofern|sonst|andernfalls|voraussetzung\w*|vorausgesetzt|vorbehalt\w*|bedingung\w*|beides|dies|das gilt|davon|dafur|dazu|dabei|hierfur|hiervon|in diesem fall)\b|\b(jedoch|allerdings|hingegen|gilt (nicht|nur))\b'
abbreviations: abs al art bspw bzw ca dr evtl ff gem ggf inkl exkl kap lit max min mind nr prof sog st tel usw vgl ziff
dialogue:
  greeting: '\b(hallo|hi|hey|hoi|sali|salu|servus|moin|gru(e|ss )?zi|gruss (gott|dich)|guten (morgen|tag|abend)|wie geht(s| s| es)( dir| ihnen)?)\b'
  thanks: '\b(((vielen|besten|herzlichen|lieben) )?dank|danke( ?(schon|sehr))?|merci|tschuss|ciao|ade|adieu|auf wiedersehen|bis (bald|dann|spater)|schonen (tag|abend)( noch)?|ok|okay|super|perfekt|prima|top|toll|(sehr )?gut|alles klar|verstanden|nein danke|vergiss es|hat sich erledigt|passt|das (hilft|hat( mir)? geholfen|war s|wars))\b'
  fillers: '\b(proviso|bitte|zusammen|mitenand|vielmals?|dir|ihnen|nochmals?|trotzdem|fur (die|deine|ihre) (schnelle )?(hilfe|antwort|auskunft|info)|sorry|entschuldigung|aha|ah|ach so|also)\b'
  help: 'hilfe|hilf mir|ich brauche hilfe|(kannst du|konnen sie) mir helfen|was (kannst du|konnen sie)( alles)?|wer (bist du|sind sie)|wie funktioniert das|ich habe eine frage'
  human: '((ich (will|mochte|brauche)|kann ich) )?(mit )?((eine[mnr]?|de[mn]) )?(echten )?(mensch(en)?|person|jemandem|service ?desk|help ?desk|support)( (vom|von der|aus der|aus dem|im) \w+( \w+)??)?( (sprechen|reden|fragen))?|(ein )?ticket (eroffnen|erstellen)'
  agree: '(ja|jawohl|jo|jep|genau|richtig|stimmt|korrekt|naturlich|trifft zu(?! nicht)|liegt vor|habe? ich$)\b'
  deny: '(nein|nei|nee|noch nicht|leider (nein|nicht)|nichts davon|keine?s davon|weder noch|trifft nicht zu|liegt nicht vor|habe? ich nicht)\b'
  unknown: '((das )?weiss ich|ich weiss( es)?|weiss) (noch )?nicht|keine ahnung|((ich )?bin( mir)? )?(nicht sicher|unsicher)|vielleicht|unklar'
  other: '(etwas |eine? )?andere[sr]?'
  lead: '((und|aber) )?(was (ist|gilt|ware)|wie (ist|ware) (es|das)|wie sieht es( aus)?)(?= (mit|bei|fur|unter|als|ohne|wenn)\b)|(und|aber)\b'
  echoes: trifft zu zutrifft fall gilt aus leider noch klar sicher naturlich genau
  that_person: er sie
  may_i: 'Darf ich {}?'
additions:
  opens: als statt anstatt anstelle ausserhalb innerhalb neben hinter mittels mithilfe entgegen ans aufs ubers ubern
  for_: fur furs
  recipients: an fur furs bei beim mit
  causing: ''
  relatives: ''
  supposing: wenn falls sofern sobald solange obwohl obschon auch selbst wahrend nachdem bevor damit sodass indem
  reasons: weil denn da
  excepting: ausser ausgenommen
  reserving: ausschliesslich einzig lediglich vorbehalten
  anyway: '\b(trotzdem|dennoch|gleichwohl|damit|dort|von (hier|da)|(?<!einfach )so(?! (et)?was| ein))\b'
  goes_on: '^(\w+ )?((es|das|er|sie) (ist|ware|sind)( nur)?(?= (furs?|im namen|im auftrag) )|(ich|wir) brauchen? (es|das|ihn|sie)(?= (furs?|zum|zur) )|(ich|wir) (wurden?|mochten?|will|wollen|werden?) (dafur|dazu|dabei)(?= \w))'
  conditional_mood: '\b(wurden?|waren?|kamen?|gingen?|musste|brauchte)\b'
  for_them: '\b(fur|mit) (sie|ihn|ihm|ihr|ihnen)\b'
  adverb: '(?<!e)(?<!e[mnrs])$'
  harmless: '\b(wirklich|tatsachlich|grundsatzlich|generell|prinzipiell|normalerweise|offiziell|theoretisch|rechtlich|ubrigens|uberhaupt|ganz|kurze?|schnell|rasch|direkt|gleich|sofort|gerade|grad|wieder|nochmals?|immer|weiterhin|jeweils|eben|halt|wohl|gerne?|ruhig|aktuell|momentan|derzeit|endlich|okay|in ordnung|im (prinzip|grunde|allgemeinen|moment|voraus)|in (diesem|dem) fall|in meiner (rolle|funktion)|wie (ublich|gewohnt|immer)|zum (beispiel|verstandnis)|zur (sicherheit|info)|aus (interesse|neugier)|laut|gemass|reglement|richtlinien?|regeln?|weisung|firma|betrieb|fragen?|hilfe|antwort|auskunft|info|storung|wissen|wollte|wurde|erteilen|vornehmen|erledigen|durchfuhren|kompetenz|befugnis|berechtigung|erlaubnis|recht|ne|gell|(?<=bin )(neu|neugierig)|merci|sorry|bevor ich (es |s )?vergesse|zu meinem verstandnis|(wenn|falls) (du|ihr|sie) (kurz )?zeit (hast|habt|haben)|um sicher ?zu ?gehen|handbuch|unsicher)\b'
  times: '\b((vor|nach)?mittag|abend|fruh|(mon|diens|donners|frei)tag|mittwoch|(diese|nachste)[nr]? (woche|monat)|\w*(anfang|ende) de[rs]|(monats|tages|schicht)ende|schicht|(\d\d? ){1,2}uhr|nachher)\b'
  served: '\b(herrn?|frau|dr|(kund|klient|patient|mandant|besucher|mieter|schuler|bewerber)(e|en|n|in|innen)?|kundschaft|gast(e|en|es)?)\b'
  another_person: '\b(\w*kolleg(e|en|in|innen)|(freund|nachbar|chef|cousin|verwandt|bekannt|angehorig)(e|en|er|n|s|in|innen)?|ehe(mann|frau)|meine[mnrs]? (mann|frau|partner(in)?|kind(er)?n?)|sohn|tochter|mutter|vater|bruder|schwester|meiner? familie|im (namen|auftrag)|in vertretung|stellvertretend|jemand(e[mn])? ander\w+|andere[nr]? person|(zu )?lassen|delegieren|ubertragen|(mir|fur mich) selb(st|er))\b'
  manner: '\b(privat\w*|eigene\w*|fremde\w*|alleine?|ausland|zu hause|zuhause|daheim|blanko\w*|falsch\w*e[mnrs]? (datum|namen))\b'
  general_headings: '\b(allgemein\w*|grundsatz\w*|grundlagen?|regel\w*|geltungsbereich|uberblick|einleitung|zweck|berechtigung\w*|verbot\w*|einschrankung\w*|zustandigkeit\w*|richtlinien?)\b'
queries:
  count: '\b(wie vielen?|wieviel(en?)?|anzahl)\b'
  listing: '^(bitte )?(nenne?|liste?|zeige?|gib|sage?|finde|(nennen|zeigen|listen) sie)( mir| uns)?\b'
  which: welche welcher welches welchen welchem was
  who: wer wen wem
  where: wo woher wohin
  when: wann
  how: wie
  oblique: wen wem welchen welchem
  copulas: ist sind war waren lautet lauten heisst heissen hoch
  of: von vom der des
  by: von vom durch
  same: selben selbe gleichen gleiche demselben derselben denselben dieselbe dieselben dasselbe teilen teilt gemeinsam
  about: uber zu
  persons: person personen leute
  vague: anderen andere verschiedene verschiedenen name namen liste beide beiden sowohl aktuell aktuelle derzeit genau insgesamt
    bekannt bekannte alles lautet lauten heisst heissen hoch gehort gehoren befindet befinden
    momentan zurzeit gerade samtliche samtlichen kurze frage gerne gern wissen
  most: hochste hochsten hochster grosste grossten grosster meisten neueste neuesten neuester
  least: niedrigste niedrigsten tiefste tiefsten kleinste kleinsten geringste geringsten fruheste fruhesten
  comparisons:
    '>=': '\b(mindestens|ab|seit)$'
    '<=': '\b(hochstens|maximal|bis( zu)?)$'
    '>': '\b(uber|nach|(mehr|grosser|hoher|spater) als)$'
    '<': '\b(unter|vor|(weniger|kleiner|niedriger|tiefer|fruher) als)$'
  adjective_follows: false
  head_comes_last: false
