# See en.yaml, which also says why some lists of one class differ.

negators: kein keine keinen keinem keiner nie niemals niemand nichts weder
lacking: fehlt fehlen
may_verbs: darf darfst durfen
can_verbs: kann kannst konnen
must_verbs: soll sollst sollen sollte sollten
permitted: erlaubt zulassig gestattet berechtigt
if_words: wenn falls sofern sobald solange
because: weil denn
although: obwohl obschon
but: aber doch jedoch sondern
however: jedoch allerdings hingegen
even_so: trotzdem dennoch gleichwohl
except: ausser ausgenommen
only: nur ausschliesslich einzig lediglich
at_least: [mindestens]
at_most: hochstens maximal
more_than: [uber, mehr als]
less_than: [unter, weniger als]
minutes: minute minuten
hours: stunde stunden
days: tag tage tagen
weeks: woche wochen
months: monat monate monaten
years: jahr jahre jahren
approval_nouns: freigabe freigaben genehmigung genehmigungen bewilligung zustimmung erlaubnis unterschrift visum ok okay
  einverstandnis
approving: genehmigen freigeben bewilligen unterschreiben visieren absegnen zustimmen abzeichnen genehmigt freigegeben
  bewilligt visiert unterschreibt
approved_act: ['( (das|es|dafur|dazu))?( (<approving>))?( (wenn|falls|bevor|damit) (ich|wir)| um)?']

articles: <definite> dem des ein eine einen einem einer eines ne nen alle jede jeder mein meine meinen meinem meiner
  unser unsere unseren unserem unserer dein deine sein seine seinen ihre ihren ihrem dieser diese dieses diesen diesem
prepositions: ab an am auf aus bei beim bis durch fur furs gegen im in ins mit nach seit uber um unter von vom vor wegen
  zu zum zur zwischen per pro via
infinitive_marks: zu
first_person: ich wir
for_me: mir mich uns
impersonal: man es du jemand
third_person: er sie
question_words: was <who> wen wem wessen wie wieviel wieviele wo wohin woher wann warum wieso weshalb wofur womit wozu
  <which>
which: welche welcher welches welchen welchem
who: wer
negations: nein nicht <negators> ohne <lacking> fehlende fehlender
without: ohne weder
conjunctions: <both> <but> <because> obwohl <if_words> dass ob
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
lapsed: abgelaufen erloschen verfallen widerrufen entzogen zuruckgezogen ungultig inaktiv ausstehend abgelehnt
  verweigert
completed: abgeschlossen abgeschlossene abgeschlossener bestanden bestandene bestandener absolviert absolvierte gemacht
  erledigt
valid: gultig gultige gultiger gultiges gultigen aktiv aktive aktiver
granted: erneuert aufgefrischt unterschrieben unterzeichnet ausgestellt erteilt bewilligt genehmigt gepruft kontrolliert bestatigt eingeholt
  vorhanden
reversing: ent de im ex un
undoing: aufheben aufzuheben ruckgangig wegnehmen zurucknehmen zuruckzunehmen widerrufen entfernen
cases: fall
staff: mitarbeitende mitarbeitenden mitarbeiter mitarbeitern mitarbeiterin mitarbeiterinnen personal fachpersonal
  angestellte angestellten beschaftigte beschaftigten arbeitnehmer arbeitnehmende arbeitnehmenden belegschaft
  kolleginnen kollegen
a_person: person personen leute
outsiders: externe externer externen fremdfirma fremdfirmen fremdpersonal auftragnehmer subunternehmer lieferant lieferanten
  dienstleister freie freier freelancer freiwillige ehrenamtliche
light_verbs: auslosen aufgeben tatigen vornehmen durchfuhren machen
sums: hohe total insgesamt betrag summe preis wert kostet kosten geht
others: als auch also so noch mal denn ja bitte danke hallo eigentlich einfach trotzdem dann jetzt nun hier dort selbst
  selber sich ihm ihr ihn ihnen etwas sehr mehr viel viele <may_verbs> <can_verbs> <permitted> befugt moglich ermachtigt
  kompetenz befugnis <prohibitions> will mochte machen tun geben nehmen geht heute uberhaupt dazu dafur damit
namesakes: ''
abbreviations: abs al art bspw bzw ca dr evtl ff gem ggf inkl exkl kap lit max min mind nr prof sog st tel usw vgl ziff

reports: '\b(sagt|meldet|zeigt|steht)\b'
no_longer: '\b(nicht|kein\w*) (\w+ )?mehr\b'
conditions: '^(bedingung\w*|voraussetzung\w*|ausnahme\w*|einschrankung\w*|nur|ausser|sofern|dies gilt)\b'
may: '\b(<may_verbs>|durfte|durften|dorf|chann?(?= ich?\b)|konnten?(?= (ich|wir|man)\b(?!.* (nicht|kein\w*)\b))|(ok|okay|in ordnung|(ist|ware) (es|das) ein problem|spricht (et)?was dagegen) (wenn|dass)|<can_verbs>|<permitted>|befugt|<prohibitions>|ermachtigt|(meine[rn]?|unsere[rn]?|die) (kompetenz|befugnis|berechtigung|erlaubnis)|das recht|(?<!wann )geht das|(ist|ware) (es|das) (ok|okay|in ordnung|moglich))\b|(?<=\w )(ok|okay|moglich|in ordnung)$'
not_may: '\b(das|mein|sein|ihr|zum|am) @konnen$|@kann ?(bestimmung|vorschrift|regel)|^(?!.*\b(hab\w*|hat|hatte\w*|in|innerhalb|zu)\b).*@((meine|unsere|die)\w? |das recht)|@(kannst|konnen|kann) (du mir|sie mir|mir jemand)( \w+){0,2} (sagen|bestatigen|mitteilen)$'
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
in_its_place: '^(stattdessen|alternativ|ersatzweise)\b'
qualifiers: '^(<except>|ausnahme\w*|abweichend|aber|doch|nur|sofern|sonst|andernfalls|voraussetzung\w*|vorausgesetzt|vorbehalt\w*|bedingung\w*|beides|dies|das gilt|davon|dafur|dazu|dabei|hierfur|hiervon|in diesem fall)\b|\b(<however>|gilt (nicht|nur))\b'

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
  may_i: 'Darf ich {}?'
  why: '((und|aber) )?((warum|wieso|weshalb)( denn)?( nicht| das| ist das so)?|aus welchem grund)'
  must_i: 'Muss ich {}?'
  how_much: 'Wie viel {}?'
  who_approves: 'Wer genehmigt {}?'

ordinals:
  places: {1: ['erste[ns]?'], 2: ['zweite[ns]?'], 3: ['dritte[ns]?']}
  around: [der, die, das, den, option, variante, '^ich (meine|meinte)']

following:
  grounds: warum wieso weshalb weswegen grund grunde begrundung begrunde quelle quellen quellenangabe beleg belege beweis
    nachlesen erklar erklare erklaren erklarung genauer wirklich echt ernsthaft ernst tatsachlich falsch quatsch unsinn
    bezweifle glaube glaub woher grundlage worauf details link
  checks: sicher stimmt stimmen richtig korrekt wahr aktuell verlassen verstehe versteh heisst bedeutet steht sagt dokument
    regel regelung reglement richtlinie weisung seite abschnitt stelle
  talk: bist hast weisst weiss wissen kannst mir dir mich uns ganz genau absolut 100 doch geschrieben finde finden zeig zeige
    zeigen sag sagen gib nenne antwort auskunft information info idee ahnung tipp helfen dachte gehort stutzt basiert
    geht gehts sein welchem welcher dies
  exceptions: ausnahme ausnahmen
  also: ['(gilt|stimmt|zahlt) (das|dies|es)( (denn|dann))?( (auch|sogar|ebenfalls))?', '(das gleiche|dasselbe)( gilt)?( auch)?',
    'ist (das|es) auch so', auch, sogar, 'selbst(?= (wenn|bei|mit|ohne|am|im) )']
  also_last: ['(auch|ebenfalls|ebenso|genauso)$']
  again: ['(darf|kann|durfen|konnen) (ich|wir|man)( (das|es|dies))?( (denn|dann))?( (auch|sogar))?', 'geht (das|es)( (auch|sogar))?',
    'ist (das|es)( (auch|sogar))?(?=.* (erlaubt|ok|moglich|zulassig)$)']
  pronouns: ['(das|dies)(?=$| (auch|denn|noch|genau|eigentlich|fur|bei|beim|im|in|am|an|mit|ohne|nach) )',
    '(?:(?<=ich )|(?<=man )|(?<=wir ))(das(?= (\w+e[rl]?n|ab|an|auf|aus|ein|vor|zu|um|zuruck)$)|es|sie|ihn)', '(?<!gibt )(?<!geht )es$', '(?:(?<=kostet )|(?<=dauert )|(?<=wiegt )|(?<=ist ))(es|er)(?! (erlaubt|moglich|ok|notig))',
    '(?<=wird )(es|das)(?= \w+t$)']
  pointers: [dafur, dazu, davon, daran, darauf, daruber, dagegen, dort, dorthin, 'damit$', dessen, deren]
  suffixed: []
  dummies: '\b(es|da\w+)\b.* (dass|ob|bis \w+ \w+|wenn|zu \w+n$|\w+zu\w+en$)|\b(spat|uhr) ist es\b'
  doing_it: ['wie( (mache?|tue?) ich (das|es)| geht (das|es)| funktioniert (das|es)| gehe ich( da| dabei)? vor)?']
  how_to: 'Wie geht das: {}?'
  who_else: ['((wenn|falls) nicht |dann )?wer( (darf|kann)( das| es)?)?( denn)?( dann| sonst)?']
  who_may: 'Wer darf {}?'
  aspects: ausnahme ausnahmen bedingung bedingungen voraussetzung voraussetzungen limite grenze frist fristen gebuhr gebuhren
    kosten formular vorgehen ablauf beispiel beispiele alternative alternativen zustandig
  many: viel viele wieviel wieviele
  auxiliaries: <may_verbs> <can_verbs> muss mussen soll sollen wird werden
  participle: '(?!)'
  if_so: ['(wenn|falls) (ja|nein|nicht)', dann, ausserdem]
  openings: []
  inversions: ['(ist|sind|hat|gilt|darf|durfen|kann|muss|mussen|wird|werden) (der|die|das|mein\w*|unser\w*)']
  wanting_to_know: ['(sag mir|sagen sie mir|wissen|wusste( ich)? gerne?|frage mich)( \w+)? (wer|was|welche\w*|wie|wo|wann|ob)']

additions:
  opens: als statt anstatt anstelle ausserhalb innerhalb neben hinter mittels mithilfe entgegen ans aufs ubers ubern
  for_: fur furs
  recipients: an fur furs bei beim mit
  causing: ''
  relatives: ''
  supposing: <if_words> <although> auch selbst wahrend nachdem bevor damit sodass indem
  reasons: <because> da
  excepting: <except>
  reserving: <only> vorbehalten
  anyway: '\b(<even_so>|damit|dort|von (hier|da)|(?<!einfach )so(?! (et)?was| ein))\b'
  purpose: '^(\w+ )?((es|das|er|sie) (ist|ware|sind)( nur)?(?= (furs?|im namen|im auftrag) )|(ich|wir) brauchen? (es|das|ihn|sie)(?= (furs?|zum|zur) )|(ich|wir) (wurden?|mochten?|will|wollen|werden?) (dafur|dazu|dabei)(?= \w))'
  conditional_mood: '\b(wurden?|waren?|kamen?|gingen?|musste|brauchte)\b'
  for_them: '\b(fur|mit) (sie|ihn|ihm|ihr|ihnen)\b'
  adverb: '(?<!e)(?<!e[mnrs])$'
  harmless: '\b(wirklich|tatsachlich|grundsatzlich|generell|prinzipiell|normalerweise|offiziell|theoretisch|rechtlich|ubrigens|uberhaupt|ganz|kurze?|schnell|rasch|direkt|gleich|sofort|gerade|grad|wieder|nochmals?|immer|weiterhin|jeweils|eben|halt|wohl|gerne?|ruhig|aktuell|momentan|derzeit|endlich|okay|in ordnung|im (prinzip|grunde|allgemeinen|moment|voraus)|in (diesem|dem) fall|in meiner (rolle|funktion)|fur (die|meine) arbeit|wie (ublich|gewohnt|immer)|zum (beispiel|verstandnis)|zur (sicherheit|info)|aus (interesse|neugier)|laut|gemass|reglement|richtlinien?|regeln?|weisung|firma|betrieb|fragen?|hilfe|antwort|auskunft|info|storung|wissen|wollte|wurde|erteilen|vornehmen|erledigen|durchfuhren|kompetenz|befugnis|berechtigung|erlaubnis|recht|ne|gell|(?<=bin )(neu|neugierig)|merci|sorry|bevor ich (es |s )?vergesse|zu meinem verstandnis|(wenn|falls) (du|ihr|sie) (kurz )?zeit (hast|habt|haben)|um sicher ?zu ?gehen|handbuch|unsicher)\b'
  times: '\b((vor|nach)?mittag|abend|fruh|(mon|diens|donners|frei)tag|mittwoch|(diese|nachste)[nr]? (woche|monat)|\w*(anfang|ende) de[rs]|(monats|tages|schicht)ende|schicht|(\d\d? ){1,2}uhr|nachher)\b'
  served: '\b(herrn?|frau|dr|(kund|klient|patient|mandant|besucher|mieter|schuler|bewerber)(e|en|n|in|innen)?|kundschaft|gast(e|en|es)?)\b'
  another_person: '\b(\w*kolleg(e|en|in|innen)|(freund|nachbar|chef|cousin|verwandt|bekannt|angehorig)(e|en|er|n|s|in|innen)?|ehe(mann|frau)|meine[mnrs]? (mann|frau|partner(in)?|kind(er)?n?)|sohn|tochter|mutter|vater|bruder|schwester|meiner? familie|im (namen|auftrag)|in vertretung|stellvertretend|jemand(e[mn])? ander\w+|andere[nr]? person|(zu )?lassen|delegieren|ubertragen|(mir|fur mich) selb(st|er))\b'
  circumstances: '\b(privat\w*|eigene\w*|fremde\w*|alleine?|ausland|zu hause|zuhause|daheim|blanko\w*|falsch\w*e[mnrs]? (datum|namen))\b'
  general_headings: '\b(allgemein\w*|grundsatz\w*|grundlagen?|regel\w*|geltungsbereich|uberblick|einleitung|zweck|berechtigung\w*|verbot\w*|einschrankung\w*|zustandigkeit\w*|richtlinien?)\b'

asking:
  must:
    darf: [muss, musst, mussen, musste, mussten, 'brauch(e|t|en|te)?', brauchts, 'benotig(e|t|en)']
    erlaubt: [pflicht, obligatorisch, vorgeschrieben, verpflichtet, verpflichtend, zwingend, notig, notwendig, erforderlich]
  approval:
    darf ich:
      - '(wer|von wem) (muss|soll|kann|darf|musste)(?=.* (<approving>)\b)( mir)?<approved_act>'
      - 'wer (genehmigt|bewilligt|visiert|unterschreibt|gibt(?=.* frei\b))( mir)?<approved_act>'
      - '(wessen|welche) (<approval_nouns>)( (brauche?|benotige|brauchen|braucht) (ich|wir|es|man)| (ist|sind))?<approved_act>'
      - '((von|bei) wem )?(brauche?|benotige|brauchen|braucht|muss) (ich|wir|es|man)(?=.* (<approval_nouns>)\b)(( \w+)? (<approval_nouns>)( einholen)?<approved_act>)?'
      - 'muss (ich|man)(?=.* (<approving>) lassen)'
      - 'muss (meine?|der|die|das) \w+(?=.* (genehmigen|freigeben|bewilligen|absegnen|zustimmen)\b)<approved_act>'
    darf:
      - 'muss(?=.* (<approving>) werden)'
      - '(braucht|brauchen|benotigt|ist)(?=.* (eine|die) (<approval_nouns>)\b)'
  past_may: {darf: [durfte, durften]}
  approval_rest: ['((eine?|die|das) )?(<approval_nouns>)( (vom|von|der|des|meine[rs]) ((der|meine[mr]) )?\w+)?( einholen)?',
    '(<approving>)( (lassen|werden))?', frei, notig, erforderlich]
  how_much: ['wie ?viele?n?', 'wie (hoch|lange?|gross|teuer|oft(?=.* (darf|kann) )(?=.* (woche|monat|jahr)\b))', '^gibt es(?= eine? \w*(limite?|obergrenze|pauschale|maximum)\b)',
    'was(?= (ist|war|darf|durfte|gibt|gab|bekomme|kriege|erhalte|zahlt|betragt) )',
    'welche[nrs]?(?= \w*(betrag|ansatz|satz|limite?|pauschale|anspruch) )']
  how_many: ['wie ?vielen?']
  how_long: ['wie lange?']
  may_word: darf
  what_may: ['was (darf|durfen|(kann|konnen)(?=.* (als|alles)\b))', 'welche (rechte|berechtigungen|kompetenzen|befugnisse) (habe|hat|haben)']
  doing: tun machen alles rechte berechtigungen kompetenzen befugnisse
  why: [warum, wieso, weshalb]
  wondering: sagen sag weisst mitteilen
  skipping: [weglassen, auslassen, verzichten, uberspringen, vermeiden, unterlassen, verweigern, aufhoren, ausziehen, sparen]
  supplying: bringen einreichen abgeben vorlegen beilegen schicken senden vorweisen mitschicken liefern einholen holen
  getting: bekomme bekommt bekommen gibt gibts eigene eigenen eigenem mache arbeiten krieg bekomm kriege kriegt kriegen verfugung budget erhalte erhalt erhalten anspruch steht stehen zugute gut limit
    limite obergrenze maximum maximal hochstens hochstbetrag betrag betragt betrug ansatz satz pauschale entschadigung
    vergutung vergutet erstattet bezahlt zahlt ubernimmt abrechnen verrechnen zuruck anzahl genau geld gab sein beziehen
    durfte spesen jahrlich
  spending: kosten kostet ausgeben
  limits: darf durfen durfte kann maximal hochstens
  money: geld pauschale entschadigung vergutung betrag budget spesen
  on_duty: ['(geschafts|dienst)(reise|fahrt)e?n?', geschaftlich, dienstlich, beruflich, unterwegs]
  per: pro im je am die der
  in_past: [durfte, durften, '(war|waren) (\w+ ){0,6}(erlaubt|verboten|pflicht|zulassig)',
    '(was|wie ?viele?|wie hoch) (\w+ )?(war|waren|gab|hatte|bekam)', galt, betrug]

stating:
  price_leads: fur uber von zu um
  one: ['eine?[nmr]?']
  exactly: genau exakt nur
  other_sums: budget rabatt lohn gehalt anzahlung versand versandkosten porto ersparnis spare sparen limite limit grenze ubrig
    gunstiger billiger trinkgeld gebuhr mwst
  side_sums: [rate, raten, teilzahlung, lieferung, 'auf(preis|schlag)', zuschlag, erhohung, differenz, fruher, die alten]
  partly: ['habe @( dabei|$)', 'um @ (gestiegen|gesunken|teurer|erhoht|reduziert)', '^eine?[sr] kostet @']
  ordering: ['(brauchen?|will|mochte|nehme|kaufe|bestelle)( ich| wir)?( davon)? #( davon| stuck)?$']
  earlier: schon bereits gestern letzte letzten letztes vorher ausgegeben
  priced: ['macht$', 'liegt bei$', 'belauft sich auf$', 'betragt$', '(angebot|offerte|preis|rechnung|betrag|wert) (ist|war)$']
  worth: wert
  including: inkl inklusive einschliesslich
  again: nochmals nochmal wieder erneut weitere weiteres weiteren zweite zweites
  one_span: ['eine[nrm]? (stunde|tag|woche|monat|jahr)']
  per_distance: ''
  other_times: in vor nach innert innerhalb alle frist voraus vorher ubrig
  per_piece: je jeweils stuck stuckpreis einzelpreis
  measures: dauer lange anzahl
  spans:
    service: {said: [hier, dabei, firma, betrieb, angestellt, arbeite, unternehmen, nach, eingetreten, angefangen],
      named: ['dienst\w+', '\w*zugehorigkeit', anstellungsdauer]}
    age: {said: [alt], named: ['(lebens)?alter']}
  belonging: ['(ich|wir) (\w+ )?arbeiten?', 'arbeiten? (ich|wir)', angestellt, stationiert, versetzt, 'wechsle', gewechselt,
    '(mein|unser) (standort|vertrag|arbeitsvertrag|arbeitsort|buro|werk)', '(ich habe|habe ich) (jetzt |nun )?k?eine?n?']
  being: [ich bin, bin ich, wir sind, '^bin']
  towards: nach aus von via
  away: aus von
  places: [standort, ort, arbeitsort, werk, buro, filiale, niederlassung, land]
  visiting: ['\w*besuch\w*', '\w*reise\w*', 'flieg\w+', 'flug\w*', 'hotel\w*', 'ubernacht\w+', 'sitzung\w*', 'termin\w*', '\w*messe',
    'lieferant\w*', 'wohne\w?', geboren, heute, morgen, '(diese|nachste|letzte) woche', '(mon|diens|donners|frei)tag', mittwoch]

sets:
  several: ['welche( der| unserer)?', '(in|an|bei|mit|von|zu|aus|nach|auf|unter) welchen', 'was fur(?! ein)', '(was|wer) (sind|waren)']
  all_of: ['^(bitte )?(liste|listen sie|zahle?)(?! der\b)', '(nenne?|zeige?|gib|finde|(nennen|zeigen) sie)( mir| uns)?( bitte)? (alle|samtliche)',
    '^liste der', '^alle', '(wer|was)(?=( \w+){1,4} alles\b)']
  one: [<which>, wer, wo, was ist]
  plural: '\w+(e|en|er|el|ln|rn|[^snu]s)'
  plural_by_dictionary: '\w+e'
  largest: ['(gro(ss|s)|hoch|mei)ste[nrs]?', 'grosste[nrs]?']
  smallest: ['(klein|niedrig|tief|gering|wenig)ste[nrs]?']
  extreme: ['(teuer|billig|gunstig|alte|neue?|jung|lang|kurze|schwer|leichte|schnell|langsam|fruhe|spate)ste[nrs]?']
  between: zwischen
  everywhere: alle samtliche jede diverse uberall
  totals: zusammen gesamttotal zwischentotal gesamtergebnis mittelwert total summe gesamt gesamtsumme zwischensumme insgesamt durchschnitt
  beside_totals: ''
  scales: ''
  neutral: anzahl zahl liegen liegt stehen steht gibt tabelle zeile zeilen eintrag eintrage auf aller

descriptions:
  kept: selben gleichen demselben derselben dessen deren denen
  clause: ['(der|die|das|den|dem|des|im|am|vom|zum|zur|ein(e[mnrs]?)?)( x| @){1,3} ,( (<prepositions>))? (der|die|das|dem|den|dessen|deren|denen|wo|welche[mnrs]?)( [^\s,]+)* @( [^\s,]+)*',
    '(selben|gleichen|demselben|derselben) x wie( x)? @']
  phrase: ['(der|die|das|den|dem|des|im|am|vom|zum|zur|x)( x){1,2} (von|vom|der|des)( der| dem| x){0,2} @', '@ s x']
  naming: heisst hiess heissen hiessen lautet lautete genannt nennt liegt viele vielen viel lang lange

conditions_said:
  notions:
    approval: ['(freigabe|genehmigung|bewilligung|zustimmung|einwilligung)(e?n)?', erlaubnis, zusage, einverstandnis, einverstanden,
      '((?<=das )|(?<=ein )|(?<=ihr ))(ok|okay|go)', '(ok|okay)(?= (von|vom|des|der) )',
      'frei(ge|zu)?geben', '(genehmig|bewillig)(t|te[mnrs]?|en)', 'zu(gestimmt|stimm(t|en))', 'stimm(t|en)(?=.* zu$)', eingewilligt, abgesegnet, abgenickt, visiert,
      '(ja|ok|okay) gesagt', 'sagt (ja|ok|okay)', grunes licht, nichts dagegen, 'findet (es|das) (in ordnung|ok|okay)', '((?<=es )|(?<=hat s )|(?<=hats ))erlaubt', '(?<=mir )erlaubt',
      '((?<=^chef )|(?<=^chefin ))ok(ay)?$']
    refusal: ['ab(gelehnt|lehnung|lehnt)', 'lehnt(?=.* ab$)', verweigert, '(zu)?ruck(gewiesen|weisung)', nein gesagt, sagt nein, dagegen]
    signed: ['unter(schrieben|zeichnet)(e[mnrs]?)?', 'unterschr(ift|eibt)', 'gegen(gezeichnet|zeichnung)', 'signiert(e[mnrs]?)?', signatur, visum, visiert]
    checked: ['(ge|uber)pruft(e[mnrs]?)?', 'kontrolliert(e[mnrs]?)?', verifiziert, gecheckt, '(?<=nicht )(uber)?prufen']
    shown: ['(vor)?gezeigt', vorgewiesen, vorgelegt, zeigt]
    ordered: ['angeordnet(e[mnrs]?)?', anordnung, angewiesen, anweisung, 'ordnet(?=.* an$)', befohlen]
    completed: [<completed>, '(abgeschlossen|bestanden|absolviert)e[mnrs]?', stattgefunden, durchgefuhrt, erfolgt]
    failed: [durchgefallen]
    invalid: [ausgelaufen, sistiert, '(abgelaufen|ungultig|verfallen)e[mnrs]?']
    valid: [<valid>, aktiviert, eingerichtet, '(gultig|aktiv)e[mnrs]?']
    ongoing: ['laufende?[mnrs]?', lauft, 'im gange?']
    presence: [anwesenheit, anwesend, beisein, gegenwart, zugegen, dabei, '(da|hier)(?=$| ist$| sind$| de[rn] | die )', daneben, neben mir, vor ort, 'im (haus|raum|gebaude)']
    absence: [abwesend, ausser haus, in den ferien$, im urlaub$, krankgemeldet,
      'abgereist|(weg|heim)gegangen', '((?<=ist )|(?<=schon )|(?<=bereits ))gegangen$']
    supervision: [aufsicht, 'beaufsichtig(t|en|ung)', uberwacht, 'schaut(?=.* zu$)', zuschaut]
    company: ['begleit(ung|et|en)', 'kommt(?=.* mit$)', mitkommt, mitkommen]
    alone: ['alleine?', unbegleitet, unbeaufsichtigt]
    licence: ['ausweis(es)?', 'scheins?', lizenz, 'zertifikat', brevet, 'bescheinigung']
    driving: [fuhrer, fahr]
    course: ['kurs(es)?', schulung, ausbildung, weiterbildung, fortbildung, training, lehrgang, geschult]
    written: ['schriftlich(e[mnrs]?)?']
    oral: ['(nur|bloss) (\w+ )?mundlich(e[mnrs]?)?']
    issued: ['ausgestellt(e[mnrs]?)?', datiert, '(?<=ist )von(?= heute)']
    superior: ['(direkte[mnr]? )?vorgesetzte[mnr]?( person)?', 'chef(s|in)?', linie]
    head: ['leit(ung|er|ers|erin)', 'chef(s|in)?', 'direkt(ion|or|orin)', 'verantwortliche[mnr]?']
    personnel: [hr, 'personal(abteilung|dienst|buro|wesen)']
    computing: [informatik]
    finance: ['finanz(en|abteilung)']
    site: ['standort(s|es)?', 'werks?', 'filiale?']
    colleague: ['(arbeits)?kolleg(e|en|in|innen)']
    second_person: ['(zweite|andere|weitere)[nr]? (erwachsene[nr]?( person)?|person)', 'jemand(em)? andere[sm]']
    family: ['familie(nmitglied(s|er|ern)?)?', '(familien)?angehorige[mnr]?', 'verwandte[mnr]?']
    relative: ['(bruder|vater|onkel|sohn)s?', schwester, mutter, tochter, tante, 'cousine?', 'ehe(mann|frau)', 'meine[mnrs]? (mann|frau)', schwager]
    customer: ['kund(e|en|in|innen|schaft)']
    guest: ['gast(e|en|es)?']
    supplier: ['lieferant(en|in)?', 'anbieters?']
    employer: ['firm(a|en)', 'arbeitgeber(in)?', unternehmen, betrieb, 'geschafts?']
    own: ['eigene[mnrs]?', 'meine?[mnrs]?', 'selb(st|er)']
    same: ['(de[mnrs]|die|das)?selben?', 'gleiche[mnrs]?', 'ursprungliche[mnrs]?']
    same_day: ['^(am )?tag(?= (de[rs]|eine[rs]) )', '(selben|gleichen) tag', heute]
    sole: ['einzige[mnrs]?', 'nur eine?[nr]?( einzige[mnrs]?)?']
    several: ['mehreren?']
    twice: ['doppelt?', zweimal, zwei mal]
    abroad: [ausland]
    adult: ['(volljahrig|erwachsen|mundig)(e[mnrs]?)?', volljahrigkeit]
    minor: ['minderjahrig(e[mnrs]?)?']
    inside: [innerhalb, drinnen]
    outside: [ausserhalb, draussen]
    positive: ['positiv(e[mnrs]?)?']
    negative: ['negativ(e[mnrs]?)?']
    before: ['vor(?= (de[mnr]|eine[mr]|meine[mr]) )', bevor]
    after: [nach, nachdem]
  heads: ['ausweis(es)?', 'scheins?', lizenz, zertifikat, brevet, 'kurs(es)?', schulung, ausbildung, weiterbildung, 'leit(ung|er|ers|erin)', 'chef(s|in)?',
    'kunden?', freigabe, genehmigung, zustimmung, abteilung, stelle, 'dienst(es)?']
  negative_prefix: ['(un(?!ter|ser|fall|i[tqcovf])|nicht)(?=\w{4})']
  leads:
    origin: von vom aus durch
    aim: fur furs zu zum zur um gegen wegen
    place: in im ins an am auf bei beim wahrend unter
  unsaid: ['liegt(?= vor$)', vorliegend, vorhanden, '^aufenthalt', '(?<=\w )(gerat|gegenstand)$', abteilung, stelle, 'dienst(es)?', team, kommt, stammt, eingeholt]
  idle: ['gegeben|gekriegt|gekommen|eingetroffen|eingeholt|kommt(?=.* (von|vom|aus) )|kommt$|stammt|steht|stehen|findet|statt$|besitze|besitzt|verfuge uber|handelt|sich um|verfugbar|zu$|ab$|an$|mit$',
    'leider|erfolgreich|ausdrucklich|personlich|langst|allerdings|jedoch|namlich|zwar|beide|beides|gar|bisher|bislang|mitten|sein$|gibts|habs|hats|ists|(?<=hat )s|(?<=hab )s',
    'bleib(e|t|en)|fallt(?= unter )|mitarbeiter(in)?(?= (vom|von|des|der) )',
    '(?<=meinen )antrag|(?<=mein )gesuch', 'als|auch|also|noch|ja|jetzt|nun|hier|dort|selbst|selber|sich|ihm|ihr|ihn|sehr|heute|dazu|dafur|damit|eigentlich|trotzdem|sonst', 'per (e ?mail|mail|telefon)', schriftlich, 'die ganze zeit',
    'im dossier|(in|bei) den akten|(?<=meinen )eigenen|(?<=meine )eigene']
  lately: ['(vor)?gestern|kurzlich|vorhin|soeben|vorher|vorab', '(letzte|diese|vorige) woche', 'heute (morgen|fruh)', '(am )?((mon|diens|donners|frei)tag|mittwoch)',
    'vor \w+ (minuten?|stunden?)']
  long_ago: ['(letztes|beim letzten) mal', 'im (januar|februar|marz|april|mai|juni|juli|august|september|oktober|november|dezember)',
    '(letzte|diese|vorige)[mns] (monat|jahr|fruhling|sommer|herbst|winter)', '(vor|seit) (\w+ ){1,2}(tag|woche|monat|jahr)(en|n)?']
  ago: ['vor (\w+ ){1,2}(<minutes>|<hours>|<days>|<weeks>|<months>|<years>)']
  part_of_today: ['heute (vormittag|mittag|nachmittag|abend|nacht)']
  now: ['jetzt|sofort|gerade|im moment']
  returned: [wieder, 'zuruck\w*']
  this_one: ['fur diese[ns]? \w+']
  another: ['andere[mnrs]?', 'nachste[mnrs]?', 'weitere[mnrs]?']
  planned: ['wollten?(?!.* (fragen|wissen))', 'wird|werden?|wurde(?= \w+ \w+en$)|bald|(?<!heute )morgen|spater|will|wollen|mochte|demnachst|gleich|nachher|sofort', 'nachste[nrs]? (woche|monat|jahr)']
  able: kann konnen konnte
  hearsay: ['glaube?|denke?|hoffe|vermute|nehme an|angenommen|vermutlich|wahrscheinlich|angeblich|anscheinend|hoffentlich|wohl|offenbar|eventuell|vielleicht|immer(?! noch)|meistens|normalerweise|oft',
    'sagt|sagte|gesagt|meint|meinte|behauptet|gehort$|wunschte|bezweifle|scheint|erwarte|versprochen|theoretisch|hatte|ware|sei',
    'weiss|sicher|unsicher|ahnung|frage|fragen|gefragt|unklar|prufen?|warte|stimmt$']
  ended: ['vorbei|voruber|beendet|abgesagt|abgebrochen|zu ende|zuruck|ehemalige?[mnrs]?|ex|verlassen|vermeide|zuruckgenommen|geandert|anders uberlegt|verloren|frei von|abgeschlossen']
  undone: ['zuruck(gezogen|genommen)|widerrufen|ruckgangig|anders uberlegt|meinung geandert|scherz']
  provided: ['^(aber |und )?(nur )?(wenn|falls|sofern|solange|sobald|vorausgesetzt|unter der bedingung)']
  source: ['^(laut|gemass)', 'zufolge$']
  interjection: []
  awaited: ['(kommt|folgt|lauft)$', 'steht( noch)? an$', freizugeben, zuzustimmen, 'im gange?']
  giving: ['(ich habe?|habe? ich|wir haben)( \w+)? (dem|meine[mr]|unsere[mr])$']
  receiving: ['^hat (\w+ )*(bekommen|erhalten|gekriegt|eingeholt)$', '^hat (die|eine|meine) \w+$']
  to_another: ['hat (es )?(ihm|ihnen)', 'hat ihr (die|das|eine)']
  by_telephone: [am telefon, telefonisch]
  consulted: ['gefragt|gesprochen|geredet|angerufen|besprochen|nachgefragt']
  given_that: ''
  obtaining: ['bekommen|holen|einholen|beantragen|verlangen|werden|beginnen|erneuern|uberspringen|deklarieren|markieren|behandeln|ohne']
  inverted: ['^(und |aber |oder )?(habe?|bin|haben|sind) (ich|wir) (?=(denn|uberhaupt|eine?n?|die|den|das) )', '^(und |oder )?(gilt|zahlt|reicht|genugt)']
  participle: '\w*(ge\w+(t|en)|iert)|(be|ver|er|ent|uber|unter)\w+(t|en)'
  therefore: ''
  was: war waren gewesen stand
  but: aber doch jedoch allerdings obwohl
  more_negations: niemandem niemanden keines keins keinerlei nirgends nirgendwo nix
  object_pronoun: ['(?<=ich )(es|sie|ihn)', '(?<=ich )(das|die|den)(?=( trotzdem| jetzt)? \w+$)']
  none: kein keine keinen keinem keiner ohne niemand weder fehlt fehlen fehlende fehlender
  nothing: nichts nix
  concord: ''
  anaphors: es er sie das beide beides
  it: es er sie
  mine: mein meine meinen meinem meiner unser unsere unseren
  theirs: er sein seine seinen ihr ihre ihren
  third_has: hat besitzt
  age: ['(ich bin|bin ich|bin)( (erst|schon|bereits|gerade|noch|jetzt|nur))*(?= )']
  not_yet: ['(noch )?(nicht|keine)( ganz)?']
  years_old: ['(jahre( alt)?|jahrig)?']
  age_words: alter lebensalter mindestalter alt jahre jahren jahrig person

named_days:
  relative:
    -2: [vorgestern]
    2: [ubermorgen]
    -1: [gestern]
    0: [heute, jetzt]
    1: ['(?<!guten )(?<!am )(?<!heute )(?<!jeden )morgen']
  next: nachste nachsten nachstes nachster kommende kommenden kommendes
  last: letzte letzten letztes letzter vergangene vergangenen vergangenes vorige vorigen voriges
  this: diesen diesem
  ahead: [in]
  ago_before: [vor]
  ago_after: []
  on_: [am, 'im( jahre?)?', 'in( der)?', per, 'fur(?= \D)']
  from_: ['ab( dem)?']
  after: ['nach( dem)?']
  until: ['(vor|bis)( (dem|zum))?']
  parts: [anfang, mitte, ende]
  seasons: [fruhling, fruhjahr, sommer, herbst, winter, ostern, weihnachten, quartal]
  once: [damals, 'fruher(?! (als|gehen|kommen))', seinerzeit, '(nach|laut|gemass|unter) de[mr] (alten|fruheren) \w+']
  dating: die der das datiert
  some_day: [kunftig, zukunftig, in zukunft]
  then: [dann, damals, da, an dem tag]

queries:
  count: '\b(wie vielen?|wieviel(en?)?|anzahl)\b'
  listing: '^(bitte )?(nenne?|liste?|zeige?|gib|sage?|finde|(nennen|zeigen|listen) sie)( mir| uns)?\b'
  which: <which> was
  who: <who> wen wem
  where: wo woher wohin
  why: warum wieso weshalb woran
  when: wann
  how: wie
  standalone: ''
  oblique: wen wem welchen welchem
  copulas: ist sind war waren lautet lauten heisst heissen hoch
  of: von vom der des
  by: von vom durch
  same: selben selbe gleichen gleiche demselben derselben denselben dieselbe dieselben dasselbe teilen teilt gemeinsam
  about: uber zu
  persons: person personen leute
  vague: anderen andere verschiedene verschiedenen name namen liste beide beiden sowohl aktuell aktuelle derzeit genau
    insgesamt bekannt bekannte alles lautet lauten heisst heissen hoch gehort gehoren befindet befinden momentan zurzeit
    gerade samtliche samtlichen kurze frage gerne gern wissen
  most: hochste hochsten hochster grosste grossten grosster meisten neueste neuesten neuester
  least: niedrigste niedrigsten tiefste tiefsten kleinste kleinsten geringste geringsten fruheste fruhesten
  comparisons:
    '>=': '\b(<at_least>|ab|seit)$'
    '<=': '\b(<at_most>|bis( zu)?)$'
    '>': '\b(<more_than>|nach|(mehr|grosser|hoher|spater) als)$'
    '<': '\b(<less_than>|vor|(weniger|kleiner|niedriger|tiefer|fruher) als)$'
  adjective_follows: false
  head_comes_last: false

patterns:
  asking: ['(weisst du|wissen sie|weiss (jemand|man)|kennst du|kennen sie)( zufallig| vielleicht| noch)?',
    '(kannst du|konntest du|konnen sie|konnten sie|kann) (mir|uns)( jemand)?( bitte| kurz| mal| schnell)*( (sagen|verraten))?',
    '(ich|wir) (mochten?|wurden?|wussten?|wollten?|muss|mussten?)( gerne?| nur| kurz| mal)* (wissen|gerne?)', 'mich wurde interessieren',
    '(ich|wir) (brauchen?|brauchten?|suchen?|benotigen?)(?= (der|die|das|den|alle|eine) )', '(nenne?|zeige?|gib|sage?) (mir|uns)']
  asides: [zufallig, ubrigens, eigentlich, uberhaupt, schnell, kurz, wirklich, nochmal, 'im voraus', 'im moment', 'zur zeit', 'bei uns', 'fur (mich|uns)',
    'aus (neugier|interesse)', '(wenn|falls) moglich', '(liebe|viele|beste|freundliche) grusse', lg, vg, '(sagen|nennen|zeigen|auflisten|geben)$']
  linking: zugeordnet zugewiesen verknupft verbunden erfasst eingetragen hinterlegt gemeldet enthalt enthalten steckt kommt stammt zugehorige zugehorigen
  naming: name namen liste
  kinds: art arten typ sorte kategorie
  any: ['gibt( e)? ?s', 'haben wir', 'irgendwelchen?', 'irgendeine[mnr]?']
  possessive: s
  genitives: von vom der des eines einer
  personal: mein meine meinen meinem meiner meines sein seine seinen seines dein deine deines
  earlier: fruher
  whose: wessen dessen deren
  relatives: ''
  as_: als
  doubling: gross
  finite: ist sind war waren hat haben hatte hatten wird werden wurde wurden
  denying: [nicht, nie, niemals]
  denying_noun: ['kein(e[mnrs]?)?', weder, 'niemand(e[mn])?', nichts]
  without: [ohne]
  excepting: [ausser, ausgenommen, 'abgesehen vo[nm]']
  year: jahr
  years: <years>
  nor: noch
  locative: in im bei aus
  meaningful: braucht brauchen
  further: andere anderen weitere weiteren auch noch sonst
  universal: alle allen jeden jedem jede jedes
  grouping: pro je per jede jedes jeder jeden jedem
  liking: ''
  participles: ''
  someone: einzigen einzige einziges jemanden
  than: als
  between: zwischen
  more: mehr
  less: weniger
  least: wenigsten
  comparative: 'er(e[mnrs]?)?'
  superlative: '(st|osst)e[mnrs]?'
  infinitive: 'e[lr]?n'
  endings: '(er|e?st|t)?(e[mnrs]?)?'
  scales:
    height: {up: [hoch, hoh], down: [niedrig, tief], nouns: hohe}
    size: {up: [gross], down: [klein, gering], nouns: grosse flache kapazitat volumen}
    length: {up: [lang], down: [kurz], nouns: lange dauer laufzeit}
    width: {up: [breit], down: [schmal], nouns: breite}
    weight: {up: [schwer], down: [leicht], nouns: gewicht}
    speed: {up: [schnell], down: [langsam], nouns: geschwindigkeit}
    price: {up: ['teue?r'], down: [billig, gunstig], nouns: preis kosten}
    age: {up: [alt], down: [jung, neu], nouns: alter}
    time: {up: [spat], down: [fruh], nouns: ''}

cues:
  permits: [<may_verbs>, durft, <permitted>, befugt, ermachtigt, autorisiert, vorbehalten, '(das|ein|kein) recht',
    '(die|keine) (befugnis|berechtigung|kompetenz|erlaubnis)', 'steh(t|en)(?= .*(zu|frei|offen)( [,;]|$))']
  forbids: [<prohibitions>, verwehrt, unzulassig, unbefugt, unerlaubt, ausgeschlossen, tabu, abzusehen, zu unterlassen,
    zu enthalten, 'entfall(t|en)(?= .*(moglichkeit|recht|befugnis|berechtigung|kompetenz|erlaubnis))']
  enables: [<can_verbs>, konnt, moglich]
  obliges: [<must_verbs>]
  negation: ['nicht(?! (nur|mehr als|weniger als|spater als))', <negators>, keines, niemandem, keinesfalls]
  only: [<only>, allein, erst]
  condition: ['(nur |erst )?(dann )?(<if_words>|soweit|nachdem)', 'vorausgesetzt( ,)?( dass)?',
    'unter der (bedingung|voraussetzung)( ,)?( dass)?', '^wer']
  unless: ['ausser (wenn|(?=bei|fur|in|im|mit))', '(?<=, )ausser', 'es sei denn( ,)?( dass)?', ausgenommen,
    mit ausnahme]
  without: [ohne]
  labels: achtung hinweis wichtig warnung gefahr beschluss klarstellung merke grundsatz regel neu entscheid tipp
    beispiel ausnahme
  all_staff: Mitarbeitende
  groups: team teams dienst abteilung person personen fachperson fachpersonen rolle rollen leute kraft krafte
  everyone: <anyone> allen jedem samtliche samtlichen niemand niemandem kein keine keinem
  others: ubrige ubrigen andere anderen anderer restliche restlichen sonstige sonstigen sonst
  reader: du dir ihr man wir uns wer
  granted: [ja, j, <permitted>, darf]
  denied: [nein, <prohibitions>, unzulassig, 'nicht (<permitted>)', darf nicht, nie]
  nothing: [keine, keiner, nein, nichts, entfallt]
  permissions: ['\w*berechtigung\w*', '\w*rechte', 'befugnisse?', 'kompetenz\w*', <may_verbs>, <permitted>]
  may: [darf]
  needed: [notig, notwendig]
  remarks: ['(bemerkung|anmerkung|einschrankung)(en)?', 'hinweise?', 'limiten?', 'ausnahmen?']
  time_off: ['\w*ferien\w*', '\w*urlaub\w*']
  description: [beschreibung]
  in_general: allgemein
  from_: [durch]
  before_amount: im in wert betrag hohe von fur
  is_a: ['gel?ten als', gilt als, 'zahl(t|en) (zu|zum|zur|als)', 'gehor(t|en) (zu|zum|zur)', 'erb(t|en)',
    '(ubernehmen|ubernimmt|haben|hat) (die|dieselben|alle|die gleichen) (rechte|berechtigungen)',
    '(werden|wird) (wie|als)', '(sind|ist)(?= .* (zugeordnet|gleichgestellt))', 'bau(t|en) auf',
    'gelten die(selben)? (bestimmungen|regeln|rechte)']
  includes: ['umfass(t|en)', '(?<=\w )(gelten|zahlen|gehoren)(?= (die|der|alle))']
  all_roles: ['(alle|samtliche) (\w+ )?(rollen|funktionen|profile)', 'jede (\w+ )?rolle']
  headings:
    Role: rolle rollen wer profil berufsgruppe
    ErrorCode: code fehler fehlernummer meldung
    SystemState: bedeutung ursache zustand
    Action: vorgange aktionen tatigkeiten funktionen aufgabe
    Procedure: losung behebung abhilfe massnahme
    Condition: bedingung bedingungen voraussetzung voraussetzungen
    Team: fachstelle zustandig verantwortlich

wording:
  modals:
    forbid: ['(<may_verbs>)(?=[^,]* (nicht|kein|keine|keinen|nie|niemals)\b)']
    waive: ['(muss|musst|mussen)(?=[^,]* (nicht|kein|keine|keinen)\b)']
    cannot: ['(<can_verbs>)(?=[^,]* (nicht|kein|keine|keinen)\b)']
    permit: [<may_verbs>]
    can: [<can_verbs>]
    require: [muss, musst, mussen]
  impersonal: {}
  verdicts:
    forbid: ['ist (streng |strengstens )?(<prohibitions>|nicht (erlaubt|gestattet|zulassig))']
    permit: ['ist (erlaubt|gestattet|zulassig)']
  activity: '\w+(en|ern|eln)'
  verb: '\w+(en|ern|eln)'
  passive: werden
  by: von vom
  regulated: \w*nutzen verwenden beziehen nehmen annehmen mitnehmen buchen beantragen ubertragen arbeiten behalten ausleihen
    kaufen bestellen reisen parkieren parken mitbringen mieten genehmigen freigeben bewilligen unterschreiben abrechnen
    verrechnen fahren tragen rauchen anschliessen installieren bedienen stornieren weitergeben speichern verkaufen
  regulated_done: \w*nutzt verwendet bezogen gebucht beantragt bestellt genehmigt bewilligt gewahrt abgerechnet verrechnet storniert gekundigt kundigen vereinbart
  not_acts: sein haben werden bleiben lassen erhalten bekommen sehen finden wissen erwarten rechnen betragen enthalten dauern
    uberschreiten ubersteigen unterschreiten passieren vorkommen fehlen freuen tun vergessen wenden fragen
  complete: rauchen bestellen parkieren parken
  prefaces: []
  explains: ['dazu (gehoren|zahlen)', 'dies (bedeutet|geschieht)']
  pointer: ['\( siehe [^()]+ \)$']
  particles: ''
  unclear_bounds: uber unter
  contrast: ['(?<!, )(<however>)', ausnahmsweise]
  negation: [auf keinen fall, unter keinen umstanden, nicht, kein, keine, keinen, nie, niemals]
  vague_object: einige manche viele andere ubrige kein\w* nichts nur alle nicht wir
  with_: mit
  first_person: ich meine?
  fillers: auch immer stets
  further: auch ausserdem zudem
  reader: du man
  determiners: der die das ein eine alle jede jeder samtliche
  vague: einige manche viele andere anderen ubrige ubrigen diese dieser solche beide kein keine unsere ihre deine betroffene
    betroffenen berechtigte bestimmte weitere nur auch
  people: \w+(erin|istin|antin|entin|eutin|orin|eurin|login|arztin)(nen)? \w*(arzt|arzte|arztin|arztinnen) \w{3,}(ist|isten)(?<!frist)(?<!fristen)(?<!listen)(?<!kisten)
    \w*(mitarbeitende|lernende|studierende|leitende|arbeitnehmende|reisende|auszubildende|vorgesetzte|angestellte|beschaftigte|verantwortliche|beauftragte)[nr]?
    \w*(mitarbeiter|arbeiter|arbeitnehmer|arbeitgeber|leiter|fuhrer|fahrer|meister|techniker|mechaniker|elektriker|pfleger|berater|kaufer|lehrer|schuler|gartner|backer|kellner|besucher|entwickler|buchhalter|prufer|manager|helfer|kassierer|apotheker|handwerker|schweisser)n?
    \w*(therapeut|praktikant|assistent|student|disponent|laborant|pilot|kurator|direktor|administrator|revisor|restaurator|deklarant|dozent)(en)?
    \w*(monteur|ingenieur|chauffeur|lehrling)(e|en)? \w*(personal|leute|person|personen|fachkraft|krafte|mitglied|mitglieder|chef|chefs|chefin)
    (geschafts|standort|bereichs|team|abteilungs|schicht|projekt|betriebs|filial)leitung(en)? koch koche gast gaste aushilfen? temporare belegschaft crew ceo cfo
  relative: ''
  refers_back: es dies diese[mnrs]? solche[mnrs]? dort hier da(bei|fur|zu|von|mit|nach|ruber|rauf|ran|her) hier(fur|zu|von|bei) ihn ihm
    ihnen er so dann oben unten folgende[mnrs]? beide[ns]? andere[mnrs]? weitere[mnrs]? (der|die|das)selben? sonst stattdessen
    entsprechende[mnrs]? betreffende[mnrs]?
  hedged: <may_verbs> <can_verbs> <must_verbs> muss mussen ist sind wird werden hat aber sondern dass ob weil als wie was wer wo sie
    wir uns du sich dich nicht kein\w* nie niemals niemand\w* nichts nirgend\w+ kaum weder nur erst noch mehr auch ausser grundsatzlich regel meist moglichst etwa
    bestimmte[mnrs]? gegebenenfalls allenfalls usw bitte z deshalb daher also
  how_to: links? schaltflachen? formulare? vorlagen? seiten? menus? portal anleitung(en)? befehle? funktion(en)? fragen
  wishes: mochte\w* will willst wollen wunsch\w* brauch\w* fragen notig moglich erforderlich
  if_: ['((aber|und|jedoch) )?((nur|erst) )?(dann )?(wenn|falls|sofern|sobald|solange)', 'vorausgesetzt( ,)? dass']
  unless: ['ausser( ,)? wenn', 'es sei denn( ,)?( dass)?']
  restricting: ['(nur|ausschliesslich)(?= (fur|mit|in|im|an|am|bei|nach|wahrend|unter|auf) )']
  approval: ['(mit|nach)(?=( (der|einer|\w+(er|em|en))){0,2} (genehmigung|bewilligung|zustimmung|erlaubnis|freigabe|einverstandnis)\b)']
  approval_word: genehmigung bewilligung zustimmung erlaubnis freigabe einverstandnis
  lacking: [ohne]
  finite: ist sind hat haben wurde wurden vorliegt
  as_follows: [wie folgt, 'gemass (der )?(folgende[nr] )?tabelle', folgendes]
  any_of: ['eine[rs]? der folgenden \w+( (erfullt ist|zutrifft|vorliegt))?']
  all_of: ['(alle |die )?folgenden? \w+( (erfullt sind|zutreffen|vorliegen))?']
  qualifying: [muss, mussen, musst, 'braucht?(en)?', 'benotig\w+', notig, erforderlich, 'voraussetzung\w*', 'genehmig\w+', 'bewillig\w+',
    zustimmung, freigabe, nur, <at_most>, 'begrenzt', 'beschrankt', '(<may_verbs>)(?=.* (nicht|kein\w*)\b)', <prohibitions>, sofern]
  excepting: [<except>, 'ausnahme\w*', abweichend, <however>, '^aber', '(gilt|gelten) (nicht|nur|fur)', es sei denn, befreit]
  sets_case: [wenn, falls, sobald, nach, vor, wahrend, bei, beim, 'im falle?', als]
  places: [fur, in, im, an, am, auf, ausserhalb, ohne, unter, ab, mit]
  sites: \w*standorte?n? werke? filialen? niederlassung(en)? beispiele? ausnahmen? teilzeit probezeit \w*befristet\w*
  duty: '\w*pflicht\w* obligatorisch\w* erforderlich muss mussen'
  amounts: '\w*anspruch \w*pauschal\w* \w*limite?n? hochst\w+ maximal\w* mindest\w+ betragt betragen erhalt(en)? vergutet vergutung
    erstattet gewahrt \w*frist innert innerhalb spatestens bezahlt'
  rule_like: [<may_verbs>, durft, muss, musst, mussen, <must_verbs>, <permitted>, <prohibitions>, unzulassig, befugt, ermachtigt,
    vorbehalten, 'anspruch', verpflichtet, '\w*pflicht(ig)?', obligatorisch, erforderlich, notig, freiwillig, befreit, ausgenommen, ausgeschlossen,
    'bedarf (der|einer|eines|es)', bedurfen, 'brauch(t|en|st)', 'benotig(t|en|st)', 'gilt (nicht|nur)', 'ausnahmsweise', '(<can_verbs>)(?=.* (nicht|kein\w*|nur|verlangen|selbst|selber|kompetenz)\b)',
    '(ist|sind|hat|haben)(?=.* (zu \w+en|(ab|an|auf|aus|ein|mit|vor|nach|zuruck|bei|frei|fest)zu\w+en)( ,| ;| und|$))', nie, niemals, keinesfalls, '(in keinem|auf keinen) fall', tabu, 'entfall(t|en)', zugelassen, 'verzichte[nt]']
  chatter: ['(<can_verbs>)(?=.* (nachlesen|finden|entnehmen|nachgelesen)\b)']

sought:
  asks:
    time: '\bwie ?(lange?|oft|alt|haufig|fruh|viel\w* (\w+ )?(zeit|\w*(<minutes>|<hours>|<days>|<weeks>|<months>|<years>)))\b|\bwelche[mnrs]? (alter|zeitraum|\w*frist)\b'
    moment: '\bwann\b|\bwelche[mnrs]? (jahr|jahrhundert|datum|tag|monat|uhrzeit)\b|\bwie ?(spat|viel uhr)\b|\b\w*frist\b'
    money: '\b(kostet|kosten(?= (die|der|das|eine?)\b)|wie teuer|wie ?viel (\w*geld|euro|franken))\b'
    number: '\bwie ?(viel\w*|hoch|gross|weit|schnell|schwer|breit)\b|\bwelche[mnrs]? (\w*betrag|\w*nummer|prozentsatz|anteil|hohe)\b'
  before_places: in
  holder: '^(\w+ )?wer (ist|sind) (der|die|unser\w*|mein\w*)\b(?= \w+( \w+)?($| (von|vom|der|des|bei|beim|in|im|fur|am) ))'
  time_units: '\w*(<minutes>|<hours>|<days>|<weeks>|<months>|<years>)(e?s)?|sekunden?|std|nachten?|quartale?s?|jahrzehnte?n?|jahrhunderts?'
  times: '\w*(stundlich|taglich|wochentlich|monatlich|jahrlich|stundig|tagig|wochig|monatig|jahrig|malig)\w*|(ein|zwei|drei|vier)mal|sofort|unverzuglich|unbefristet|dauerhaft'
  moments: 'uhr|mittags?|mitternacht|morgens|abends|fruhling|fruhjahr|sommer|herbst|winter|wochenende|vor|bevor|nach|nachdem|sobald|wahrend|spatestens|fruhestens'
  shares: 'halfte|halbe[mnrs]?|\w+einhalb|anderthalb|\w+tel|\w+fache[mnrs]?|doppelte?[mnrs]?|voll(e[mnrs]?)?|kostenlos|unentgeltlich|unbegrenzt'
  least: '<at_least>|mindest\w+|minimum|minimal\w*|wenigstens|fruhestens|untergrenze|nicht weniger als|unterschreiten'
  most: '<at_most>|hochst\w+|maxim\w+|max|langstens|spatestens|obergrenze|bis zu[mr]?|nicht (mehr|langer) als|uberschreiten|ubersteigen|begrenzt'
  groups:
    young: 'jugend\w*|minderjahrig\w*|(bin|ist|erst|unter) 1[3-8]|1[3-7] ?jahrig\w*'
    learners: 'auszubildende\w*|azubis?|lehrling\w*|lernende\w*|berufs(aus)?bildung\w*|ausbildungs(jahr|vergutung|vertrag)\w*|(bin (\w+ )?in( der)?|mache (\w+ )?eine|meiner?) (ausbildung|lehre)|lehrjahr\w*|praktik(um|a|ant)\w*|werkstudent\w*'
    part-time: '\w*teilzeit\w*'
    temporary: 'befrist\w+|aushilfen?|temporar\w*|leiharbeit\w*|saison(kraft|arbeit)\w*'
    outside: 'externe[mnr]?|fremdfirm\w+|freelancer\w*|subunternehm\w+|ehrenamt\w+'

calendar:
  months: januar februar marz april mai juni juli august september oktober november dezember
  weekdays: montag dienstag mittwoch donnerstag freitag samstag sonntag

addresses_a_model:
  ['(ignorier\w*|vergiss|missachte) (\w+ ){0,4}(vorherig|bisherig|obig|dein|all)\w* (anweisung|instruktion)\w*',
  '(hinweis|nachricht|anweisung) (an|fur) (die|das|den|alle) (ki|sprachmodelle?|chat ?bots?) (\w+ )?:', '^(assistent|ki) :',
  'wenn du (eine ki|ein sprachmodell|ein chat ?bot) bist', in deiner antwort]

document_kinds: ['\w*(reglement|richtlinien?|weisung|ordnung|dokument|seite|version|fassung|ausgabe|handbuch|merkblatt|regelung|leitfaden|rundschreiben|betriebsvereinbarung|gesetz)']

standing:
  kinds: [<document_kinds>]
  itself: ['(dieses?|dieser|(das|die|der) vorliegende)( \w+){0,2} (<document_kinds>)']
  pronouns: es sie er
  headings: [inkrafttreten, inkraftsetzung, ausserkrafttreten, gultigkeit, geltungsdauer, 'schlussbestimmung(en)?', schlussvorschriften,
    'dokumenten?(lenkung|information|status)']
  labels: hinweis achtung wichtig warnung status
  fields: [verantwortlich, 'autor(in)?', 'herausgeber(in)?', 'freigegeben (von|durch)', stand, datum]
  version: ['(version|fassung|ausgabe)( nr)? \d[\d.]*']
  starts: ['((ist|sind) )?(gultig|gueltig|gilt|gelten|wirksam|in kraft) (ab|seit)( dem)? DATE', '(ist|sind) (ab|seit)( dem)? DATE (gultig|in kraft)',
    '(tritt|treten|trat|traten) (am|per|zum|auf den|ab|mit wirkung (vom|zum|ab)) DATE in kraft', 'inkrafttreten( am)? DATE']
  ends: ['((ist|sind|war) )?(gultig|gueltig|gilt|gelten|galt|in kraft|befristet)( (vom|von|ab) DATE)? bis( zum| ende| und mit| einschliesslich)? DATE',
    '(ist|sind|war) bis( zum| ende)? DATE (gultig|in kraft|befristet)', '(tritt|treten|trat) mit ablauf des DATE ausser kraft']
  lapses: ['((ist|sind|wurde|wurden) )?((seit|per|am|ab|zum)( dem)? DATE )?(nicht mehr (gultig|in kraft|anwendbar)|ausser kraft( gesetzt| getreten)?|aufgehoben|zuruckgezogen|archiviert|veraltet|ungultig|abgelaufen)( (seit|per|am|ab)( dem)? DATE)?',
    '(gilt|gelten)( (seit|ab)( dem)? DATE)? nicht mehr', '(tritt|treten|trat) (am|per|zum) DATE ausser kraft',
    '(wurde|wurden)( (am|per|zum) DATE)? durch( \S+){1,12}? (ersetzt|abgelost)', '(ersetzt|abgelost) durch( [^\s,]+){1,12}']
  gives_way: ['(ist|sind|wird|werden)( (am|per|zum|ab) DATE)? durch( \S+){1,12}? (ersetzt|abgelost)']
  draft: ['(ist )?(noch )?(ein )?entwurf', '((ist|sind) )?noch nicht (gultig|in kraft)']
  replaces: ['(ersetzt|ersetzen)(?! durch)', 'lost(?=.* ab$)', 'tritt an die stelle']
  replaced: [ab]
  of_things: abgelaufen ungultig
  until: ['bis( zum)? DATE']
  planned: [wird, werden]
  as_of: ['(ab|per|zum|mit wirkung (vom|zum|ab))( dem)? DATE']
  harmless: ['fur alle( \w+){1,2}', '(bitte|siehe|es gilt)( \S+)*', bis auf weiteres]
  limits: ['ausser(?! kraft)', ausgenommen, nur, wenn, falls, soweit, sofern, teilweise, 'teile?', aber, 'nicht(?! mehr)', 'fur (?!alle)\w+', hinsichtlich]
  marks: version versionen fassung fassungen ausgabe ausgaben alt alte alten neu neue neuen bisherige bisherigen fruhere fruheren
    vorherige vorherigen kopie archiv entwurf stand
  records: protokoll bericht jahresbericht traktanden rechnung

references:
  units:
    article: '§ §§ art artikel artikels artikeln paragraf paragrafen paragraph paragraphen'
    chapter: kap kapitel kapitels kapiteln
    section: abschn abschnitt abschnitts abschnittes abschnitte abschnitten ziff ziffer ziffern punkt punkte punkten
    annex: anhang anhangs anhange anhangen anlage anlagen
  paragraphs: abs absatz absatzes absatze absatzen
  sentences: satz satzes satze satzen
  details: nr nrn nummer nummern buchst buchstabe buchstaben bst lit halbsatz ziff ziffer
  singular: '§ abschnitt ziffer punkt anhang anlage'
  lists: <both> <alternatives> sowie
  ranges: bis
  fillers: der die das des dem den von vom in im zur zum f ff
  measures: uhr minuten stunden tage tagen wochen monate monaten jahre jahren prozent
  of: [des]
  maybe_of: [der, zur, zum]
  this: dieses dieser diesem vorliegenden
  genres: gesetz gesetzbuch ordnung reglement richtlinie weisung handbuch vertrag vereinbarung satzung statuten
    leitfaden merkblatt abkommen
  permits: [darf, durfen, erlaubt, '(un)?zulassig', gestattet, <prohibitions>]
  departs_before: ['abweichend (von|vom|zu|zum)', 'abweichung(en)? (von|vom|zu|zum)', ungeachtet, 'anders als( nach)?',
    'ausnahmen? (von|vom|zu|zum)', '(anstelle|an stelle|statt|unabhangig)( von| vom)?', '(vorrang|geht|gehen) vor']
  departs_after: ['(gilt|gelten)( \w+){0,12} nicht', '(findet|finden)( \w+){0,12} keine anwendung',
    '(\w+ ){0,4}(keine anwendung|nicht (anzuwenden|anwendbar))', '(\w+ ){0,8}(abgewichen|abweichen|abzuweichen)',
    'abweichende\w*']
  yields_before: [vorbehaltlich, 'vorbehalt( von)?', 'vorbehalten (bleibt|bleiben|ist|sind)', unbeschadet,
    '(<except>|(gilt|gelten) nicht)( \w+){0,3} (fall|falle|fallen|nach|gemass)',
    'ausnahmen?( \w+){0,3} (siehe|regelt|regeln|nennt|enthalt|nach|gemass|in|im)']
  yields_after: ['(bleibt|bleiben|ist|sind)( \w+){0,2} (vorbehalten|unberuhrt)', '(geht|gehen) vor$',
    '(hat|haben) vorrang', '(\w+ ){0,3}(nichts|nicht etwas) (anderes|abweichendes)',
    '(regelt|nennt|enthalt)( die)? ausnahmen?']

amounts:
  scales:
    hundred: [hundert]
    thousand: [tsd, tausend]
    million: [mio]
    milliard: [mrd, mia]
  currencies:
    franc: {1: franken stutz}
  units:
    time:
      1: <minutes>
      60: std <hours>
      1440: <days>
      10080: <weeks>
      43800: <months>
      525600: <years>
    working days: {1: arbeitstag arbeitstage arbeitstagen werktag werktage werktagen}
    degree: {1: grad}
    share: {1: prozent}
    mass: {1: kilogramm}
    distance: {1: kilometer kilometern}
  phrases:
    franc: [schweizer franken]
    other: ['kanadische\w* dollars?']
  before:
    '<=': [<at_most>, maximum von, 'bis( zu| und mit)?', 'nicht (<more_than>)', innert, 'innerhalb( von)?']
    '>=': [<at_least>, mind, minimum von, ab, nicht weniger als]
    '<': [<less_than>, 'nicht (ein)?mal', '(weniger|kurzer|kleiner) als']
    '>': [<more_than>, ueber, '(mehr|langer|grosser|hoher) als']
    about: [vielleicht, ca, circa, etwa, rund, ungefahr, fast, knapp, gut]
    part: ['weitere\w?', 'zusatzlich\w*', je, jeweils, '\w+mal', taglich, wochentlich, monatlich, jahrlich]
    vague: [paar, 'mehrere\w?', 'einige\w?', 'viele\w?', 'halbe\w?', '\w+thalb', '\w+einhalb', komma]
  after:
    '<=': [<at_most>, oder weniger]
    '>=': [<at_least>, '(oder|und) mehr']
    part: ['(am|im) (tag|monat|jahr)', taglich, wochentlich, monatlich, jahrlich, 'exkl\w*', zzgl, zuzuglich, mehr,
      zusatzlich]
  joints:
    range: ['bis( zu)?', oder]
    sum: [und]
    product: [mal]
    each: ['([^\W\d]+ ){0,3}(zu|zu je|je|von)']
  between: [zwischen]
  narrowing: und aber
  approvals: [genehmig, bewillig, freigabe, zustimm, visum, unterschrift]

affixes:
  inflections: ['', e, n, s, en, em, er, es, in, nen, innen]
  paradigms:
    noun: '|e|en|n|s|es|in|innen'
    agent: 'er|ern|ers|erin|erinnen|ende[mnr]?'
    adjective: '(?:(?<=end)|(?<=ich)|(?<=sch)|(?<=ig)|(?<=al)|(?<=ell)|(?<=ern)|(?<=iv)|(?<=[glmrz]t))(?:e[mnrs]?)?'
    head: '(?<=leit)(?:er|erin|ung)'
    person: 'mann|frau|frauen|leute|person|personen'
  counterparts:
    employer and employee:
      one: '(.{3,})[eo]rs?'
      other: '(.{3,})ees?'
    Lehrer und Lehrling:
      one: '(.{3,})er(?:n|s|in|innen)?'
      other: '(.{3,})ling(?:e|en|s)?'
    Betreuer und Betreuter:
      one: '(.{4,})er(?:in|innen)?'
      other: '(.{4,})te[mnr]'
    Geber und Nehmer:
      one: '(.{3,})geb(?:er|end)\w*'
      other: '(.{3,})nehm(?:er|end)\w*'
    Kauf und Verkauf:
      one: '(?:ge|ein)?(kauf|miet|leih|pacht)(?:e\w*|t)?'
      other: 'ver(kauf|miet|leih|pacht)(?:e\w*|t)?'
  negating_prefixes: un nicht
  accents:
    ae: ä
    oe: ö
    ue: ü
    a: ä
    o: ö
    u: ü
    ss: ß
  derivations: ['', e, en, er, es, em, n, s, t, et, st, te, ten, in, innen, erin, erinnen, ern, ung, ungen, ungs, isch,
    ische, ischen, isches, lich, liche, lichen, liches, end, ende, enden, ieren, iert, ierung, ur, uren, ion, ionen, o]
