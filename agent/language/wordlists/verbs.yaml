# Everyday verbs by their sense, since the models rate "sell" as near to "buy" as "purchase" is. No verb of one trade.
# Each sense has its infinitives in English, German, French and Italian, folded. A verb stands under each sense that it has.
# "hand_out" is a verb with its particle, which may stand after the object.

# These leave the meaning to their object, and so contradict no other verb.
vague: [do make take put get have go be set run carry_out perform conduct place raise handle let try start keep_on come,
  machen tun nehmen haben sein gehen kommen stellen setzen legen lassen durchfuhren vornehmen ausfuhren erledigen auslosen
    aufgeben tatigen ausuben erteilen beziehen werden ziehen stecken,
  faire prendre mettre avoir etre aller venir passer effectuer proceder realiser exercer laisser lancer,
  fare prendere mettere avere essere andare venire effettuare eseguire svolgere esercitare lasciare procedere]

senses:
  use: [use utilise utilize operate employ work_with, benutzen nutzen verwenden gebrauchen brauchen bedienen einsetzen,
    utiliser employer servir user manier, usare utilizzare adoperare impiegare servire]
  buy: [buy purchase order procure reorder acquire, kaufen einkaufen bestellen nachbestellen beschaffen anschaffen besorgen ordern erwerben,
    acheter commander acquerir racheter procurer, comprare comperare acquistare ordinare riordinare procurare]
  sell: [sell resell auction, verkaufen weiterverkaufen veraussern versteigern verticken, vendre revendre, vendere rivendere]
  give: [give give_out hand hand_out hand_over give_away offer provide distribute issue deliver supply release donate serve,
    geben abgeben mitgeben ausgeben herausgeben rausgeben aushandigen uberreichen ubergeben verteilen schenken verschenken
      offerieren anbieten spendieren spenden liefern ausliefern uberlassen servieren,
    donner remettre offrir distribuer fournir delivrer livrer filer servir,
    dare consegnare offrire regalare distribuire fornire donare servire rilasciare]
  pour: [pour serve, einschenken ausschenken servieren, verser servir, versare servire mescere]
  accept: [accept receive keep take hold_on, annehmen entgegennehmen akzeptieren behalten empfangen erhalten bekommen nehmen,
    accepter recevoir garder prendre, accettare ricevere tenere prendere]
  keep: [keep retain store hold save archive take_home, behalten aufbewahren lagern einlagern speichern archivieren ablegen aufheben mitnehmen sichern,
    garder conserver stocker archiver sauvegarder enregistrer emporter, tenere conservare trattenere archiviare salvare custodire]
  refuse: [refuse decline reject deny turn_down, ablehnen verweigern abweisen zuruckweisen ausschlagen, refuser rejeter decliner,
    rifiutare respingere negare]
  grant: [grant approve allow permit authorise authorize agree give award okay sign_off consent concede promise offer,
    gewahren genehmigen bewilligen erlauben gestatten zusagen zustimmen geben vergeben einraumen absegnen versprechen zusichern freigeben anbieten,
    accorder autoriser approuver permettre octroyer consentir donner promettre valider attribuer offrir,
    concedere autorizzare approvare permettere consentire accordare dare promettere assegnare offrire]
  release: [release clear unblock unlock validate approve free, freigeben entsperren freischalten validieren,
    liberer debloquer valider deverrouiller, rilasciare sbloccare liberare validare convalidare]
  block: [block lock freeze suspend disable deactivate, sperren blockieren deaktivieren, bloquer verrouiller suspendre desactiver,
    bloccare sospendere disattivare]
  lend: [lend loan lend_out rent_out hire_out, verleihen ausleihen leihen borgen vermieten uberlassen, preter louer, prestare affittare noleggiare]
  borrow: [borrow rent hire lease, ausleihen leihen borgen mieten leasen, emprunter louer, noleggiare affittare]
  return: [return give_back bring_back send_back, zuruckgeben zuruckbringen zuruckschicken zurucksenden retournieren,
    rendre restituer retourner renvoyer rapporter, restituire ridare rendere rispedire riconsegnare]
  pay: [pay pay_out fund finance settle cover transfer spend sponsor, zahlen bezahlen auszahlen ausbezahlen finanzieren begleichen uberweisen
    ubernehmen verguten regulieren ausgeben, payer verser financer regler virer depenser indemniser,
    pagare versare finanziare saldare liquidare spendere risarcire]
  settle: [settle resolve sort_out, regeln regulieren abwickeln beilegen, regler resoudre liquider, regolare risolvere liquidare]
  refund: [refund reimburse repay pay_back give_back compensate, erstatten zuruckerstatten ruckerstatten zuruckzahlen zuruckgeben ruckverguten
    gutschreiben entschadigen, rembourser rendre restituer dedommager, rimborsare restituire ridare risarcire]
  charge: [charge bill invoice claim expense, verrechnen abrechnen berechnen fakturieren belasten, facturer debiter, fatturare addebitare]
  collect: [collect pick_up fetch cash withdraw, abholen holen einsammeln kassieren einkassieren abheben, encaisser recuperer collecter ramasser retirer,
    incassare riscuotere ritirare raccogliere prelevare]
  waive: [waive forgive write_off drop skip omit forgo, erlassen abschreiben verzichten streichen weglassen auslassen uberspringen,
    renoncer dispenser exonerer omettre sauter, rinunciare abbuonare condonare esonerare omettere saltare]
  seize: [confiscate seize take_away impound, einziehen wegnehmen abnehmen beschlagnahmen konfiszieren einkassieren entziehen,
    confisquer saisir retirer enlever, confiscare sequestrare togliere ritirare requisire]
  send: [send send_out mail email post dispatch ship forward transmit fax, senden versenden schicken verschicken abschicken absenden rausschicken
    zustellen mailen weiterleiten ubermitteln zusenden zuschicken, envoyer expedier transmettre transferer poster adresser,
    inviare spedire mandare trasmettere inoltrare]
  submit: [submit hand_in provide present send bring attach enclose include file supply show turn_in produce,
    einreichen abgeben vorlegen vorweisen beilegen beifugen anhangen bringen schicken einschicken mitschicken nachreichen vorzeigen,
    remettre fournir presenter joindre envoyer apporter deposer soumettre produire annexer,
    consegnare presentare allegare portare fornire inviare mandare produrre]
  request: [request ask ask_for apply apply_for obtain order seek solicit get, beantragen anfordern verlangen einholen anfragen fragen bitten holen,
    demander solliciter obtenir reclamer exiger, chiedere richiedere domandare ottenere sollecitare]
  report: [report declare notify tell inform announce register flag disclose, melden anmelden deklarieren mitteilen informieren anzeigen angeben
    sagen benachrichtigen, declarer signaler annoncer informer avertir prevenir dire,
    dichiarare segnalare notificare comunicare informare avvisare annunciare dire denunciare]
  disclose: [disclose share reveal tell pass_on give_out hand_over hand_out divulge release show, herausgeben rausgeben weitergeben verraten mitteilen teilen
    offenlegen bekanntgeben sagen erzahlen zeigen nennen, divulguer communiquer partager reveler transmettre dire montrer,
    divulgare comunicare condividere rivelare dire mostrare]
  publish: [publish post upload share broadcast put_up, veroffentlichen publizieren posten hochladen teilen aushangen,
    publier poster diffuser partager afficher, pubblicare postare diffondere condividere caricare]
  view: [view see read look look_at look_up consult access open check watch, einsehen ansehen anschauen lesen nachlesen nachschauen schauen
    reinschauen sehen offnen zugreifen abrufen aufrufen angucken, consulter voir lire regarder acceder ouvrir visionner,
    consultare vedere leggere guardare accedere aprire visionare visualizzare]
  search: [search inspect go_through look_through examine check, durchsuchen durchsehen durchschauen kontrollieren untersuchen,
    fouiller inspecter controler examiner, perquisire ispezionare controllare frugare esaminare]
  check: [check test verify inspect audit review measure, prufen uberprufen kontrollieren testen checken messen, verifier controler tester mesurer,
    verificare controllare testare provare collaudare misurare]
  supervise: [supervise oversee monitor watch mind guard, beaufsichtigen uberwachen betreuen aufpassen bewachen huten, surveiller superviser encadrer,
    sorvegliare supervisionare vigilare monitorare]
  change: [change modify edit amend alter adjust correct fix update revise rectify overwrite,
    andern abandern verandern anpassen korrigieren berichtigen bearbeiten aktualisieren uberarbeiten uberschreiben verbessern ausbessern,
    modifier changer corriger rectifier ajuster adapter actualiser retoucher,
    modificare cambiare correggere rettificare aggiornare adattare ritoccare sistemare]
  swap: [swap exchange trade switch replace change substitute, tauschen umtauschen austauschen wechseln auswechseln ersetzen abtauschen,
    echanger remplacer permuter changer, scambiare sostituire cambiare permutare]
  cancel: [cancel void annul revoke terminate call_off reverse withdraw, stornieren annullieren absagen kundigen widerrufen abbrechen auflosen
    abbestellen zuruckziehen streichen, annuler resilier revoquer decommander, annullare stornare disdire revocare cancellare rescindere]
  delete: [delete erase remove wipe purge, loschen entfernen, supprimer effacer, cancellare eliminare rimuovere]
  discard: [discard dispose throw throw_away throw_out scrap destroy bin dump shred get_rid trash recycle burn,
    entsorgen wegwerfen wegschmeissen fortwerfen vernichten zerstoren verschrotten schreddern ausmustern verbrennen wegkippen,
    jeter eliminer detruire debarrasser broyer recycler bruler, buttare gettare smaltire distruggere eliminare rottamare cestinare bruciare]
  remove: [remove take_off detach break cut strip dismantle, entfernen abnehmen wegnehmen abmachen losen aufbrechen abschneiden ausbauen
    demontieren abbauen abreissen, enlever retirer oter briser couper demonter casser, togliere rimuovere levare staccare rompere tagliare smontare]
  create: [create write issue draw_up prepare fill fill_in fill_out complete draft generate produce write_up,
    erstellen ausstellen schreiben verfassen anlegen ausfullen anfertigen aufsetzen erzeugen herstellen,
    creer etablir rediger ecrire emettre remplir preparer delivrer dresser produire refaire,
    creare emettere scrivere redigere compilare preparare rilasciare stilare produrre rifare]
  record: [enter record log register input type key_in put_in note book document, eintragen erfassen eingeben notieren buchen verbuchen
    eintippen dokumentieren protokollieren aufschreiben, saisir inscrire enregistrer entrer noter rentrer consigner,
    inserire registrare immettere annotare segnare]
  sign: [sign countersign conclude initial, unterschreiben unterzeichnen signieren abschliessen visieren gegenzeichnen zeichnen,
    signer conclure parapher contresigner, firmare sottoscrivere stipulare concludere siglare]
  copy: [copy duplicate photocopy scan, kopieren fotokopieren duplizieren scannen einscannen vervielfaltigen, copier photocopier dupliquer scanner numeriser,
    copiare fotocopiare duplicare scansionare scannerizzare]
  print: [print print_out, drucken ausdrucken, imprimer, stampare]
  export: [export download extract, exportieren herunterladen runterladen downloaden, exporter telecharger extraire, esportare scaricare estrarre]
  import: [import upload, importieren hochladen einlesen einspielen, importer televerser, importare caricare]
  install: [install set_up mount fit download, installieren einrichten montieren einbauen aufspielen anbringen, installer monter configurer poser,
    installare montare configurare]
  connect: [connect plug plug_in attach insert link hook_up log_in, anschliessen einstecken verbinden anstecken reinstecken koppeln einloggen,
    brancher connecter raccorder inserer relier, collegare connettere inserire attaccare allacciare]
  merge: [merge combine join consolidate unite, zusammenfuhren zusammenlegen vereinen verschmelzen zusammenfugen mergen, fusionner regrouper reunir combiner,
    unire fondere accorpare unificare]
  split: [split divide separate, aufteilen trennen splitten stuckeln, diviser separer fractionner scinder, dividere separare frazionare suddividere]
  open: [open unlock open_up, offnen aufmachen aufschliessen aufsperren eroffnen, ouvrir deverrouiller, aprire]
  close: [close shut lock close_up finish end, schliessen abschliessen zumachen zusperren beenden, fermer cloturer clore boucler terminer,
    chiudere terminare finire]
  switch_on: [switch_on turn_on activate enable restart reboot, einschalten anschalten anmachen aktivieren starten, allumer activer demarrer redemarrer enclencher,
    accendere attivare avviare riavviare]
  switch_off: [switch_off turn_off shut_down disable deactivate stop bypass, ausschalten abschalten ausmachen deaktivieren stoppen uberbrucken,
    eteindre desactiver arreter couper, spegnere disattivare fermare arrestare]
  reset: [reset restore, zurucksetzen wiederherstellen, reinitialiser restaurer retablir, reimpostare resettare ripristinare azzerare]
  repair: [repair fix mend service maintain, reparieren flicken warten instandsetzen beheben ausbessern, reparer depanner entretenir,
    riparare aggiustare sistemare]
  clean: [clean wash rinse wipe disinfect scrub flush, reinigen putzen waschen spulen ausspulen desinfizieren saubern abwaschen,
    nettoyer laver rincer desinfecter, pulire lavare sciacquare risciacquare disinfettare]
  decorate: [paint decorate repaint renovate, streichen bemalen dekorieren schmucken renovieren lackieren, peindre repeindre decorer renover,
    dipingere verniciare decorare ridipingere imbiancare]
  pack: [pack wrap repack package label, verpacken einpacken umpacken packen etikettieren beschriften, emballer reemballer etiqueter,
    imballare reimballare confezionare etichettare]
  load: [load fill charge refuel recharge, laden verladen beladen aufladen einladen fullen befullen tanken, charger remplir recharger,
    caricare riempire ricaricare rifornire]
  unload: [unload empty drain offload, entladen abladen ausladen leeren entleeren ablassen, decharger vider, scaricare svuotare vuotare]
  consume: [eat drink consume chew taste, essen trinken konsumieren kauen verzehren probieren, manger boire consommer macher gouter,
    mangiare bere consumare masticare assaggiare]
  cook: [cook grill barbecue bake heat, kochen grillen grillieren backen aufwarmen, cuisiner cuire griller rechauffer, cucinare grigliare cuocere scaldare]
  smoke: [smoke vape, rauchen dampfen, fumer vapoter, fumare svapare]
  move: [move relocate shift carry transport transfer rearrange lift, bewegen verschieben umstellen transportieren tragen versetzen verlegen umlagern
    befordern heben, deplacer transporter bouger porter transferer soulever, spostare muovere trasportare trasferire sollevare]
  postpone: [postpone defer delay reschedule move put_off push_back carry_over roll_over carry_forward transfer,
    verschieben vertagen aufschieben verlegen ubertragen mitnehmen umbuchen, reporter decaler repousser differer deplacer ajourner,
    rinviare rimandare posticipare spostare riportare differire]
  extend: [extend prolong renew lengthen continue, verlangern erneuern fortsetzen weiterfuhren, prolonger renouveler rallonger continuer,
    prolungare prorogare rinnovare estendere allungare continuare]
  increase: [increase exceed top_up, erhohen aufstocken uberschreiten uberziehen, augmenter depasser majorer, aumentare superare alzare]
  reduce: [reduce shorten cut lower decrease, kurzen verkurzen reduzieren senken verringern, reduire raccourcir baisser diminuer,
    ridurre accorciare abbassare diminuire]
  book: [book reserve, buchen reservieren, reserver, prenotare riservare]
  organise: [organise organize arrange plan host hold schedule, organisieren veranstalten planen ansetzen abhalten, organiser planifier programmer,
    organizzare pianificare programmare]
  attend: [attend join participate enrol enroll sign_up register follow visit take_part complete, besuchen teilnehmen mitmachen anmelden einschreiben absolvieren belegen,
    suivre participer assister inscrire frequenter visiter, frequentare partecipare seguire iscrivere visitare]
  invite: [invite host accommodate put_up, einladen beherbergen unterbringen bewirten, inviter heberger loger accueillir, invitare ospitare alloggiare accogliere]
  bring: [bring bring_along take_along carry, mitbringen mitnehmen bringen mitfuhren, amener apporter emmener emporter ramener, portare]
  lead: [lead guide show_around escort accompany, fuhren begleiten herumfuhren leiten, guider accompagner conduire mener, accompagnare guidare condurre]
  enter: [enter access go_in go_into get_in get_into walk_in walk_into step_in climb_in climb_into, betreten eintreten reingehen hineingehen rein hinein einsteigen reinkommen,
    entrer acceder penetrer rentrer, entrare accedere]
  leave: [leave exit go_out quit, verlassen rausgehen weggehen ausgehen, quitter sortir partir, uscire partire]
  stay: [stay remain stay_on sleep wait, bleiben aufhalten verweilen ubernachten schlafen, rester demeurer sejourner dormir, restare rimanere fermare dormire pernottare]
  deposit: [leave drop drop_off deposit put_down, abstellen hinstellen deponieren hinterlegen ablegen hinterlassen, laisser deposer poser, lasciare depositare posare]
  park: [park leave, parken parkieren abstellen, garer stationner parquer laisser, parcheggiare posteggiare sostare lasciare]
  drive: [drive ride steer operate, fahren lenken steuern fuhren bedienen, conduire rouler piloter manoeuvrer, guidare condurre pilotare manovrare]
  travel: [travel ride fly commute, reisen fahren fliegen anreisen, voyager voler, viaggiare volare]
  wear: [wear put_on keep_on, tragen anziehen aufsetzen anhaben anlassen anbehalten, porter enfiler mettre, indossare portare calzare mettere]
  work: [work, arbeiten schaffen jobben, travailler bosser, lavorare]
  resume: [resume return come_back go_back, aufnehmen zuruckkommen zuruckkehren, reprendre revenir retourner, riprendere tornare rientrare]
  photograph: [photograph film shoot snap record, fotografieren filmen aufnehmen knipsen ablichten, photographier filmer, fotografare filmare scattare riprendere]
  translate: [translate, ubersetzen, traduire, tradurre]
  call: [call phone ring contact, anrufen telefonieren kontaktieren, appeler telephoner contacter, chiamare telefonare contattare]
  hire: [hire employ recruit engage, einstellen anstellen engagieren rekrutieren, embaucher engager recruter, assumere ingaggiare reclutare]
  dismiss: [dismiss fire sack expel, entlassen kundigen rauswerfen, licencier renvoyer congedier exclure, licenziare espellere]
  delegate: [delegate outsource assign hand_over pass_on entrust, delegieren auslagern vergeben weitergeben ubertragen beauftragen,
    deleguer confier externaliser mandater, delegare affidare esternalizzare incaricare]
  impose: [impose order mandate, anordnen verhangen verordnen, ordonner imposer infliger, imporre ordinare disporre infliggere]
  negotiate: [negotiate bargain, verhandeln aushandeln, negocier, negoziare trattare contrattare]

# These do not contradict an action of just the one sense, since they may be a way to do it: to plug a thing in may be to use it.
ways: {use: connect enter, travel: book, disclose: give}

# A verb of the one sense is never taken for an action of the other.
opposites: [buy sell, give accept, accept refuse, grant refuse, release block, lend borrow, export import, merge split, open close,
  switch_on switch_off, load unload, increase reduce, extend reduce, enter leave, hire dismiss, buy cancel, book cancel]
