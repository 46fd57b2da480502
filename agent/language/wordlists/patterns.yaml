# The everyday words of questions on a graph, which an ontology cannot be expected to list. No word of one trade.
# Each entry has its words in English, German, French and Italian: folded, and as a dictionary lists them.
# "come_from" is a word with its particle.

# What a relation can mean. The words of one sense read the same way round: "teach" is no "learn".
relations:
  lead: [lead led leader head manage manager run direct director chair boss chief charge_of head_up captain command,
    leiten leiter leiterin leitung fuhren chef chefin managen vorstehen stehen_vor vorsitz,
    diriger directeur directrice chef mener piloter gerer, dirigere direttore guidare capo gestire]
  supervise: [supervise supervisor oversee manage manager boss superior,
    betreuen betreuer betreuerin beaufsichtigen vorgesetzte vorgesetzter chef chefin,
    superviser superviseur encadrer superieur, supervisionare supervisore superiore]
  report: [report_to answer_to work_under, berichten_an unterstellen unterstehen rapportieren, rapporter, riportare rispondere_a]
  responsible: [responsible accountable charge_of look_after care_of handle cover, zustandig verantwortlich verantworten kummern betreuen,
    responsable occuper charge_de, responsabile occupare]
  own: [own owner possess, besitzen besitzer eigentumer eigentumerin inhaber, posseder proprietaire, possedere proprietario]
  belong: [belong, gehoren gehort, appartenir, appartenere]
  part: [part_of, teil_von, partie_de, parte_di]
  member: [member work employ staff involve participate participant part_in assign crew serve_on serve_in join,
    mitglied angehoren arbeiten mitarbeiten mitarbeiter mitarbeitende beschaftigen angestellt tatig beteiligen beteiligt
      mitwirken wirken_mit mitmachen teilnehmen zuteilen dabei,
    membre travailler participer affecter, membro lavorare partecipare assegnare]
  located: [locate location situate base based_in house keep kept store sit lie stand find found_in station office headquarter,
    befinden stehen liegen sitzen sitz standort lagern aufbewahren unterbringen untergebracht ansassig finden stationieren buro beherbergen,
    situer trouver baser stocker abriter siege, situare trovare ubicare sede conservare ospitare]
  live: [live reside resident, wohnen leben wohnort wohnhaft, habiter vivre resider, abitare vivere risiedere]
  host: [host run_on deploy, hosten laufen_auf, heberger tourner_sur, girare_su]
  use: [use user utilise utilize need rely depend require work_with, nutzen benutzen verwenden einsetzen setzen_ein einsatz brauchen
      benotigen angewiesen abhangen hangen_ab abhangig,
    utiliser besoin dependre necessiter, usare utilizzare bisogno dipendere richiedere]
  operate: [operate operator run, betreiben betreiber bedienen, exploiter exploitant, operare gestore]
  make: [make made maker manufacture manufacturer produce producer build built builder,
    herstellen stellen_her hersteller produzieren produzent fertigen bauen,
    fabriquer fabricant produire construire, fabbricare produrre produttore costruire]
  create: [create creator develop developer design designer, erstellen entwickeln entwerfen schaffen erschaffen,
    creer developper concevoir, creare sviluppare progettare]
  write: [write wrote written writer author pen coauthor, schreiben verfassen verfasser autor autorin,
    ecrire rediger auteur, scrivere redigere autore]
  publish: [publish publisher, veroffentlichen publizieren herausgeben verlegen, publier, pubblicare]
  fund: [fund funding funder finance sponsor back backer pay_for money bankroll grant,
    fordern forderer forderung finanzieren finanzierung sponsern bezahlen zahlen geld geldgeber,
    financer financement subventionner argent, finanziare finanziamento sovvenzionare soldi]
  supply: [supply supplier deliver provide provider vendor source buy_from get_from order_from sell_us,
    liefern beliefern lieferant zulieferer beziehen bereitstellen bestellen_bei kaufen_bei, fournir fournisseur livrer, fornire fornitore consegnare]
  sell: [sell seller, verkaufen vertreiben, vendre, vendere]
  buy: [buy bought buyer purchase order, kaufen bestellen kaufer, acheter commander, comprare acquistare ordinare]
  result: [result come_from come_out stem originate arise emerge derive produce yield output outcome,
    hervorgehen gehen_hervor entstehen stammen resultieren ergebnis hervorbringen herauskommen,
    resulter provenir issu decouler, risultare provenire derivare nascere]
  contain: [contain include comprise consist made_of made_from go_into, enthalten umfassen bestehen_aus beinhalten stecken,
    contenir comprendre, contenere comprendere]
  maintain: [maintain maintenance service repair fix, warten wartung reparieren instandhalten pflegen,
    entretenir entretien reparer, manutenzione riparare]
  check: [check inspect inspector inspection audit auditor examine, prufen prufer kontrollieren inspizieren auditieren,
    controler inspecter verifier, controllare ispezionare verificare]
  review: [review reviewer referee, begutachten gutachter, relire, revisionare]
  approve: [approve approver sign_off authorise authorize, genehmigen bewilligen freigeben geben_frei, approuver autoriser, approvare autorizzare]
  teach: [teach taught teacher instruct instructor lecture lecturer tutor, unterrichten lehren dozieren dozent lehrer,
    enseigner enseignant, insegnare insegnante docente]
  attend: [attend enrol enroll take participate part_in sign_up, besuchen belegen teilnehmen nehmen_teil einschreiben,
    suivre assister inscrire, frequentare iscrivere]
  serve: [serve cover, bedienen abdecken decken_ab versorgen, desservir couvrir, servire coprire]
  travel: [run_on operate_on drive_on travel sail fly, fahren verkehren unterwegs fliegen, circuler rouler, circolare viaggiare]
  fit: [fit suit suitable compatible take, passen passend kompatibel eignen geeignet, compatible convenir adapter, compatibile adatto]
  qualify: [certify certification certificate qualify qualification license licence accredit,
    zertifizieren zertifizierung zertifikat qualifizieren qualifikation, certifier qualifier habiliter, certificare qualificare abilitare]
  stop: [stop_at call_at, halten_in halten_an anlaufen anfahren, arreter, fermare]
  carry: [carry transport haul, transportieren befordern, transporter, trasportare]
  show: [show display exhibit, zeigen ausstellen, exposer montrer, esporre mostrare]
  replace: [replace supersede succeed successor, ersetzen ablosen nachfolger, remplacer successeur, sostituire successore]
  deputise: [deputy deputise deputize substitute cover_for, vertreten vertretung stellvertreter stellvertretung,
    suppleant suppleer, supplente vice]
# A question's word of the first sense may mean a relation of the others, and not the other way round.
wider: {responsible: lead supervise own maintain operate, belong: member own part, member: belong part, own: belong,
  part: member belong, located: live host part belong, create: make write, make: create}
# A relation of this sense can be said with this phrase too, whose verb reads the other way round.
implied: {report: supervised by}
# Of several relations between two classes, a bare "of", "in" or "from" means one of these.
belonging: member belong part located
# These say nothing of which end is which, and so nothing of a relation from a class to itself.
undirected: member belong part located responsible own contain result
# Who does these is a person.
personal: lead supervise write teach
# Nobody does these: "who took it?" does not ask what it fits.
impersonal: fit

# Words for one class or one property. None is narrower than another.
things:
  - [equipment device instrument apparatus kit gear hardware, gerat instrument apparat ausrustung, appareil equipement instrument, apparecchio strumento attrezzatura]
  - [machine machinery equipment, maschine anlage, machine, macchina macchinario]
  - [group team, gruppe team arbeitsgruppe, groupe equipe, gruppo squadra team]
  - [department dept, abteilung, departement, reparto dipartimento]
  - [company firm business, firma unternehmen, entreprise societe, azienda ditta impresa]
  - [customer client, kunde kundin, client, cliente]
  - [supplier vendor, lieferant zulieferer, fournisseur, fornitore]
  - [manufacturer maker producer, hersteller produzent, fabricant, produttore]
  - [employee staff worker colleague, mitarbeiter mitarbeitende mitarbeiterin angestellte, employe collaborateur, dipendente collaboratore]
  - [site location, standort, site, sede]
  - [plant factory, werk fabrik, usine, fabbrica stabilimento]
  - [warehouse depot, lager depot, entrepot depot, magazzino deposito]
  - [shop store, laden geschaft filiale, magasin, negozio]
  - [city town, stadt, ville, citta]
  - [country nation, land staat, pays, paese nazione]
  - [building, gebaude, batiment, edificio]
  - [room, raum zimmer saal, salle, stanza sala]
  - [paper publication article, publikation veroffentlichung aufsatz, publication, pubblicazione]
  - [application app software, anwendung applikation, application logiciel, applicazione]
  - [part component, teil bauteil komponente, piece composant, componente pezzo]
  - [course class, kurs, cours, corso]
  - [contract agreement, vertrag, contrat, contratto]
  - [ship vessel boat, schiff, navire bateau, nave]
  - [port harbour harbor, hafen, port, porto]
  - [price cost, preis kosten, prix couter cout, prezzo costare costo]
  - [weight weigh, gewicht wiegen, poids peser, peso pesare]
  - [salary wage earn, lohn gehalt verdienen, salaire gagner, stipendio guadagnare]
  - [revenue turnover, umsatz, '', fatturato]

# The last words of the names of classes that "who" and "where" ask for, and of properties that hold a year.
organisations: [team crew group squad department unit division company firm supplier vendor manufacturer carrier partner contractor
    provider agency,
  team gruppe abteilung firma lieferant hersteller, equipe service entreprise fournisseur, squadra reparto azienda fornitore]
places: [place location site region area zone district country city town village building room hall floor wing ward office campus
    venue branch store shop plant factory farm field warehouse depot port harbour harbor airport station centre center gallery facility,
  ort standort region land stadt gebaude raum filiale werk lager, lieu site pays ville batiment salle, luogo sede paese citta edificio sala]
years: [built founded established opened commissioned released launched acquired installed manufactured born joined hired,
  baujahr gebaut gegrundet, '', '']
people: [person people employee staff worker member colleague manager engineer researcher developer designer author writer teacher
    lecturer professor instructor trainer coach student pupil trainee apprentice doctor nurse surgeon patient driver pilot captain
    sailor mechanic officer agent clerk consultant lawyer attorney architect editor actor director player curator chef cook farmer
    inspector auditor volunteer guest customer client tenant owner user contact expert assistant accountant planner,
  person mitarbeiter mitarbeitende angestellte mitglied kunde lehrer arzt patient fahrer,
  personne employe collaborateur membre client, persona dipendente collaboratore membro cliente]
# A relation that is called just this leads from a thing to what it is one of.
types: [model type kind instance, modell typ bauart, modele type, modello tipo]
# Before a phrase's noun, these make it another.
qualifiers: [deputy vice assistant acting backup former previous co, stellvertretend stellvertretender ehemaliger, ancien, vice]
# Beside those of money and time, and those of one or two letters.
units: [grams kilos kilograms tons tonnes pounds lbs ounces metres meters centimetres kilometres kilometers miles feet inches litres liters
    gallons watts kilowatts megawatts kwh mwh megabytes gigabytes terabytes hectares acres sqm,
  gramm kilo kilogramm tonnen pfund meter zentimeter kilometer liter watt kilowatt megawatt hektar quadratmeter,
  grammes kilos tonnes livres metres kilometres litres, grammi chili tonnellate metri chilometri litri]
# In English, a noun with such an ending names a person too.
people_endings: '\w{3,}(ist|ician|man|woman|person)'

# From here on, each entry is a regular expression.
small:
  # Stand for people whom the question does not name.
  somebody: ['people|persons?|someone|somebody|anyone|anybody|everyone|everybody|folks', 'leuten?|person(en)?|jemand(e[mn])?',
    'personnes?|gens|quelqu un', 'person[ae]|qualcuno']
  # Change nothing in what is asked.
  idle: ['^((i m|i am|we re|we are) )?looking for|^whats|direct(ly)?(?= report)|directly(?= to)|represented|came|go|goes|went|ever|so far|to date|folks|everyone|everybody|(?<=\d )times|(?<=where )(can|do) (i|we)(?= find)|for (an?|the|my|our) (\w+ )?(report|audit|meeting|presentation|newsletter|slides)',
    '^(ich|wir) (brauchen?|suchen?|benotigen?)(?= fur )|gar|bisher|bislang|jemals|allen|denen|leuten|kommen|kam|kamen|(fur (den|die|das|eine?n?|meine?n?|unsere?n?)) \w*(bericht|audit|sitzung|prasentation)',
    'deja|jusqu ici|pour (le|un|mon|notre) rapport', 'cui|finora|gia|per (il|un) rapporto']
  # After "which", ask as "who" does.
  firm: ['compan(y|ies)|firms?|organi[sz]ations?', 'firm(a|en)|unternehmen|organisation(en)?', 'entreprises?|societes?', 'aziend[ae]|ditt[ae]']
  # Ask what hangs on a thing, and then it does not matter what befalls that.
  affected: ['affected|impacted|hit', 'betroffen(en?)?', 'concernee?s?|touchee?s?', 'coinvolt[oaie]|colpit[oaie]']
  failing: ['down|fails?|failed|failure|outage|breaks?|broke|closed|closes|closure|stops?|stopped|shuts?|offline|recall',
    'ausfall|ausfallt|ausfiele|geschlossen|schliesst|stillsteht|storung|ruckruf', 'panne|tombe|ferme', 'guasto|chiude']
  # Only repeat that two names are to meet.
  together: ['together|jointly|in common', 'zusammen|miteinander', 'ensemble', 'insieme']
  # After "where", ask for an origin, which need be no place.
  whence: ['from$', 'woher|her$', 'd où', 'da dove']
  # Stand for what an earlier sentence has named: for the thing, for its owner, for its place, or beside its class.
  it: ['it|he|she|him|they|them|her$|her(?= (and|at|in|on|to|for|with|as) )|(that|this)( one)?$', 'er|sie|ihn|ihm|ihr$|ihnen|es|das$|dies$|(?<=ist )das',
    'il|elle|ils|elles|lui|eux|ca|cela', 'lui|lei|esso|essa']
  he: ['he|she|him|his|her', 'er|sie', 'il|elle', 'lui|lei']
  its: ['his|her|its|their', '(sein|ihr)(e[mnrs]?)?|dessen|deren', 'son|sa|ses|leurs?', 'su[oae]|suoi|loro']
  there: ['(?<!is )(?<!are )there(?! (is|are) )', 'dort|da|dar?(an|auf|aus|bei|fur|in|mit|von|zu)', 'y|la bas', 'li']
  this: ['this|that|these|those', 'diese[mnrs]?', 'ce|cet|cette|ces', 'quest[oaie]|quel(l[oae])?']
  # Stand for something that cannot take their place.
  then: ['then|such|ones|same', 'dann|damals|solche[mnrs]?', 'alors|tel(le)?s?', 'allora|tal[ei]']
  # With these, another sentence narrows the question.
  narrowing: ['only|mean|except|exclud(e|ing)|ignor(e|ing)|interested|limit|restrict|ones|skip|omit|(leave|leaving)( \w+){0,3} out|aside|apart from|besides|other than|forget|never mind|just the|focus|(not|t|dont) (want|need|count|include|care)|(must|should|has to|have to|needs? to) (not )?(be|have)',
    'nur|ausser|meine damit|gemeint|interessieren?|interessiert|ohne|abgesehen|ausgenommen|ignorier\w*|weg(lassen)?|egal|(will|brauchen?|mochten?|wollen|zahl\w+)( \w+){0,3} (nicht|keine?n?)',
    'seulement|uniquement|sauf|sans|hormis|a part|ignore[rz]?|exclu\w*|(veux|voulons) pas', 'solo|soltanto|tranne|senza|eccetto|a parte|ignora\w*|esclu\w*|non (voglio|vogliamo)']
# How a name takes the place of such words.
owned: ["{name}'s {noun}", 'die {noun} von {name}', 'le {noun} de {name}', '{noun} di {name}']
placed: ['in {name}', 'in {name}', 'dans {name}', 'in {name}']
