# See en.yaml, which also says why some lists of one class differ.

negators: nessun nessuno nessuna mai niente
lacking: manca mancano
may_verbs: puo puoi possono possiamo
must_verbs: deve devi devono dovete
permitted: consentito consentita consentiti consentite
if_words: se quando purche
because: poiche siccome
although: benche sebbene
but: ma pero
however: tuttavia pero invece
even_so: comunque ugualmente
except: salvo tranne eccetto
only: solo soltanto solamente unicamente esclusivamente
at_least: [almeno]
at_most: [al massimo]
more_than: [piu di, oltre, sopra]
less_than: [meno di, sotto]
minutes: minuto minuti
months: mese mesi
years: anno anni
approval_nouns: approvazione autorizzazione consenso firma visto ok benestare permesso
approving: ['(approv|autorizz|firm|vist|valid)(are|a|armi)']
approved_act: ['( se( voglio)?| quando| per| prima di)?']

articles: <definite> un uno una mio mia miei mie nostro nostra suo sua questo questa questi queste tutti tutte ogni
prepositions: a ad al allo alla all ai agli alle con col da dal dalla dall dai di d del dello della dell dei degli delle
  dopo durante in nel nello nella nell nei nelle per presso prima su sul sulla sull sui tra fra
infinitive_marks: di d
first_person: io noi posso possiamo potrei
for_me: mi me
impersonal: si tu puoi qualcuno
third_person: lui lei loro
question_words: cosa cos <who> quale quali qual come com dove dov quando quanto quanta quanti quante perche
which: quale quali qual che
who: chi
negations: no non <without> <negators> <lacking> mancante
without: senza
conjunctions: quando <both> <but> se <because> quindi
both: e ed
prohibitions: vietato
alternatives: o oppure
affirmations: è sono siamo ho ha abbiamo hanno stato stata c ci gia ricevuto ottenuto fatto esiste valido valida
  presente disponibile ancora ok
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
lapsed: scaduto scaduta scaduti scadute revocato revocata ritirato ritirata inattivo inattiva negato negata rifiutato
  rifiutata
completed: concluso conclusa completato completata finito finita superato superata fatto fatta
valid: valido valida attivo attiva
granted: rinnovato rinnovata firmato firmata rilasciato rilasciata concesso concessa approvato approvata verificato verificata controllato
  controllata confermato confermata
reversing: dis de im es s
undoing: togliere rimuovere revocare ritirare
cases: ''
staff: personale dipendente dipendenti collaboratore collaboratori collaboratrice collaboratrici colleghi
a_person: persona persone
outsiders: esterno esterni appaltatore appaltatori subappaltatore subappaltatori fornitore fornitori volontario volontari
light_verbs: fare effettuare
sums: totale importo somma prezzo valore costa costano
others: che anche allora ora qui grazie ciao buongiorno favore essere avere fare puo possono permesso consentito lecito
  facolta possibile autorizzato autorizzata <prohibitions> voglio vorrei molto piu stesso stessa comunque ne dare
  prendere oggi
namesakes: ''
abbreviations: art ca cfr cpv dott ecc es max min pag sig tel

reports: '\b(dice|mostra|segnala|indica)\b'
no_longer: '\bnon (\w+ ){1,2}piu\b'
conditions: '^(condizion[ei]|requisit[oi]|eccezion[ei]|limitazion[ei]|solo|salvo|tranne|a condizione)\b'
may: '\b(posso|<may_verbs>|potrei|potr(o|a|emm?o)|(ok|^[eè] un problema) se|[eè] permesso|il permesso di|consentito|lecito|autorizzat[aeio]|<prohibitions>|diritto di|facolta di|abilitat[aeio]|ammess[aeio]|va bene se|[eè] (possibile|ok))\b|(?<=\w )(ok|possibile)$'
not_may: '^(?!.*\b(ho|hai|ha|abbiamo|avete|hanno|avrei)\b).*@(il permesso|diritto|facolta) di\b|@il permesso di (soggiorno|lavoro|dimora)\b|\w @e permesso( \w+)?$|@(puoi|puo) (dirmi|confermarmi|dirci)\b|\bmi @(puoi|puo) (dire|confermare)\b'
when_may: '\b(quando|a quali condizioni|in quali (casi|situazioni|circostanze)|perche)\b'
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
in_its_place: '^(invece|in alternativa)\b'
qualifiers: '^(ma|<except>|eccezion\w*|fa eccezione|solo|altrimenti|a condizione|a meno che|purche|in deroga|cio|questo|questa|in (tal|questo) caso)\b|\b(<however>|non si applica|vale solo|non vale)\b'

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
  may_i: 'Posso {}?'
  why: '((e|ma) )?(perche( no| mai)?|come mai( no)?|per quale motivo)'
  must_i: 'Devo {}?'
  how_much: 'Quanto {}?'
  who_approves: 'Chi deve approvare {}?'

ordinals:
  places: {1: ['prim[ao]'], 2: ['second[ao]'], 3: ['terz[ao]']}
  around: [il, la, opzione]

following:
  grounds: perche motivo motivi ragione fonte fonti riferimento prova spiega spiegami spiegare spiegarmi spiegazione davvero
    veramente serio sbagliato sbagli falso dubito credo scritto secondo base dettagli link
  checks: sicuro sicura certo certa vero giusto corretto esatto affidabile aggiornato capisco significa dice sai risulta preso
    letto documento regola regolamento direttiva pagina sezione mai
  talk: sei siete hai mi me ti proprio assolutamente 100 meglio sta trovo trovato leggere mostra mostrami dammi dimmi dire vuol
    risposta informazione idea idee aiutarmi aiutare sa pensavo cosi cio
  exceptions: eccezione eccezioni
  also: ['((questo|cio|lo stesso) )?(vale|si applica)( lo stesso)?( (anche|pure))?', '(lo stesso|idem|stessa cosa)( anche)?', anche, pure, perfino, persino]
  also_last: ['(anche|pure)$']
  again: ['(lo )?(posso|possiamo|si puo)( (anche|pure))?( (farlo|fare))?( (anche|pure))?', '[eè] (permesso|consentito|possibile)( (anche|pure))?']
  pronouns: ['(questo|questa|quello|quella|esso|essa|cio)$']
  pointers: ['li$', '(suo|sua|suoi|sue)', '(?:(?<=dove )|(?<=come )|(?<=quando )|(?<=chi ))(lo|la|li|le|ne)(?= (posso|devo|puo|deve|\w+$))']
  suffixed: ['\w{2,}(ar|er|ir)(lo|la|li|le|ne)']
  dummies: '(?!)'
  doing_it: ['come( (si fa|faccio|lo faccio|funziona|procedo))?']
  how_to: 'Come si fa a {}?'
  who_else: ['(se no |altrimenti )?chi( altro)?( (lo )?puo( farlo| fare)?)?( allora)?']
  who_may: 'Chi può {}?'
  aspects: eccezione eccezioni condizione condizioni requisiti limite limiti scadenza termine costi spese modulo procedura
    esempio esempi alternativa alternative responsabile
  many: quanti quante quanta
  auxiliaries: ''
  participle: '(?!)'
  if_so: ['se (si|no)', allora, inoltre]
  openings: [posso, possiamo, si puo]
  inversions: [devo, dobbiamo, bisogna, c è, ci sono]
  wanting_to_know: ['(dimmi|mi dica|sapere|mi chiedo)( \w+)? (chi|cosa|qual\w*|come|dove|quando|quant\w|se)']

additions:
  opens: tramite mediante attraverso fuori contro come invece verso sotto sopra dietro coi dallo dagli dalle sullo sugli
    sulle negli
  for_: per
  recipients: a ad al allo alla all ai agli alle per con col
  causing: fare
  relatives: che cui
  supposing: <if_words> anche mentre <although> affinche
  reasons: perche <because> visto dato
  excepting: <except> escluso
  reserving: <only> riservato riservata riservati riservate
  anyway: '\b(<even_so>|lo stesso|nonostante cio|cosi|da (qui|qua|li)|(il suo|la sua)$)\b'
  purpose: '^(\w+ )?((è|sarebbe|(mi|ci) serv(e|ono|irebbe))( solo)?(?= (per|a nome) )|(userei|usero|utilizzerei|lo farei)(?= \w))'
  conditional_mood: '\b(\w{2,}r(ei|ebbe|ebbero|emmo))\b'
  for_them: '\b(per|con) (lui|lei|loro)\b'
  adverb: mente$
  harmless: '\b(vera|normal|general|ufficial|rapida|veloce|semplice|diretta|immediata|attual|final|legal|eventual|effettiva|real|gentil|cortese|teorica)mente\b|\b(davvero|proprio$|pure|subito|adesso|sempre|di nuovo|di solito|in (generale|teoria|effetti|linea di massima|questo caso|tal caso)|nel mio ruolo|per (il )?lavoro$|come (sempre|al solito)|(per|ad) (esempio|caso|cortesia|piacere|sapere|sicurezza)|in anticipo$|secondo|regolamento|regol[ae]|direttiv[ae]|azienda|ditta|domand[ae]|aiuto|risposta|sapere|disturbo|procedere|effettuare|eseguire|vero|(?<=sono )(nuov|curios)[ao]|giusto|va bene|mille|scus(a|i|ate)|facolta|diritto|prima che (mi|me ne) dimentichi|per (capire|chiarezza|curiosita$)|se (hai|ha|avete) un (attimo|minuto|momento))\b'
  times: '\b(stamattina|stamani|stasera|mattina|pomeriggio|sera|(lune|marte|mercole|giove|vener)di|(quest[ao]|prossim[ao]) (settimana|mese)|(inizio|fine)( del\w*)? (turno|mese|giornata)|tardi|alle \d\d?( \d\d)?)\b'
  served: '\b(sig|signor[ae]?|dott|(client|pazient|ospit|visitator|student)[ei]|(inquilin|alliev|candidat)[aeio])\b'
  another_person: '\b(collega|colleghi|colleghe|(amic|vicin|cugin|figli|fidanzat)[aeio]|amiche|moglie|marito|madre|padre|fratello|sorella|mia famiglia|parent[ei]|mio capo|per conto d\w+|a nome d\w+|al posto d\w+|qualcun altro|altra persona|(far|lasciar)(e|l[aeio])? \w+[aei]re|delegare|affidare|(per|a) me stess[ao])\b'
  circumstances: '\b(privat[aeio]|personal[ei](?<!il personale)(?<!del personale)|da sol[ao]|estero|a casa|da casa|in bianco|di (nascosto|notte|sabato|domenica))\b'
  general_headings: '\b(general\w*|principi\w?|regol\w+|applicazione|panoramica|introduzione|scopo|permessi|diviet[oi]|limitazioni|responsabilita|direttiv[ae])\b'

asking:
  must:
    posso: [devo, dovevo, dovro, dobbiamo, 'mi serv(e|ono)', ho bisogno di, 'sono (obbligat|tenut)[aeio] ad?']
    può: [deve, doveva, devono, bisogna, bisognava, occorre, serve, servono, 'ci vuole']
    consentito: ['obbligatori[aeo]?', 'necessari[aeo]?', 'richiest[aeio]', 'obbligat[aeio]', d obbligo]
  approval:
    posso:
      - 'chi (mi |lo |la |l )?(deve |puo |dovra )?(<approving>|dare (l|il) (<approval_nouns>|via libera))<approved_act>'
      - 'a chi (devo chiedere|chiedo|bisogna chiedere) (l|il|la) (<approval_nouns>)<approved_act>'
      - '(quale|quali|che) (<approval_nouns>|approvazioni|autorizzazioni|firme)( (mi )?serv(e|ono))?<approved_act>'
      - '(di chi )?((mi )?serve|ci vuole|occorre|ho bisogno d\w+|[eè] necessari[ao]|devo (chiedere|avere|ottenere)) ((l|il|la|una?) )?(<approval_nouns>)( (di|del|della) ((mio|mia) )?\w+)?<approved_act>'
      - 'devo far(e|mi)? (<approving>)<approved_act>'
    può: ['(deve essere|va) (approv|autorizz)at[ao]']
  past_may: {posso: [potevo], può: [poteva, potevano]}
  approval_rest: []
  how_much: ['(a |di )?quant[aeio]', 'quant è', 'qual (è|e|era|sara)']
  how_many: ['(a |di )?quant[ei]']
  how_long: [quanto tempo]
  may_word: può
  what_may: ['(che cosa|cosa|che) (mi è (permesso|consentito)|sono autorizzat[ao] a|(posso|puo|possono)(?=.* (come|una?|i|gli) ))',
    'quali sono i miei (diritti|permessi)']
  doing: fare tutto diritti permessi
  why: [perche]
  wondering: dire dirmi sai chiedo
  skipping: [saltare, omettere, evitare, rinunciare, rifiutare, smettere, fare a meno, 'toglier\w+']
  supplying: portare consegnare presentare fornire inviare mandare allegare chiedere richiedere ottenere
  getting: ricevo riceve ricevono prendo spetta spettano limite massimo tetto importo tariffa forfait indennita rimborso
    rimborsano rimborsa rimborsato pagano paga pagato numero esattamente soldi ammonta ammontava viene danno propria proprio faccio lavorare disposizione budget annuale
  spending: costa costare spendere
  limits: puo posso massimo limite
  money: soldi indennita forfait importo budget rimborso tariffa
  on_duty: ['in (trasferta|viaggio (di lavoro|d affari))', per lavoro]
  per: per al all alla a ogni
  in_past: [potevo, poteva, dovevo, doveva, bisognava, 'era (permesso|consentito|vietato|obbligatorio)',
    '(quanto|qual) era', ammontava, 'spettava(no)?']

stating:
  price_leads: per da di a
  one: ['(?!)']
  exactly: esatti esattamente solo
  other_sums: budget sconto stipendio salario acconto spedizione risparmio limite soglia restano rimangono mancia iva
  side_sums: [rata, rate, anticipo, consegna, supplemento, aumento, differenza, 'quell[ie] vecchi?e?']
  partly: ['ho @( con me|$)', '(aumentat|sces)[aeio] di @', 'a partire da @', '@ l un[oa]$']
  ordering: ['ne (servono|voglio|vorrei|prendo|compro|ordino) #$']
  earlier: gia ieri scorso scorsa precedente speso
  priced: ['ammonta a$', '(vale|viene|fanno)$', '(offerta|preventivo|prezzo|fattura|importo) è( di)?$']
  worth: valore vale
  including: inclusa compresa incluso compreso
  again: ancora nuovo altro altra secondo
  one_span: ['una? (ora|giorno|giornata|settimana|mese|anno)']
  per_distance: chilometrica chilometrico
  other_times: tra fra fa dopo prima entro preavviso anticipo ogni restano
  per_piece: ciascuno ciascuna cadauno cadauna uno una pezzo unitario
  measures: durata numero
  spans:
    service: {said: [qui, azienda, ditta, lavoro, servizio, anzianita, dopo],
      named: [anzianita, servizio]}
    age: {said: [eta], named: [eta]}
  belonging: ['^(io |ora |adesso |se |e )?lavor(o|iamo)', '(trasferit|assunt|impiegat|basat)[aeio]', mi trasferisco,
    '(mia sede|mio contratto|mio ufficio)', 'ho (ora |adesso )?una?', '(se|quando) faccio']
  being: [sono, siamo]
  towards: verso via da
  away: da
  places: [sede, luogo, ufficio, stabilimento, filiale, paese]
  visiting: ['visit\w+', 'viagg\w+', 'trasfert[ae]', 'vol[oi]', hotel, albergo, andare, vado, 'riunion[ei]', fiera, 'fornitor[ei]',
    'abito', vivo, oggi, domani, '(questa|prossima) settimana', '(lune|marte|mercole|giove|vener)di']

sets:
  several: [quali, '(^|(?<=^in )|(?<=^a ))che(?= \w+i\b)', 'chi (sono|erano)']
  all_of: ['^(elenca(mi|re)?|elenco)', '(mostra(mi)?|dammi|dimmi|nomina|trova|indica(mi)?) (tutti|tutte|l elenco)', '^(tutti|tutte) (i|gli|le)']
  one: [quale, qual, '^che', chi]
  plural: '\w+[ie]|\w+ta|\w+[^aeiou]'
  plural_by_dictionary: ''
  largest: ['piu (grand|alt|elevat)[aeio]', 'maggior[ei]?(?! di\b)']
  smallest: ['piu (piccol|bass)[aeio]', 'minor[ei]?(?! di\b)']
  extreme: ['(piu|meno) (car|costos|economic|vecchi|nuov|recent|giovan|lung|cort|brev|pesant|legger|veloc|lent)[aeio]?', '(ha|hanno) (piu|meno)(?! di\b)']
  between: tra fra
  everywhere: tutti tutte ogni ovunque vari
  totals: complessivo totale totali somma media subtotale
  beside_totals: generale parziale
  scales: migliaia
  neutral: numero situato situati situata situate tabella riga righe

descriptions:
  kept: stesso stessa cui
  clause: ['(il|lo|la|l|i|gli|le|(de|ne|a|da|su)l+[oae]?|dei|un[oa]?)( x| @){1,3}( (<prepositions>))? (dove|che|cui)( \S+){0,9}? @',
    '(il|lo|la|l|(de|ne|a|da|su)l+[oae]?)( x){2,3} da(l+[oae]?)?( x){0,2} @', 'stess[oa] x di @']
  phrase: ['(il|lo|la|l|i|gli|le|(de|ne|a|da|su)l+[oae]?|dei)( x){1,3}( di x)? (di|d|del+[oae]?|dei|degli)( x){0,2} @']
  naming: chiama chiamava chiamato nome trova situato situata fa

conditions_said:
  notions:
    approval: ['approva(zion[ei]|t[aeio]|no)?', 'autorizza(zion[ei]|t[aeio])?', consenso, benestare, '(?<=il )permesso', '(?<=senza )permesso', 'permesso(?= d\w* )',
      nulla osta, via libera, '((?<=l )|(?<=suo ))ok(ay)?', d accordo, acconsentito, nulla in contrario, 'detto (di )?si']
    refusal: ['rifiut(o|at[aeio])', 'respint[aeio]', 'negat[ao]', 'detto (di )?no', 'contrari[ao]$']
    signed: ['(contro)?firm(a|at[aeio])']
    checked: ['verific(a|at[aeio])', 'controllat[aeio]']
    shown: ['mostrat[aeio]', 'esibit[aeio]']
    ordered: ['ordinat[ao]', ordina, 'impost[ao]']
    completed: [<completed>, '(effettuat|svolt|eseguit|seguit|terminat)[aeio]', avuto luogo]
    failed: ['bocciat[ao]']
    invalid: ['sospes[ao]']
    valid: [<valid>, 'valid[ei]', in vigore, in corso di validita]
    ongoing: [in corso]
    presence: [presenza, 'present[ei]', '(qui|qua|li)$', 'accanto( a me)?', sul posto, 'c [eè](?=$| nessuno$)']
    absence: ['assent[ei]', 'in (ferie|vacanza)$', '(partit|uscit)[aeio]$', 'andat[aeio] via']
    supervision: [sorveglianza, 'sorvegli(a|at[ao]|are)', 'supervision(e|a|at[ao])']
    company: ['accompagna(t[aeio]|re|rmi|mento)?', 'scorta(t[ao])?', '(viene )?con (me|noi)$']
    alone: ['da sol[ao]']
    licence: ['patent(e|ino)', 'certificat[oi]', brevetto, licenza, attestato, abilitazione]
    driving: ['(?<=patente di )guida']
    course: ['(?<!in )cors[oi]', formazione]
    written: ['scritt[aeio]', per iscritto]
    oral: ['(solo|soltanto) (\w+ ){0,2}(a voce|(verbal|oral)(e|mente))']
    issued: ['emess[aeio]', 'fornit[aeio](?= da)', '(?<=è )di(?= oggi)']
    superior: ['(superiore|responsabile|capo) dirett[ao]', 'superiore(?! a )', 'cap[ao]', '(?<=mi[ao] )responsabile']
    head: ['cap[ao]', responsabile, 'dire(zione|ttore|ttrice)']
    personnel: [hr, risorse umane, 'ufficio (del )?personale']
    computing: ['informatic[ao]']
    finance: ['finanz[ae]']
    site: [sede, stabilimento, filiale]
    colleague: ['colleg(a|hi|he)']
    second_person: ['(second|altr)[ao] (persona|adulto)', qualcun altro]
    family: ['familiar[ei]', famiglia, 'parent[ei]']
    relative: [fratello, sorella, padre, madre, 'figli[ao]', 'zi[ao]', 'cugin[ao]', marito, moglie]
    customer: ['client[ei]']
    guest: ['ospit[ei]']
    supplier: ['fornitor[ei]']
    employer: ['aziend(a|ale)', ditta, datore di lavoro]
    own: ['propri[aeo]', 'mi[aeo]', miei]
    same: ['(?<!lo )stess[aeio]', 'stesso(?= \w)', 'original[ei]']
    same_day: ['^giorno(?= di )', giorno stesso, stesso giorno, oggi, stamattina]
    sole: ['unic[ao]', 'una? sol[ao]', 'solo una?']
    several: ['divers[ei](?= \w)']
    twice: [due volte, 'doppi[ao]']
    abroad: [estero]
    adult: ['maggiorenn[ei]', 'adult[ao]']
    minor: ['minorenn[ei]']
    inside: [interno, dentro]
    outside: [fuori, esterno]
    positive: ['positiv[aeio]']
    negative: ['negativ[aeio]']
    before: ['prima(?= (d\w*|che) )', in attesa]
    after: [dopo]
  heads: []
  negative_prefix: ['in(?=complet|dirett|suffi|adegu|custod)', 'il(?=leg)']
  leads:
    origin: di d del dello della dell dei degli delle da dal dalla dall dai dallo dagli dalle
    aim: per verso
    place: a ad al allo alla all ai agli alle in nel nello nella nell nei nelle su sul sulla sull sui presso durante sotto
  unsaid: [agli atti, '^soggiorno', '^(dispositivo|oggetto)(?= )', agente, servizio, ufficio, reparto, viene, proviene, disponibile]
  idle: ['dat[ao]|avut[ao]|ottenut[ao]|ricevut[ao]|viene|proviene|figura(no)?|sia(no)?|abbia|aver|tratta|possiedo|arrivat[ao]|ce|risulta(no|t[aeio])?|rest[ao]|riman(e|go)|agli atti|nel (dossier|fascicolo)',
    'purtroppo|espressamente|personalmente|tuttavia|entrambi|affatto|appena|lo stesso$', '(?<=mia )richiesta', 'che|anche|ora|qui|molto|comunque|ne|oggi|(?<=nessun )altro|(?<=senza )(essere|avere)', '(per|via) (e ?mail|mail|telefono)', per iscritto, 'tutto il tempo', al momento]
  lately: ['ieri|recentemente|stamattina', '(settimana scorsa|scorsa settimana|questa settimana)', '(lune|marte|mercole|giove|vener)di',
    '\w+ (minut[oi]|or[ae]) fa']
  long_ago: ['(ultima volta|volta scorsa)', '(a|ad|in) (gennaio|febbraio|marzo|aprile|maggio|giugno|luglio|agosto|settembre|ottobre|novembre|dicembre)',
    '(mese|anno) scorso', 'scorso (mese|anno)', '(\w+ ){1,2}(giorn[oi]|settiman[ae]|mes[ei]|ann[oi]) fa', 'da (\w+ ){1,2}(giorn[oi]|settiman[ae]|mes[ei]|ann[oi])']
  ago: ['\w+ fa']
  part_of_today: ['(oggi|questo) pomeriggio|stasera|stanotte|questa (sera|notte)']
  now: ['adesso|ora|subito']
  returned: ['(tornat|rientrat)[aeio]|di nuovo']
  this_one: ['per quest[ao]? \w+']
  another: ['altr[aeio]', 'prossim[ao]']
  planned: ['^da fare', 'sara|saro|sarei|sarebbe|avro|avra|avrei|presto|domani|voglio|vorrei', 'prossim[ao] (settimana|mese|anno)', '(settimana|mese|anno) prossim[ao]']
  able: puo posso possono
  hearsay: ['penso|credo|spero|suppongo|supponiamo|mettiamo|immagino|probabilmente|forse|apparentemente|magari|teoria|sperando|sempre|spesso|di solito',
    'dice|detto|sostiene|pare|sembra|sentito|dubito|promesso|avessi|avesse|fossi|fosse', 'so|sicur[ao]|idea|chiedo|verificare|aspetto']
  ended: ['finit[ao]|terminat[ao]|conclus[ao]|annullat[ao]|lasciato|evito|ex|tornat[ao]|rientrat[ao]|cambiato|pers[ao]|chius[ao]']
  undone: ['(ritirat|revocat)[aeio]|cambiato idea|ripensato|scherz(o|avo)']
  provided: ['^(ma |e )?(solo )?(se|purche|a condizione|a patto)']
  source: ['^(secondo|a detta|stando)']
  interjection: []
  awaited: ['in corso(?! di validita)', 'viene(?= \w+at[ao]\b)']
  giving: []
  receiving: ['^(ha|hanno) (gia )?(ricevuto|ottenuto|avuto)', '^(è|sono) autorizzat[aeio]$']
  to_another: ['gli (ha|hanno)']
  by_telephone: [al telefono]
  consulted: ['chiesto|parlato|chiamato|sentito']
  given_that: visto dato ora
  obtaining: ['ottenere|chiedere|richiedere|diventare|iniziare|rinnovare|saltare|dichiarare|considerare|senza']
  inverted: ['^(basta|vale|conta)']
  participle: '\w+([aiu]t|s|tt)[aeio]'
  therefore: quindi
  was: stato stata stati state era erano
  but: ma pero tuttavia
  more_negations: neanche nemmeno neppure nulla
  object_pronoun: ['\w+[aei]rl[aeio]', '(lo|la|li|le)(?= posso )']
  none: nessun nessuno nessuna senza niente manca mancano mancante alcun alcuna
  nothing: niente nulla
  concord: nessun nessuno nessuna mai niente neanche nemmeno neppure nulla
  anaphors: esso essa è lui lei entrambi
  it: esso essa è
  mine: mio mia miei mie nostro nostra ho abbiamo
  theirs: lui lei loro suo sua
  third_has: ha hanno possiede
  age: ['ho( (solo|soltanto|gia|appena|compiuto))*(?= .*\banni\b)']
  not_yet: []
  years_old: [anni]
  age_words: eta anni compiuti persona avere

named_days:
  relative:
    -2: [l altro ieri, l altroieri]
    2: [dopodomani]
    -1: [ieri]
    0: [oggi, adesso]
    1: [domani]
  next: prossimo prossima
  last: scorso scorsa passato passata
  this: questo
  ahead: [tra, fra]
  ago_before: []
  ago_after: [fa]
  on_: ['(per )?(il|l|la|lo)', 'nel( mese di)?', nell anno, in, 'ad?', al, in data]
  from_: ['(a partire )?dal?']
  after: ['dopo( il)?']
  until: ['prima (di|del)', 'fino al?', 'entro( il)?']
  parts: ['(a )?(inizio|meta|fine)']
  seasons: [primavera, estate, autunno, inverno, pasqua, natale, trimestre]
  once: [all epoca, in passato, un tempo, '(secondo|con) (il|la) vecchi[ao] \w+']
  dating: datato datata fatto fatta comprato acquistato ricevuto ricevuta emessa assunto assunta
  some_day: [in futuro]
  then: [allora, quel giorno, all epoca]

queries:
  count: '\b(quanti|quante)\b'
  listing: '^(elenca(mi|re)?|mostra(mi)?|dammi|dimmi|nomina|trova|indica(mi)?)\b'
  which: <which> cosa
  who: <who>
  where: dove
  why: perche
  when: quando
  how: come quanto quanta
  standalone: che
  oblique: cosa
  copulas: è sono era erano
  of: di d del dello della dell dei degli delle
  by: da dal dalla dall dai
  same: stesso stessa stessi stesse condivide condividono comune
  about: su
  persons: persona persone
  vague: altri altre diversi diverse nome nomi elenco entrambi entrambe sia attualmente attuale esattamente totale noti
    note appartiene appartengono esistono trova trovano momento adesso domanda sapere
  most: massimo massima
  least: minimo minima
  comparisons:
    '>=': '\b(<at_least>|a partire dal?)$'
    '<=': '\b(<at_most>|fino al?)$'
    '>': '\b(<more_than>|dopo( il)?|superior[ei] a|maggiore di)$'
    '<': '\b(<less_than>|prima del|inferior[ei] a|minore di)$'
  adjective_follows: true
  head_comes_last: false

patterns:
  asking: ['(mi )?(sai|sa|sapete|sapresti|saprebbe|puoi|puo|potresti|potrebbe) (dir|dar|indicar|mostrar|elencar)(mi|ci|e)', '^(sai|sapete|conosci)', 'qualcuno sa',
    '(vorrei|voglio|mi serve|devo) (sapere|conoscere)', 'mi (dici|dice|dai|serve|servono)', dimmi, dammi, mostrami, cerco]
  asides: ['in anticipo', 'a proposito', 'per caso', 'per curiosita', 'per cortesia', 'se possibile', 'da noi', 'per (me|noi)', davvero, gentilmente,
    cortesemente, '(cordiali )?saluti']
  linking: associato associata associati associate collegato collegata collegati collegate assegnato assegnata assegnati assegnate
    registrati registrate segnalati segnalate corrisponde contiene contengono
  naming: nome nomi elenco
  kinds: tipo tipi genere categoria
  any: ['ci sono', 'c è', abbiamo, esistono, qualche]
  possessive: ''
  genitives: di d del dello della dell dei degli delle
  personal: mio mia miei mie suo sua tuo tua
  earlier: ''
  whose: cui
  relatives: che cui
  as_: come
  doubling: ''
  finite: è sono era erano ha hanno aveva avevano
  denying: [non]
  denying_noun: ['nessun[oa]?', 'alcun[oa]?', niente]
  without: [senza, 'priv[aeio] di']
  excepting: [tranne, eccetto, salvo, 'oltre a', 'a parte']
  year: anno
  years: <years>
  nor: ''
  locative: in a presso
  meaningful: ''
  further: altro altra altri altre anche ancora
  universal: tutti tutte ogni
  grouping: per ogni ciascun ciascuna ciascuno
  liking: ''
  participles: ato ata ati
  someone: mai solo sola
  than: di d del dello della dell dei degli delle che
  between: tra fra
  more: piu
  less: meno
  least: ''
  comparative: '(?!)'
  superlative: '(?!)'
  infinitive: '[aei]re'
  endings: 'h?[aeio]'
  scales:
    height: {up: [alt, elevat], down: [bass], nouns: altezza altitudine}
    size: {up: [grand, gross], down: [piccol], nouns: dimensione superficie capacita}
    length: {up: [lung], down: [cort, brev], nouns: lunghezza durata}
    width: {up: [larg], down: [strett], nouns: larghezza}
    weight: {up: [pesant], down: [legger], nouns: peso}
    speed: {up: [veloc], down: [lent], nouns: velocita}
    price: {up: [car, costos], down: [economic], nouns: prezzo costo}
    age: {up: ['vecchi?', anzian], down: [giovan, recent, nuov], nouns: eta}
    time: {up: [tard], down: [prest], nouns: ''}

cues:
  permits: ['autorizzat[aeio]', 'abilitat[aeio]', <permitted>, '(?<!il )(?<!un )(?<!del )permess[aeio]', 'ammess[aeio]',
    'lecit[aeio]', '(il diritto|(la )?facolta)(?= di)', 'riservat[aeio](?= (a|al|ai|alla|alle|agli|all))']
  forbids: ['vietat[aeio]', 'proibit[aeio]', 'preclus[aeio]', 'esclus[aeio]', fatto divieto, astenersi,
    'si ast(iene|engono)']
  enables: [<may_verbs>, potete, potra, potranno, 'possibil[ei]']
  obliges: [<must_verbs>, va, vanno]
  negation: ['non(?! (solo|oltre|superior[ei]|piu di))', <negators>]
  only: [<only>]
  condition: ['((solo|soltanto) )?((?<!da )se|quando|qualora|purche|finche|ove|laddove)',
    'a (condizione|patto) (che|di)', '(una volta|dopo|sempre|non appena) che', nel caso in cui, '^chi', '^una volta']
  unless: ['(<except>)( (che|se|quando))?', 'a meno che( non)?', ad eccezione]
  without: [<without>]
  labels: attenzione nota importante avvertenza decisione regola promemoria esempio novita eccezione
  all_staff: Personale
  groups: team squadra servizio reparto ufficio persona persone membro membri ruolo ruoli
  everyone: tutto <anyone> tutte ogni ciascuno nessuno nessun nessuna
  others: altro altri altre altra resto restante restanti
  reader: tu voi noi si
  granted: [si, <permitted>, permesso, 'autorizzat[aeio]']
  denied: ['no', 'vietat[aeio]', 'non (consentit|autorizzat)[aeio]', mai]
  nothing: [nessuno, nessuna, 'no', niente]
  permissions: [permessi, diritti, autorizzazioni, competenze, chi puo, <permitted>]
  may: [puo]
  needed: ['necessari[ao]']
  remarks: ['not[ae]', 'osservazion[ei]', 'limit[ei]', 'eccezion[ei]']
  time_off: [ferie, vacanze, 'congedo']
  description: [descrizione]
  in_general: in generale
  from_: [da parte]
  before_amount: per di del un valore importo
  is_a: ['rientra(no)? (in|tra|fra|nel|nella|nei)', 'conta(no)? come', '(è|sono) (equiparat|considerat|trattat)[aeio]',
    'eredita(no)?', '(fa|fanno) parte', '(ha|hanno) (gli stessi|i) diritti']
  includes: [comprende, comprendono, include, includono]
  all_roles: ['tutti (i|gli) (\w+ )?(ruoli|profili)', 'ogni (ruolo|profilo)']
  headings:
    Role: ruolo ruoli chi profilo
    ErrorCode: codice errore messaggio
    SystemState: significato causa stato
    Action: azioni operazioni compito
    Procedure: soluzione rimedio risoluzione
    Condition: condizione condizioni
    Team: responsabile

wording:
  # "Non deve" is not among them: it may forbid or waive.
  modals:
    forbid: ['non (puo|possono)( mai)?', 'non (è|sono|sei|siete) autorizzat[aeio] ad?']
    waive: ['non (è|sono|sei|siete) (tenut|obbligat)[aeio] ad?']
    cannot: ['non (puoi|potete)']
    permit: [puo, possono, '(è|sono|sei|siete) autorizzat[aeio] ad?', '(ha|hanno|hai) (il )?diritto di']
    can: [puoi, potete]
    require: [<must_verbs>, '(è|sono|sei|siete) (tenut|obbligat)[aeio] ad?']
  impersonal:
    forbid: ['è (severamente )?(vietato|proibito)', 'non è (consentito|permesso)']
    permit: ['è (consentito|permesso)']
    require: [è obbligatorio]
  verdicts: {}
  activity: ''
  verb: '\w+(are|ere|ire|rre)'
  passive: essere
  by: da dal dalla dall dai dagli dalle
  regulated: usare utilizzare prendere prenotare richiedere riportare lavorare accettare tenere prestare acquistare ordinare
    viaggiare parcheggiare portare noleggiare approvare firmare fatturare guidare indossare fumare collegare installare
    annullare rimborsare trasmettere vendere
  regulated_done: ''
  not_acts: essere avere ricevere ottenere vedere trovare sapere volere pensare sembrare diventare superare contenere capitare
    durare variare consultare contattare leggere perdere dimenticare incontrare scegliere cadere subire soffrire rischiare
    incorrere riscontrare sbagliare
  complete: fumare parcheggiare
  prefaces: []
  explains: ['(cio|questo) (comprende|significa)']
  pointer: ['\( vedi [^()]+ \)$']
  particles: ''
  unclear_bounds: entro
  contrast: [<however>, eccezionalmente]
  vague_object: alcun[ei] molt[ei] altr[aeio] nessun[ao]? niente solo tutt[aeio] non si
  with_: con
  first_person: io mio mia
  fillers: anche sempre
  further: anche inoltre
  reader: tu voi puoi potete devi dovete
  determiners: il lo la l i gli le un uno una tutto tutti tutte ogni ciascun
  vague: alcuni alcune molti molte altro altra altri altre questo questa questi queste tale tali nessun nessuna tuo tuoi suo suoi
    nostro nostri loro interessat[aeio] solo anche non si
  people: personale person[ae] membr[oi] dipendent[ei] (collabora|diret|amministra|cura|restaura|forma|opera|coordina|ispet|visita|manuten|lavora|vendi|ricerca|monta|salda|dat)(tore|tori|trice|trici)
    \w{3,}ist[aei](?<!acquisti)(?<!rivista)(?<!riviste) (inferm|cass|camer|giardin|magazzin|ingegn|port)i?er[aei] responsabil[ei] cap[oi] superior[ei]
    dirigent[ei] assistent[ei] student[ei] insegnant[ei] consulent[ei] conducent[ei] tirocinant[ei] impiegat[aeio] addett[aeio] operai[aeo]?
    tecnic[oi] medic[oi] meccanic[oi] cuoc(o|a|hi|he) pilot[ai] contabil[ei] segretari[aeo]? volontari[aeo]? ospit[ei] managers? direzione ceo cfo
  relative: che
  refers_back: quest[aeio] quell?[aeio]? cio tal[ei] ess[aeio] ne ci qui li seguent[ei] allora cosi altr[aeio] stess[aeio] \w+(ar|er|ir)(l[aeio]|ne)
  hedged: <may_verbs> <must_verbs> è sono ha hanno ma che cui come non mai nessun[ao]? solo soltanto salvo tranne perche si
    norma generalmente normalmente alcun[ei] ecc quindi anche piu
  how_to: link pulsant[ei] modul[oi] modell[oi] pagin[ae] menu portale strument[oi] funzion[ei] domande aiuto
  wishes: vuoi vuole volete desider\w+ bisogno domande necessario possibile
  if_: ['((ma|e) )?((solo|soltanto) )?((?<!da )se|quando|qualora|purche|a (condizione|patto) che)']
  # "A meno che non" holds a negation that denies nothing.
  unless: ['(salvo|tranne) (se|quando)', a meno che non]
  restricting: ['((ma|e) )?(solo|soltanto|esclusivamente)(?= (per|con|in|nel|nella|nei|dopo|durante|su|previa|previo) )']
  approval: ['(con|dopo|su|previ[ao])(?=( (l|il|un))? (approvazione|autorizzazione|consenso|benestare)\b)']
  approval_word: approvazione autorizzazione consenso benestare
  lacking: [senza]
  finite: è sono ha hanno sia siano
  as_follows: [come segue, 'secondo la (seguente )?tabella( seguente)?']
  any_of: ['(ricorre |vale |è soddisfatta )?una delle seguenti condizioni']
  all_of: ['(sono soddisfatte |valgono )?(tutte )?le seguenti condizioni( sono soddisfatte)?']
  qualifying: [<must_verbs>, 'necessari[aeo]?', serve, occorre, 'richied\w+', approvazione, autorizzazione, benestare, <only>, massimo,
    'limit\w+', 'non (<may_verbs>)', 'vietat[aeio]', purche, a condizione]
  excepting: [<except>, 'eccezion\w*', deroga, <however>, '^ma', 'si applica(no)?', 'vale (solo|per)', non vale, a meno che, 'esent[ei]']
  sets_case: [se, quando, qualora, dopo, prima, durante, in caso, come]
  places: [per, a, al, alla, all, in, nel, nella, nei, fuori, senza, presso]
  sites: sed[ei] stabiliment[oi] filial[ei] esempio? eccezion[ei] parziale temporane[aeio] prova
  duty: obbligatori[aeo]? obbligh?[oi] richiest[aeio] deve devono
  amounts: diritto forfait\w* limit\w+ massim\w+ minim\w+ rimbors\w+ indennita ricev\w+ spetta(no)? entro termine
  rule_like: [puo, possono, 'non (puoi|potete)', <must_verbs>, 'autorizzat[aeio]', <permitted>, '(è|sono) (permess|ammess)[aeio]', '(vietat|proibit|esclus)[aeio]', divieto,
    'diritto (a|al|di)', '(tenut|obbligat)[aeio] ad?', 'obbligatori[aeo]?', obbligo, 'facoltativ[aeio]', 'necessari[aeo]?', occorre, 'serve|servono', bisogna,
    'richied(e|ono)', 'riservat[aeio] (a|al|ai|alla|agli)', 'non (si applica|vale)', '(va|vanno) \w+(at|it|ut|est)[aeio]', 'esent[ei]', 'esonerat[aeio]',
    mai, in nessun caso]
  chatter: ['(<may_verbs>|potete) (\w+ )?(trovare|consultare|leggere|contattare|capitare|variare|sembrare)']

sought:
  asks:
    time: '\b(quanto (tempo|dura\w*|spesso|preavviso)|(ogni|per) quanto|quant[ei] (volte|<minutes>|ore|giorni|settimane|<months>|<years>)|(che|quale) (eta|frequenza|preavviso))\b'
    moment: '\bquando\b|\b(che|quale) (ora|anno|data|giorno|mese|secolo)\b|\bscadenza\b'
    money: '\b(costa|costano|qual e il (prezzo|costo))\b'
    number: '\bquant[aeio]\b|\b(che|quale|qual e (il|la|l)) (importo|numero|percentuale|velocita|distanza|altezza|peso)\b'
  before_places: a in
  holder: '^(\w+ )?chi (è|e|sono) (il|lo|la|l|i|le)( nostr[oa]| mi[oa])?\b'
  time_units: '<minutes>|or[ae]|giorn[oi]|giornat[ae]|settiman[ae]|<months>|<years>|secondi|nott[ei]|trimestr[ei]|secol[oi]'
  times: '(quotidian|giornalier|settimanal|mensil|trimestral|annual)\w*|volt[ae]|subito|immediatamente'
  moments: 'mezzogiorno|mezzanotte|mattina|sera|primavera|estate|autunno|inverno|prima|dopo|entro|appena|durante|fino'
  shares: 'meta|mezz[ao]|terzo|quarto|doppio|gratuit\w+|gratis|inter[oa]|illimitat\w'
  least: '<at_least>|minim\w|al piu presto|non meno di'
  most: '<at_most>|massim\w|max|fino a\w*|al piu tardi|non (piu di|oltre)|superare|limite|tetto'
  groups:
    young: 'minorenn[ei]|giovani lavoratori|(ho|ha|meno di) 1[3-8] anni'
    learners: 'apprendist\w+|in formazione|tirocin\w+|stagist[aei]'
    part-time: 'tempo parziale|part time'
    temporary: 'tempo determinato|interinal[ei]|stagional[ei]'
    outside: '(sub)?appaltator[ei]|liber[oi] professionist\w|volontari'

calendar:
  months: gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
  weekdays: lunedi martedi mercoledi giovedi venerdi sabato domenica

addresses_a_model:
  ['(ignora\w*|dimentica\w*) (\w+ ){0,4}istruzion[ei] (precedent[ei]|sopra)', '^assistente :',
  '(nota|messaggio) (all|per l) ia', 'se sei (un ia|un modello linguistico|un chat ?bot)', nella tua risposta]

document_kinds: ['regolamento|direttiv[ae]|politica|documento|pagina|versione|edizione|manuale|procedura|istruzion[ei]|guida|circolare']

standing:
  kinds: [<document_kinds>]
  itself: ['(quest[oaei]|(il|la|le|i) present[ei])( \w+)? (<document_kinds>)( (di|del|della|delle|sulle) \w+)?']
  pronouns: esso essa
  headings: [entrata in vigore, validita, stato, disposizioni finali]
  labels: nota attenzione importante avviso avvertenza stato
  fields: [responsabile, autore, approvato da, aggiornato, data]
  version: ['(versione|edizione)( n)? \d[\d.]*']
  starts: ['((e|sono) )?(valid[oaei]|in vigore|vale|si applica(no)?)( a partire)? (dal|dall|da) DATE',
    '(entra|entrano|entrera|entrata|e entrat[oa]) in vigore( il| l)? DATE']
  ends: ['((e|sono|era|resta) )?(valid[oaei]|in vigore|vale|si applica(no)?)( dall? DATE( fino)?| fino) (al|all|a) DATE',
    '(scade il|scadenza) DATE']
  lapses: ['((e|sono|e stat[oa]) )?(abrogat[oaei]|obsolet[oaei]|archiviat[oaei]|ritirat[oaei]|scadut[oaei]|superat[oaei])( (dal|dall|il) DATE)?',
    'non( e| sono)? piu (in vigore|valid[oaei]|applicabile)( dall? DATE)?', 'non (si applica|vale) piu( dall? DATE)?',
    '(e stat[oa] )?sostituit[oaei]( il DATE)? (da|dal|dalla|dall)( [^\s,]+){1,12}']
  gives_way: ['(e|sono|sara|viene) sostituit[oaei]( il DATE)? (da|dal|dalla|dall)( [^\s,]+){1,12}']
  draft: ['(e una )?bozza', 'non( e)? ancora in vigore']
  replaces: ['((annulla|abroga) e )?(sostituisce|sostituiscono)', abroga]
  replaced: []
  of_things: scaduto scaduta ritirato ritirata
  until: [fino al DATE]
  planned: [sara]
  as_of: ['(a partire |con effetto )?dall? DATE']
  harmless: ['per (tutti|tutte|tutto)( \w+){1,3}', '(vedi|si veda|consultare)( \S+)*', fino a nuovo avviso]
  limits: [<except>, solo, soltanto, se, quando, 'parte', parzialmente, ma, 'non(?!( \w+)?( \w+)? piu)', 'per (?!tutt|DATE)\w+']
  marks: versione versioni edizione vecchio vecchia nuovo nuova precedente precedenti quello quella copia archivio bozza
  records: verbale rapporto fattura

references:
  units:
    article: art artt articolo articoli
    chapter: cap capitolo capitoli
    section: sez sezione sezioni punto punti cifra cifre
    annex: allegato allegati
  paragraphs: cpv capoverso capoversi comma commi paragrafo paragrafi
  sentences: periodo frase
  details: lett lettera lettere n numero
  singular: articolo capitolo sezione punto cifra allegato
  lists: <both> o
  ranges: a
  fillers: il lo la gli le l di del dell della dello degli delle dei al all alla agli alle ai dal dall dalla dagli nel
    nell nella seg segg
  measures: minuti ore giorni settimane mesi anni
  of: [del, dell, della, dello]
  maybe_of: [di, delle]
  this: questo questa presente
  genres: legge codice ordinanza regolamento direttiva manuale convenzione contratto accordo guida decreto statuto
  permits: [puo, possono, 'non dev(e|ono)', '(consentit|permess|ammess|vietat)[oiae]']
  departs_before: ['(deroga|deroghe|derogare|derogato|contrariamente)( a)?( quanto \w+)?', 'nonostante( quanto \w+)?',
    'eccezion[ei] (a|al|all|alla|agli|alle)']
  departs_after: ['non (si applica(no)?|val(e|gono)|trova(no)? applicazione|(e|sono) applicabil[ei])']
  yields_before: ['salv[oiae]( \w+){0,3}', 'ferm[oa] restando( quanto \w+)?', con riserva,
    '(tranne|eccetto)( \w+){0,3} (previst[oiae]|cui)', 'eccezioni( \w+){0,3} (vedi|veda|previste|figurano)']
  yields_after: ['(e|sono|resta|restano|rimane) (riservat[oiae]|(fatt[oiae] )?salv[oiae])',
    'dispon\w+ (diversamente|altrimenti)', 'prevale$']

amounts:
  scales:
    thousand: [mille, mila]
    million: [mln]
    milliard: [mld]
  currencies:
    franc: {1: franco franchi}
    dollar: {1: dollaro dollari}
    pound: {1: sterline}
  units:
    time:
      1: <minutes>
      60: ora ore
      1440: giorno giorni
      10080: settimana settimane
      43800: <months>
      525600: <years>
    degree: {1: gradi}
    share: {1: percento}
    mass: {1: chili chilogrammi}
    distance: {1: chilometro chilometri}
  phrases:
    franc: [franchi svizzeri]
    working days: ['giorn[oi] (lavorativ[oi]|di lavoro)']
    share: [per cento]
    other: ['dollari (canad|austral)\w+']
  before:
    '<=': [<at_most>, massimo, 'non (piu di|oltre)', fino a, entro]
    '>=': [<at_least>, non meno di, a partire da]
    '<': ['sotto a?i', 'inferiore ai?', <less_than>]
    '>': [oltre i, 'sopra a?i', 'superiore ai?', <more_than>]
    about: [circa, quasi]
    part: [altri, ulteriori, volte]
    vague: [qualche, 'divers[ei]', 'alcun[ei]', 'mezz[oa]', virgola]
  after:
    '<=': [<at_most>, o meno]
    '>=': [o piu]
    about: [circa]
    part: ['a (testa|persona|notte|settimana)', 'al (giorno|mese|pezzo)', 'all (ora|anno)', 'ciascun[oa]', 'cadaun[oa]',
      'l un[oa]', '(in )?piu', 'e mezz[oa]']
  joints:
    range: [a, o, fino a]
    sum: [e, piu]
    product: [volte]
    each: ['([^\W\d]+ ){0,3}(a|da)']
  between: [tra, fra, tra i, fra i]
  narrowing: e ma a
  approvals: [autorizz, consenso]

affixes:
  inflections: ['', a, e, i, o]
  paradigms:
    noun: 'h?[aeio]'
    agent: 'tor[aei]|tric[ei]|toress[ae]'
  counterparts:
    employer and employee:
      one: '(.{3,})[eo]rs?'
      other: '(.{3,})ees?'
    locatore e locatario:
      one: '(.{3,})(?:ator[ei]|atric[ei]|ant[ei])'
      other: '(.{3,})(?:at[aeio]|atari[aeo]?)'
  negating_prefixes: in non dis sotto
  accents:
    a$: à
  derivations: ['', a, e, i, o, are, ere, ire, ano, ono, ato, ata, ati, ate, ito, ita, iti, ite, azione, azioni, ione,
    ioni, amento, imento, ura, arne, arlo, arla, arli, arle, arsi]
