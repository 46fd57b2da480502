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
granted: firmato firmata rilasciato rilasciata concesso concessa approvato approvata verificato verificata controllato
  controllata confermato confermata
reversing: dis de im es s
undoing: togliere rimuovere revocare ritirare
cases: ''
staff: personale dipendente dipendenti collaboratore collaboratori collaboratrice collaboratrici colleghi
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
may: '\b(posso|<may_verbs>|potrei|[eè] permesso|il permesso di|consentito|lecito|autorizzat[aeio]|<prohibitions>|diritto di|facolta di|abilitat[aeio]|ammess[aeio]|va bene se|[eè] (possibile|ok))\b|(?<=\w )(ok|possibile)$'
not_may: '^(?!.*\b(ho|hai|ha|abbiamo|avete|hanno|avrei)\b).*@(il permesso|diritto|facolta) di\b|@il permesso di (soggiorno|lavoro|dimora)\b|\w @e permesso( \w+)?$|@(puoi|puo) (dirmi|confermarmi|dirci)\b|\bmi @(puoi|puo) (dire|confermare)\b'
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
  how_much: ['(a |di )?quant[aeio]', 'qual (è|e|era|sara)']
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
    rimborsano rimborsa rimborsato pagano paga pagato numero esattamente soldi ammonta ammontava viene danno
  spending: costa costare spendere
  limits: puo posso massimo limite
  per: per al all alla a ogni
  in_past: [potevo, poteva, dovevo, doveva, bisognava, 'era (permesso|consentito|vietato|obbligatorio)',
    '(quanto|qual) era', ammontava, 'spettava(no)?']

stating:
  price_leads: per da di a
  one: ['(?!)']
  exactly: esatti esattamente solo
  other_sums: budget sconto stipendio salario acconto spedizione risparmio limite soglia restano rimangono mancia iva
  earlier: gia ieri scorso scorsa precedente speso
  other_times: tra fra fa dopo prima entro preavviso anticipo ogni restano
  per_piece: ciascuno ciascuna cadauno cadauna uno una pezzo unitario
  measures: durata numero
  it: esso essa è
  lying: figura figurano sia siano
  was: stato stata
  presence: presenza presente presenti
  spans:
    service: {said: [qui, azienda, ditta, lavoro, servizio, anzianita], named: [anzianita, servizio]}
    age: {said: [eta], named: [eta]}
  belonging: ['^(io |ora |adesso |se |e )?lavor(o|iamo)', '(trasferit|assunt|impiegat|basat)[aeio]', mi trasferisco,
    '(mia sede|mio contratto|mio ufficio)', 'ho (ora |adesso )?una?']
  being: [sono, siamo]
  towards: verso via da
  away: da
  visiting: ['visit\w+', 'viagg\w+', 'trasfert[ae]', 'vol[oi]', hotel, albergo, andare, vado, 'riunion[ei]', fiera, 'fornitor[ei]',
    'abito', vivo, oggi, domani, '(questa|prossima) settimana', '(lune|marte|mercole|giove|vener)di']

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
    distance: {1: chilometri}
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
