entities:
- key: rule.upgrade-rec
  type: Rule
  name: Upgrade durch die Réception
  effect: permit
  source: docs/empfang/kleines-abc.md
  quote: Ist die höhere Kategorie für den ganzen Aufenthalt frei, darfst du an der Réception ein kostenloses Upgrade schenken.
- key: rule.upgrade-mgr
  type: Rule
  name: Upgrade durch Duty Manager
  effect: permit
  source: docs/empfang/kleines-abc.md
  quote: Duty Manager vergeben Upgrades nach eigenem Ermessen.
- key: rule.late
  type: Rule
  name: Late Check-out durch die Réception
  effect: permit
  source: docs/empfang/kleines-abc.md
  quote: Einen Late Check-out bis 14 Uhr gewährt die Réception, ohne jemanden zu fragen.
- key: rule.key-rec
  type: Rule
  name: Ersatzkarte gegen Ausweis
  effect: permit
  source: docs/empfang/kleines-abc.md
  quote: Eine Ersatz-Zimmerkarte stellt die Réception nur aus, wenn der Gast seinen Ausweis gezeigt hat.
- key: rule.key-hk
  type: Rule
  name: Keine Ersatzkarten durch die Etage
  effect: forbid
  source: docs/etages/carnet-des-etages.md
  quote: Le personnel d'étage n'établit jamais de carte de chambre de remplacement.
- key: rule.refund-staff
  type: Rule
  name: Keine Rückerstattung durch die Crew
  effect: forbid
  source: docs/lago/soldi-e-cassa.md
  quote: Chi fa parte della squadra non rimborsa pagamenti agli ospiti.
- key: rule.refund-rec
  type: Rule
  name: Keine Rückerstattung durch die Réception
  effect: forbid
  source: docs/lago/soldi-e-cassa.md
  quote: Nemmeno la ricezione effettua rimborsi di propria iniziativa.
- key: rule.refund-mgr
  type: Rule
  name: Rückerstattung durch Duty Manager
  effect: permit
  source: docs/lago/soldi-e-cassa.md
  quote: Il duty manager può rimborsare qualsiasi pagamento.
- key: rule.till-rec
  type: Rule
  name: Kassenabschluss an der Réception
  effect: permit
  source: docs/lago/soldi-e-cassa.md
  quote: La ricezione chiude la propria cassa a fine turno.
- key: rule.till-service
  type: Rule
  name: Kassenabschluss im Service
  effect: permit
  source: docs/lago/soldi-e-cassa.md
  quote: Il personale di sala può chiudere la cassa solo se un collega ha ricontato il denaro.
- key: rule.lost
  type: Rule
  name: Fundsachen bleiben im Haus
  effect: forbid
  source: docs/etages/carnet-des-etages.md
  quote: Le personnel d'étage n'emporte pas chez lui les objets trouvés.
- key: rule.data
  type: Rule
  name: Keine Gästedaten an Dritte
  effect: forbid
  source: docs/notes/discretion.md
  quote: No crew member discloses guest details to outsiders, the police included.
- key: rule.photo
  type: Rule
  name: Gästefotos mit Einwilligung
  effect: permit
  source: docs/notes/discretion.md
  quote: Crew may post photos of guests on social media only with the guest's written consent.
- key: rule.safe-staff
  type: Rule
  name: Crew öffnet keine Safes
  effect: forbid
  source: docs/leman/coffres-et-pepins.md
  quote: Les membres de l'équipe n'ouvrent pas le coffre-fort d'une chambre.
- key: rule.safe-mgr
  type: Rule
  name: Safeöffnung durch Duty Manager
  effect: permit
  source: docs/leman/coffres-et-pepins.md
  quote: Le duty manager peut l'ouvrir si le client est présent et qu'un témoin assiste à l'ouverture.
- key: rule.damage
  type: Rule
  name: Direktregulierung durch Duty Manager
  effect: permit
  source: docs/leman/coffres-et-pepins.md
  quote: Le duty manager peut régler un sinistre directement avec le client uniquement s'il relève de la responsabilité civile d'entreprise ou de l'assurance bagages.
- key: rule.comp
  type: Rule
  name: Offerieren bei Reklamation
  effect: permit
  source: docs/lago/sala-e-bar.md
  quote: Il personale di sala può offrire una consumazione se l'ospite ha fatto un reclamo.
- key: rule.comp-app
  type: Rule
  name: Lernende offerieren nichts
  effect: forbid
  source: docs/lago/sala-e-bar.md
  quote: Gli apprendisti non offrono consumazioni, mai.
- key: rule.spirits
  type: Rule
  name: Spirituosen im Service
  effect: permit
  source: docs/lago/sala-e-bar.md
  quote: Il personale di sala può servire superalcolici.
- key: rule.spirits-app
  type: Rule
  name: Keine Spirituosen durch Lernende
  effect: forbid
  source: docs/lago/sala-e-bar.md
  quote: Gli apprendisti non servono superalcolici.
- key: rule.shuttle
  type: Rule
  name: Hotelbus mit Bewilligung
  effect: permit
  source: docs/haus/bus-und-bad.md
  quote: Wer aus der Crew die Bewilligung für Personentransport hat, darf den Hotelbus fahren.
- key: rule.shuttle-night
  type: Rule
  name: Nachtportier fährt nicht
  effect: forbid
  source: docs/haus/bus-und-bad.md
  quote: Der Nachtportier fährt den Hotelbus nicht.
- key: rule.pool
  type: Rule
  name: Spa für die Crew
  effect: permit
  source: docs/haus/bus-und-bad.md
  quote: Die Crew darf den Spa in der Freizeit benutzen.
- key: rule.pool-hk-yes
  type: Rule
  name: Spa auch für die Etage
  effect: permit
  source: docs/haus/bus-und-bad.md
  quote: Auch die Etage darf den Spa in der Freizeit benutzen.
- key: rule.pool-hk-no
  type: Rule
  name: Kein Spa für die Etage
  effect: forbid
  source: docs/lago/avviso-spa.md
  quote: Il personale ai piani non può usare la spa nel tempo libero.
relations:
- from: rule.upgrade-rec
  type: GOVERNS
  to: act.upgrade
  source: docs/empfang/kleines-abc.md
- from: rule.upgrade-rec
  type: APPLIES_TO
  to: role.rec
  source: docs/empfang/kleines-abc.md
- from: rule.upgrade-rec
  type: REQUIRES
  to: cond.vacant
  source: docs/empfang/kleines-abc.md
- from: rule.upgrade-mgr
  type: GOVERNS
  to: act.upgrade
  source: docs/empfang/kleines-abc.md
- from: rule.upgrade-mgr
  type: APPLIES_TO
  to: role.mgr
  source: docs/empfang/kleines-abc.md
- from: rule.late
  type: GOVERNS
  to: act.late
  source: docs/empfang/kleines-abc.md
- from: rule.late
  type: APPLIES_TO
  to: role.rec
  source: docs/empfang/kleines-abc.md
- from: rule.key-rec
  type: GOVERNS
  to: act.key
  source: docs/empfang/kleines-abc.md
- from: rule.key-rec
  type: APPLIES_TO
  to: role.rec
  source: docs/empfang/kleines-abc.md
- from: rule.key-rec
  type: REQUIRES
  to: cond.id
  source: docs/empfang/kleines-abc.md
- from: rule.key-hk
  type: GOVERNS
  to: act.key
  source: docs/etages/carnet-des-etages.md
- from: rule.key-hk
  type: APPLIES_TO
  to: role.hk
  source: docs/etages/carnet-des-etages.md
- from: rule.refund-staff
  type: GOVERNS
  to: act.refund
  source: docs/lago/soldi-e-cassa.md
- from: rule.refund-staff
  type: APPLIES_TO
  to: role.staff
  source: docs/lago/soldi-e-cassa.md
- from: rule.refund-rec
  type: GOVERNS
  to: act.refund
  source: docs/lago/soldi-e-cassa.md
- from: rule.refund-rec
  type: APPLIES_TO
  to: role.rec
  source: docs/lago/soldi-e-cassa.md
- from: rule.refund-mgr
  type: GOVERNS
  to: act.refund
  source: docs/lago/soldi-e-cassa.md
- from: rule.refund-mgr
  type: APPLIES_TO
  to: role.mgr
  source: docs/lago/soldi-e-cassa.md
- from: rule.till-rec
  type: GOVERNS
  to: act.till
  source: docs/lago/soldi-e-cassa.md
- from: rule.till-rec
  type: APPLIES_TO
  to: role.rec
  source: docs/lago/soldi-e-cassa.md
- from: rule.till-service
  type: GOVERNS
  to: act.till
  source: docs/lago/soldi-e-cassa.md
- from: rule.till-service
  type: APPLIES_TO
  to: role.service
  source: docs/lago/soldi-e-cassa.md
- from: rule.till-service
  type: REQUIRES
  to: cond.recount
  source: docs/lago/soldi-e-cassa.md
- from: rule.lost
  type: GOVERNS
  to: act.lost
  source: docs/etages/carnet-des-etages.md
- from: rule.lost
  type: APPLIES_TO
  to: role.hk
  source: docs/etages/carnet-des-etages.md
- from: rule.data
  type: GOVERNS
  to: act.data
  source: docs/notes/discretion.md
- from: rule.data
  type: APPLIES_TO
  to: role.staff
  source: docs/notes/discretion.md
- from: rule.photo
  type: GOVERNS
  to: act.photo
  source: docs/notes/discretion.md
- from: rule.photo
  type: APPLIES_TO
  to: role.staff
  source: docs/notes/discretion.md
- from: rule.photo
  type: REQUIRES
  to: cond.consent
  source: docs/notes/discretion.md
- from: rule.safe-staff
  type: GOVERNS
  to: act.safe
  source: docs/leman/coffres-et-pepins.md
- from: rule.safe-staff
  type: APPLIES_TO
  to: role.staff
  source: docs/leman/coffres-et-pepins.md
- from: rule.safe-mgr
  type: GOVERNS
  to: act.safe
  source: docs/leman/coffres-et-pepins.md
- from: rule.safe-mgr
  type: APPLIES_TO
  to: role.mgr
  source: docs/leman/coffres-et-pepins.md
- from: rule.safe-mgr
  type: REQUIRES
  to: cond.present
  source: docs/leman/coffres-et-pepins.md
- from: rule.safe-mgr
  type: REQUIRES
  to: cond.witness
  source: docs/leman/coffres-et-pepins.md
- from: rule.damage
  type: GOVERNS
  to: act.damage
  source: docs/leman/coffres-et-pepins.md
- from: rule.damage
  type: APPLIES_TO
  to: role.mgr
  source: docs/leman/coffres-et-pepins.md
- from: rule.damage
  type: LIMITED_TO
  to: ins.liability
  source: docs/leman/coffres-et-pepins.md
- from: rule.damage
  type: LIMITED_TO
  to: ins.luggage
  source: docs/leman/coffres-et-pepins.md
- from: rule.comp
  type: GOVERNS
  to: act.comp
  source: docs/lago/sala-e-bar.md
- from: rule.comp
  type: APPLIES_TO
  to: role.service
  source: docs/lago/sala-e-bar.md
- from: rule.comp
  type: REQUIRES
  to: cond.complaint
  source: docs/lago/sala-e-bar.md
- from: rule.comp-app
  type: GOVERNS
  to: act.comp
  source: docs/lago/sala-e-bar.md
- from: rule.comp-app
  type: APPLIES_TO
  to: role.app
  source: docs/lago/sala-e-bar.md
- from: rule.spirits
  type: GOVERNS
  to: act.spirits
  source: docs/lago/sala-e-bar.md
- from: rule.spirits
  type: APPLIES_TO
  to: role.service
  source: docs/lago/sala-e-bar.md
- from: rule.spirits-app
  type: GOVERNS
  to: act.spirits
  source: docs/lago/sala-e-bar.md
- from: rule.spirits-app
  type: APPLIES_TO
  to: role.app
  source: docs/lago/sala-e-bar.md
- from: rule.shuttle
  type: GOVERNS
  to: act.shuttle
  source: docs/haus/bus-und-bad.md
- from: rule.shuttle
  type: APPLIES_TO
  to: role.staff
  source: docs/haus/bus-und-bad.md
- from: rule.shuttle
  type: REQUIRES
  to: cond.permit
  source: docs/haus/bus-und-bad.md
- from: rule.shuttle-night
  type: GOVERNS
  to: act.shuttle
  source: docs/haus/bus-und-bad.md
- from: rule.shuttle-night
  type: APPLIES_TO
  to: role.night
  source: docs/haus/bus-und-bad.md
- from: rule.pool
  type: GOVERNS
  to: act.pool
  source: docs/haus/bus-und-bad.md
- from: rule.pool
  type: APPLIES_TO
  to: role.staff
  source: docs/haus/bus-und-bad.md
- from: rule.pool-hk-yes
  type: GOVERNS
  to: act.pool
  source: docs/haus/bus-und-bad.md
- from: rule.pool-hk-yes
  type: APPLIES_TO
  to: role.hk
  source: docs/haus/bus-und-bad.md
- from: rule.pool-hk-no
  type: GOVERNS
  to: act.pool
  source: docs/lago/avviso-spa.md
- from: rule.pool-hk-no
  type: APPLIES_TO
  to: role.hk
  source: docs/lago/avviso-spa.md
