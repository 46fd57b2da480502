# Grammar only: no word of any domain. In lower case and without accents, as text is after folding.
# The fields are explained in cues.py. A pattern is a list of alternatives, and matches whole words.
permits: [darf, darfst, durfen, durft, erlaubt, gestattet, zulassig, berechtigt, befugt, ermachtigt, autorisiert, vorbehalten,
  '(das|ein|kein) recht', '(die|keine) (befugnis|berechtigung|kompetenz|erlaubnis)', 'steh(t|en)(?= .*(zu|frei|offen)( [,;]|$))']
forbids: [verboten, untersagt, verwehrt, unzulassig, unbefugt, unerlaubt, ausgeschlossen, tabu, abzusehen, zu unterlassen, zu enthalten,
  'entfall(t|en)(?= .*(moglichkeit|recht|befugnis|berechtigung|kompetenz|erlaubnis))']
enables: [kann, kannst, konnen, konnt, moglich]
obliges: [soll, sollst, sollen, sollte, sollten]
reserves: [vorbehalten]
negation: ['nicht(?! (nur|mehr als|weniger als|spater als))', 'kein(e[mnrs]?)?', nie, niemals, 'niemand(em)?', weder, keinesfalls, nichts]
finite: [darf, darfst, durfen, durft, kann, kannst, konnen, konnt, soll, sollst, sollen, sollte, sollten, ist, sind, bist, bleibt, bleiben,
  wird, werden, hat, haben, hast, steht, stehen, gilt, gelten, entfallt, entfallen]
infinitive: []
passive: [werden, wird]
stative: ['sein(?=( [,;)]|$))', betragen, enthalten, dauern, uberschreiten, ubersteigen, unterschreiten, fuhren, passieren, vorkommen]
agent: [von, vom, durch]
addressee: [fur]
can_permits: false
alone: [selbst, selber, selbststandig, selbstandig, eigenstandig, in eigener kompetenz, von sich aus]
only: [nur, ausschliesslich, einzig, allein, lediglich, erst]
condition: ['(nur |erst )?(dann )?(wenn|falls|sofern|sobald|solange|soweit|nachdem)', 'vorausgesetzt( ,)?( dass)?',
  'unter der (bedingung|voraussetzung)( ,)?( dass)?', '^wer']
unless: ['ausser (wenn|(?=bei|fur|in|im|mit))', '(?<=, )ausser', 'es sei denn( ,)?( dass)?', ausgenommen, mit ausnahme]
concession: ['(auch|selbst|sogar) (dann )?(nicht )?(, )?wenn', '(?<=, )(auch|selbst|sogar|egal|unabhangig)', '^(auch|selbst) (mit|bei|nach)', obwohl, obschon]
aside: [weil, damit, dass, ob, '(?<=, )(da|denn|um|wobei|sodass|bevor|bis|wie|was|wo|sonst|zum beispiel|z b|beispielsweise)']
relative: ['(?<=, )(der|die|das|denen|deren|dessen|welche[rs]?)']
contrast: ['(?<=, )(aber|jedoch|nicht aber|nicht jedoch|hingegen|sondern)', und]
terms: ['(im|in) (falle?|fallen|beisein|anwesenheit|begleitung|absprache)', 'auf (anordnung|anweisung|antrag|gesuch|verlangen)', 'gegen vorlage',
  'unter (aufsicht|vorbehalt|anleitung)', 'bis( zu)?', hochstens, maximal, innert, innerhalb, ausserhalb, wahrend, nach, 'bei(?! de[mnr]\b)']
phrase: [bei, mit, unter, fur, furs, im, in, an, am, auf, gegen, ab, uber, vor]
without: [ohne]
exceptional: ['ausnahme\w*', ausnahmsweise, abweichend, in abweichung, trotzdem, dennoch, gleichwohl, jedoch, doch, allerdings, hingegen, entgegen,
  ungeachtet, trotz, in keinem fall, 'nicht mehr']
carve_out: ['^(dies|das|diese[rs]? \w+|das verbot|die regel) gilt (jedoch |aber |allerdings )?nicht', '^((davon|hiervon) )?ausgenommen( (davon|hiervon))?( (ist|sind))?',
  '^(eine )?ausnahmen?( (gilt|gelten|besteht|bestehen|bilden|bildet))?( :)?']
proviso: ['^(dies|das) gilt (jedoch |aber |allerdings )?nur', '^(voraussetzung|bedingung)(en)?( (dafur|hierfur))? (ist|sind|:)( ,)?( dass)?', '^(dafur|dazu|hierfur) (muss|mussen|braucht es)']
lists_conditions: ['voraussetzung\w*', 'bedingung\w*', 'fallen?']
any_of: ['eine[rm]? der', 'folgenden fallen']
labels: achtung hinweis wichtig warnung gefahr beschluss klarstellung merke grundsatz regel neu entscheid tipp beispiel ausnahme
all_staff: Mitarbeitende
groups: team teams dienst abteilung person personen fachperson fachpersonen rolle rollen leute kraft krafte
everyone: alle allen jede jeder jedem samtliche samtlichen niemand niemandem kein keine keinem
others: ubrige ubrigen andere anderen anderer restliche restlichen sonstige sonstigen sonst
reader: du dir ihr man wir uns wer
pronouns: sie ihnen er es so dann
insurance: ['\w+versicherung']
agent_endings: [er, ern, erin, erinnen, ende, enden, ant, anten, antin, ent, enten, entin, ist, isten, istin, eur, eure, or, oren, leitung, innen]
derivations: ['', e, en, er, es, em, n, s, t, et, st, te, ten, in, innen, erin, erinnen, ern, ung, ungen, ungs, isch, ische, ischen, isches, lich, liche, lichen, liches, end, ende, enden, ieren, iert, ierung, ur, uren, ion, ionen, o]
granted: [ja, j, erlaubt, zulassig, gestattet, berechtigt, darf]
denied: [nein, verboten, untersagt, unzulassig, 'nicht (erlaubt|zulassig|gestattet|berechtigt)', darf nicht, nie]
is_a: ['gel?ten als', gilt als, 'zahl(t|en) (zu|zum|zur|als)', 'gehor(t|en) (zu|zum|zur)', 'erb(t|en)', '(ubernehmen|ubernimmt|haben|hat) (die|dieselben|alle|die gleichen) (rechte|berechtigungen)',
  '(werden|wird) (wie|als)', '(sind|ist)(?= .* (zugeordnet|gleichgestellt))', 'bau(t|en) auf', 'gelten die(selben)? (bestimmungen|regeln|rechte)']
includes: ['umfass(t|en)', '(?<=\w )(gelten|zahlen|gehoren)(?= (die|der|alle))']
copula: [sind]
all_roles: ['(alle|samtliche) (\w+ )?(rollen|funktionen|profile)', 'jede (\w+ )?rolle']
headings:
  Role: [rolle, rollen, wer, profil, berufsgruppe]
  ErrorCode: [code, fehler, fehlernummer, meldung]
  SystemState: [bedeutung, ursache, beschreibung, zustand]
  Action: [vorgange, aktionen, tatigkeiten, funktionen, aufgabe]
  Procedure: [losung, behebung, abhilfe, massnahme]
  Condition: [bedingung, bedingungen, voraussetzung, voraussetzungen]
  Team: [fachstelle, zustandig, verantwortlich]
