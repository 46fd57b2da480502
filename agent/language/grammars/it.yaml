articles: il lo la i gli le l un uno una mio mia miei mie nostro nostra suo sua questo questa questi queste tutti tutte
  ogni
prepositions: a ad al allo alla all ai agli alle con col da dal dalla dall dai di d del dello della dell dei degli delle
  dopo durante in nel nello nella nell nei nelle per presso prima su sul sulla sull sui tra fra
infinitive_marks: di d
first_person: io noi posso possiamo potrei
for_me: mi me
impersonal: si tu puoi qualcuno
third_person: lui lei loro
question_words: cosa cos chi quale quali qual come com dove dov quando quanto quanta quanti quante perche
which: quale quali qual che
who: chi
negations: no non senza nessun nessuno nessuna mai niente manca mancano mancante
without: senza
conjunctions: quando e ed ma pero se poiche siccome quindi
both: e ed
prohibitions: vietato
alternatives: o oppure
affirmations: è sono siamo ho ha abbiamo hanno stato stata c ci gia ricevuto ottenuto fatto esiste valido valida presente
  disponibile ancora ok
doubts: forse so
wishes: serve servono bisogna bisogno necessario necessaria devo deve dovrei sara sarebbe avro presto domani voglio
  vorrei
past: aveva avevo era
limiters: salvo tranne solo quasi piu meno fuori
bounds: oltre sopra sotto fino
with_: durante con col nonostante
gone: risolto risolta sparito scomparso
definite: il lo la l i gli le
we: noi
anyone: tutti chiunque
causatives: far lasciare chiedere
that: che
too: anche
since: dal dalla
lapsed: scaduto scaduta scaduti scadute revocato revocata ritirato ritirata inattivo inattiva
  negato negata rifiutato rifiutata
completed: concluso conclusa completato completata finito finita superato superata fatto fatta
valid: valido valida attivo attiva
granted: firmato firmata rilasciato rilasciata concesso concessa approvato approvata
  verificato verificata controllato controllata confermato confermata
reports: '\b(dice|mostra|segnala|indica)\b'
reversing: dis de im es s
undoing: togliere rimuovere revocare ritirare
cases: ''
staff: personale dipendente dipendenti collaboratore collaboratori collaboratrice collaboratrici colleghi
sums: totale importo somma prezzo valore costa costano
no_longer: '\bnon (\w+ ){1,2}piu\b'
conditions: '^(condizion[ei]|requisit[oi]|eccezion[ei]|limitazion[ei]|solo|salvo|tranne|a condizione)\b'
others: che anche allora ora qui grazie ciao buongiorno favore essere avere fare puo possono permesso consentito lecito
  facolta possibile autorizzato autorizzata vietato voglio vorrei molto piu stesso stessa comunque ne dare prendere oggi
may: '\b(posso|puoi|puo|possiamo|possono|potrei|[eè] permesso|il permesso di|consentito|lecito|autorizzat[aeio]|vietato|diritto di|facolta di|abilitat[aeio]|ammess[aeio]|va bene se|[eè] (possibile|ok))\b|(?<=\w )(ok|possibile)$'
not_may: '^(?!.*\b(ho|hai|ha|abbiamo|avete|hanno|avrei)\b).*@(il permesso|diritto|facolta) di\b|@il permesso di (soggiorno|lavoro|dimora)\b|\w @e permesso( \w+)?$|@(puoi|puo) (dirmi|confermarmi|dirci)\b|\bmi @(puoi|puo) (dire|confermare)\b'
namesakes: ''
when_may: '\b(quando|a quali condizioni|in quali casi|perche)\b'
which_role: '^(quali|quale|che) ruol[oi]\b'
as_role: '\b(come|sono|siamo|in quanto|in qualita di)( \w+)?$'
for_role: '\b(per|a|ad|ai|agli|alle)( \w+)?$'
subject_follows_modal: false
verb_comes_last: false
remedy: '\b(fare|faccio|risolv\w*|sistem[oa]re?|soluzione|aiuto)\b'
amount: '\b(quant[aeio]|(che|quale) (ora|anno|data|importo|numero|percentuale|eta)|quando|scadenza|termine|costa|prezzo)\b'
addresses: '\b(si (applica|rivolge) a\w*|vale per|destinatari\w?|destinat[aeio] a\w*)\b'
how_to: '\bcome (si|faccio|posso|devo|\w+o)\b|\b(passaggi|procedura)\b'
refers_back: '^(\w+ )?(quest[aeio]|tal[ei])\b|^(ess[aeio]|lui|lei|loro|il suo|la sua|poi|in seguito|quindi)\b'
qualifiers: '^(ma|salvo|tranne|eccezion\w*|eccetto|fa eccezione|solo|altrimenti|a condizione|a meno che|purche|in deroga|cio|questo|questa|in (tal|questo) caso)\b|\b(tuttavia|pero|invece|non si applica|vale solo|non vale)\b'
abbreviations: art ca cfr cpv dott ecc es max min pag sig tel
dialogue:
  greeting: '\b(ciao|salve|buon ?giorno|buona ?sera|buondi|come (va|stai))\b'
  thanks: '\b(((molte|tante|mille) )?grazie|(ti|la|vi) ringrazio|arrivederci|a presto|buona (giornata|serata)|ok|va bene|d accordo|no grazie|lascia (stare|perdere)|perfetto|ottimo|(ho )?capito|(tutto )?chiaro)\b'
  fillers: '\b(proviso|per (favore|piacere)|mille|tante|a tutti|(per (l|la)|dell|della) (aiuto|risposta|informazione)|ah|allora|scus[ai])\b'
  help: 'aiuto|aiutami|ho bisogno di aiuto|(puoi|puo) aiutarmi|(che )?cosa (sai|puoi) fare|chi sei|come funziona|ho una domanda'
  human: '((voglio|vorrei|posso) )?((parlare|chiedere) (con|a|al) )?((una?|il) )?(umano|persona|operatore|qualcuno|service ?desk|help ?desk|supporto)( (del|della|dell) \w+( \w+)?)?|(aprire|apri|crea) un ticket'
  agree: '(si|certo|esatto|giusto|certamente)\b'
  deny: '(no|non ancora|purtroppo no|nessun[oa]( dei due)?)\b'
  unknown: 'non (lo )?so|non saprei|non sono sicur[oa]|forse'
  other: '(una? )?altr[oa]'
  lead: '(e|ed|ma)\b'
  echoes: caso vale applica ce purtroppo invece certo esatto
  that_person: lui lei loro
  may_i: 'Posso {}?'
additions:
  opens: tramite mediante attraverso fuori contro come invece verso sotto sopra dietro coi dallo dagli dalle sullo sugli sulle negli
  for_: per
  recipients: a ad al allo alla all ai agli alle per con col
  causing: fare
  relatives: che cui
  supposing: se quando anche mentre sebbene benche affinche purche
  reasons: perche poiche siccome visto dato
  excepting: salvo tranne eccetto escluso
  reserving: soltanto solamente unicamente esclusivamente riservato riservata riservati riservate
  anyway: '\b(comunque|lo stesso|ugualmente|nonostante cio|cosi|da (qui|qua|li)|(il suo|la sua)$)\b'
  goes_on: '^(\w+ )?((è|sarebbe|(mi|ci) serv(e|ono|irebbe))( solo)?(?= (per|a nome) )|(userei|usero|utilizzerei|lo farei)(?= \w))'
  conditional_mood: '\b(\w{2,}r(ei|ebbe|ebbero|emmo))\b'
  for_them: '\b(per|con) (lui|lei|loro)\b'
  adverb: 'mente$'
  harmless: '\b(vera|normal|general|ufficial|rapida|veloce|semplice|diretta|immediata|attual|final|legal|eventual|effettiva|real|gentil|cortese|teorica)mente\b|\b(davvero|proprio$|pure|subito|adesso|sempre|di nuovo|di solito|in (generale|teoria|effetti|linea di massima|questo caso|tal caso)|nel mio ruolo|come (sempre|al solito)|(per|ad) (esempio|caso|cortesia|piacere|sapere|sicurezza)|in anticipo$|secondo|regolamento|regol[ae]|direttiv[ae]|azienda|ditta|domand[ae]|aiuto|risposta|sapere|disturbo|procedere|effettuare|eseguire|vero|(?<=sono )(nuov|curios)[ao]|giusto|va bene|mille|scus(a|i|ate)|facolta|diritto|prima che (mi|me ne) dimentichi|per (capire|chiarezza|curiosita$)|se (hai|ha|avete) un (attimo|minuto|momento))\b'
  times: '\b(stamattina|stamani|stasera|mattina|pomeriggio|sera|(lune|marte|mercole|giove|vener)di|(quest[ao]|prossim[ao]) (settimana|mese)|(inizio|fine)( del\w*)? (turno|mese|giornata)|tardi|alle \d\d?( \d\d)?)\b'
  served: '\b(sig|signor[ae]?|dott|(client|pazient|ospit|visitator|student)[ei]|(inquilin|alliev|candidat)[aeio])\b'
  another_person: '\b(collega|colleghi|colleghe|(amic|vicin|cugin|figli|fidanzat)[aeio]|amiche|moglie|marito|madre|padre|fratello|sorella|mia famiglia|parent[ei]|mio capo|per conto d\w+|a nome d\w+|al posto d\w+|qualcun altro|altra persona|(far|lasciar)(e|l[aeio])? \w+[aei]re|delegare|affidare|(per|a) me stess[ao])\b'
  manner: '\b(privat[aeio]|personal[ei](?<!il personale)(?<!del personale)|da sol[ao]|estero|a casa|da casa|in bianco|di (nascosto|notte|sabato|domenica))\b'
  general_headings: '\b(general\w*|principi\w?|regol\w+|applicazione|panoramica|introduzione|scopo|permessi|diviet[oi]|limitazioni|responsabilita|direttiv[ae])\b'
queries:
  count: '\b(quanti|quante)\b'
  listing: '^(elenca(mi|re)?|mostra(mi)?|dammi|dimmi|nomina|trova|indica(mi)?)\b'
  which: quale quali qual che cosa
  who: chi
  where: dove
  when: quando
  how: come quanto quanta
  oblique: cosa
  copulas: è sono era erano
  of: di d del dello della dell dei degli delle
  by: da dal dalla dall dai
  same: stesso stessa stessi stesse condivide condividono comune
  about: su
  persons: persona persone
  vague: altri altre diversi diverse nome nomi elenco entrambi entrambe sia attualmente attuale esattamente totale noti note
    appartiene appartengono esistono trova trovano
    momento adesso domanda sapere
  most: massimo massima
  least: minimo minima
  comparisons:
    '>=': '\b(almeno|a partire dal?)$'
    '<=': '\b(al massimo|fino al?)$'
    '>': '\b(piu di|oltre|sopra|dopo( il)?|superior[ei] a|maggiore di)$'
    '<': '\b(meno di|sotto|prima del|inferior[ei] a|minore di)$'
  adjective_follows: true
  head_comes_last: false
