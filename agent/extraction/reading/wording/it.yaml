# Grammar only: no word of any domain. In lower case and without accents, as text is after folding.
# The fields are explained in cues.py. A pattern is a list of alternatives, and matches whole words.
permits: ['autorizzat[aeio]', 'abilitat[aeio]', 'consentit[aeio]', '(?<!il )(?<!un )(?<!del )permess[aeio]', 'ammess[aeio]', 'lecit[aeio]', '(il diritto|(la )?facolta)(?= di)', 'riservat[aeio](?= (a|al|ai|alla|alle|agli|all))']
forbids: ['vietat[aeio]', 'proibit[aeio]', 'preclus[aeio]', 'esclus[aeio]', 'fatto divieto', 'astenersi', 'si ast(iene|engono)']
enables: [puo, puoi, possono, potete, possiamo, potra, potranno, 'possibil[ei]']
obliges: [deve, devi, devono, dovete, va, vanno]
reserves: ['riservat[aeio]']
negation: ['non(?! (solo|oltre|superior[ei]|piu di))', 'nessun[ao]?', mai, niente]
finite: [non, puo, puoi, possono, potete, possiamo, potra, potranno, deve, devi, devono, dovete, va, vanno, sono, è, ha, hanno, hai, resta, restano]
infinitive: ['di \w+(are|ere|ire)(?= \w)']
passive: ['(essere|venire|viene|vengono|va|vanno) (\w+ )?\w+(at|it|ut|ss|es)[aeio]', 'si (puo|possono)']
stative: [superare, contenere, capitare, durare, variare]
agent: ['da(?! (se|sol[aeio]))', dal, dai, dalla, dalle, dagli, dall]
addressee: [ai, agli, al, alla, all, alle, per]
can_permits: true
alone: ['da (se|sol[aeio])', autonomamente, in autonomia]
only: [solo, soltanto, solamente, esclusivamente, unicamente]
condition: ['((solo|soltanto) )?((?<!da )se|quando|qualora|purche|finche|ove|laddove)', 'a (condizione|patto) (che|di)', '(una volta|dopo|sempre|non appena) che', 'nel caso in cui', '^chi', '^una volta']
unless: ['(salvo|tranne|eccetto)( (che|se|quando))?', 'a meno che( non)?', ad eccezione]
concession: ['anche (se|quando|con|in caso)', nemmeno, neppure, neanche, benche, sebbene, nonostante, indipendentemente]
aside: [perche, poiche, affinche, siccome, mentre, '(?<=, )(per|ad) esempio']
relative: [che, cui]
contrast: [ma, e]
terms: ['in (caso|presenza) d(i|el|ella)', 'previ[aeio]', 'su (richiesta|presentazione|ordine)', 'sotto (la )?(supervisione|sorveglianza)', 'con (il |l )?(consenso|accordo|autorizzazione)', 'fino (a|al)', entro, dopo, durante]
phrase: [con, sotto, sopra, per, in, nel, nella, su]
without: [senza]
exceptional: ['eccezion\w*', deroga, tuttavia, comunque, pero, invece, ugualmente, in nessun caso, '^ma']
carve_out: ['^(cio|questo|questa \w+|il divieto|la regola) non (vale|si applica)', '^(fanno|fa) eccezione', '^eccezion[ei] :']
proviso: ['^(cio|questo) (vale solo|richiede|presuppone)( che)?', '^condizion[ei] :']
lists_conditions: ['condizion[ei]', requisiti, casi]
any_of: ['un[ao] de(i|lle)', 'seguenti casi', 'casi seguenti']
labels: attenzione nota importante avvertenza decisione regola promemoria esempio novita eccezione
all_staff: Personale
groups: team squadra servizio reparto ufficio persona persone membro membri ruolo ruoli
everyone: tutto tutti tutte ogni ciascuno chiunque nessuno nessun nessuna
others: altro altri altre altra resto restante restanti
reader: tu voi noi si
insurance: [assicurazione]
pronouns: lui lei loro cio questo
agent_endings: [tore, tori, trice, trici, ista, isti, iste, ante, anti, ente, enti, iere, ieri, ario, ari, etto, etti, abile, abili]
derivations: ['', a, e, i, o, are, ere, ire, ano, ono, ato, ata, ati, ate, ito, ita, iti, ite, azione, azioni, ione, ioni, amento, imento, ura, arne, arlo, arla, arli, arle, arsi]
granted: [si, 'consentit[aeio]', permesso, 'autorizzat[aeio]']
denied: ['no', 'vietat[aeio]', 'non (consentit|autorizzat)[aeio]', mai]
is_a: ['rientra(no)? (in|tra|fra|nel|nella|nei)', 'conta(no)? come', '(è|sono) (equiparat|considerat|trattat)[aeio]', 'eredita(no)?', '(fa|fanno) parte', '(ha|hanno) (gli stessi|i) diritti']
includes: [comprende, comprendono, include, includono]
copula: [sono]
all_roles: ['tutti (i|gli) (\w+ )?(ruoli|profili)', 'ogni (ruolo|profilo)']
headings:
  Role: [ruolo, ruoli, chi, profilo]
  ErrorCode: [codice, errore, messaggio]
  SystemState: [significato, causa, descrizione, stato]
  Action: [azioni, operazioni, compito]
  Procedure: [soluzione, rimedio, risoluzione]
  Condition: [condizione, condizioni]
  Team: [responsabile]
