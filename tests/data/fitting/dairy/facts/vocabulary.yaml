entities:
- key: role.employee
  type: Role
  name: Employee
  labels:
    de: Mitarbeitende
    fr: collaborateur
    it: collaboratore
- key: role.production
  type: Role
  name: Produktionspersonal
  labels:
    en: production worker
    fr: personnel de production
    it: personale di produzione
- key: role.cheesemaker
  type: Role
  name: Fromager
  labels:
    de: Käser
    en: cheesemaker
    it: casaro
- key: role.shift-leader
  type: Role
  name: Shift leader
  labels:
    de: Schichtleitung
- key: role.apprentice
  type: Role
  name: Lernende
  aliases:
  - Azubi
  - Lehrling
  labels:
    en: apprentice
    fr: apprenti
    it: apprendista
- key: role.driver
  type: Role
  name: Chauffeur
  labels:
    en: driver
    de: Fahrer
    it: autista
- key: role.lab
  type: Role
  name: Tecnico di laboratorio
  labels:
    en: laboratory technician
    de: Laborant
- key: role.maintenance
  type: Role
  name: Manutentore
  labels:
    en: maintenance technician
- key: role.office
  type: Role
  name: Personnel de bureau
- key: role.sales
  type: Role
  name: Sales representative
  labels:
    fr: représentant commercial
    de: Aussendienst
- key: role.hr
  type: Role
  name: HR-Fachperson
- key: role.line-manager
  type: Role
  name: Line manager
  labels:
    de: vorgesetzte Person
    fr: supérieur direct
    it: superiore diretto
- key: role.plant-manager
  type: Role
  name: Plant manager
  labels:
    de: Werkleitung
    fr: direction du site
    it: direzione di stabilimento
- key: role.cfo
  type: Role
  name: CFO
- key: role.head-of-sales
  type: Role
  name: Head of Sales
  labels:
    de: Verkaufsleitung
    fr: direction des ventes
- key: team.hr
  type: Team
  name: Personalabteilung
  aliases:
  - HR
  labels:
    en: Human Resources
    fr: Ressources humaines
    it: Risorse umane
- key: team.quality
  type: Team
  name: Qualitätssicherung
  aliases:
  - QS
  labels:
    en: Quality Assurance
    fr: Assurance qualité
    it: Assicurazione qualità
- key: team.compliance
  type: Team
  name: Compliance
- key: team.it
  type: Team
  name: IT Service Desk
- key: team.safety
  type: Team
  name: Servizio sicurezza
  labels:
    de: Arbeitssicherheit
    en: Safety Office
- key: team.logistics
  type: Team
  name: Centrale logistique
  labels:
    de: Logistikzentrale
- key: site.ch
  type: Scope
  name: Schweiz
  labels:
    en: Switzerland
    fr: Suisse
    it: Svizzera
  dimension: site
- key: site.de
  type: Scope
  name: Deutschland
  labels:
    en: Germany
    fr: Allemagne
    it: Germania
  dimension: site
- key: site.sursee
  type: Scope
  name: Sursee
  dimension: site
- key: site.bulle
  type: Scope
  name: Bulle
  dimension: site
- key: site.biasca
  type: Scope
  name: Biasca
  dimension: site
- key: site.kempten
  type: Scope
  name: Kempten
  dimension: site
- key: contract.permanent
  type: Scope
  name: Unbefristeter Vertrag
  labels:
    en: permanent contract
    fr: contrat à durée indéterminée
    it: contratto a tempo indeterminato
  dimension: contract
- key: contract.fixed-term
  type: Scope
  name: Befristeter Vertrag
  labels:
    en: fixed-term contract
    fr: contrat à durée déterminée
    it: contratto a tempo determinato
  dimension: contract
- key: zone.high-care
  type: Scope
  name: Hochhygienezone
  labels:
    en: high-care zone
  dimension: zone
- key: zone.packing
  type: Scope
  name: Verpackungshalle
  dimension: zone
- key: zone.store
  type: Scope
  name: Lager
  labels:
    en: warehouse
    fr: entrepôt
    it: magazzino
  dimension: zone
- key: shift.late
  type: Scope
  name: Turno serale
  dimension: shift
- key: shift.night
  type: Scope
  name: Turno di notte
  labels:
    de: Nachtschicht
    en: night shift
    fr: équipe de nuit
  dimension: shift
- key: shift.sunday
  type: Scope
  name: Turno domenicale
  dimension: shift
- key: action.order
  type: Action
  name: Place an order
  aliases:
  - buy
  - purchase
  labels:
    de: Bestellung aufgeben
    fr: passer une commande
    it: fare un ordine
- key: action.quotes
  type: Action
  name: Obtain three written quotes
  labels:
    de: drei Offerten einholen
    fr: demander trois devis
    it: chiedere tre preventivi
- key: action.carry
  type: Action
  name: Ferientage ins Folgejahr übertragen
  labels:
    en: carry over vacation days
    fr: reporter des jours de vacances
    it: riportare giorni di ferie
- key: action.sick-note
  type: Action
  name: Arztzeugnis einreichen
  aliases:
  - Attest
  labels:
    en: submit a medical certificate
    fr: remettre un certificat médical
    it: presentare un certificato medico
- key: action.unpaid
  type: Action
  name: Unbezahlten Urlaub beziehen
- key: action.first-class
  type: Action
  name: In der 1. Klasse fahren
- key: action.hotel
  type: Action
  name: Hotel buchen
  labels:
    en: book a hotel
    fr: réserver un hôtel
    it: prenotare un albergo
- key: action.wfh
  type: Action
  name: Télétravailler
  labels:
    de: im Homeoffice arbeiten
    en: work from home
    it: lavorare da casa
- key: action.jewellery
  type: Action
  name: Schmuck in der Produktion tragen
  labels:
    en: wear jewellery in production
    fr: porter des bijoux en production
    it: portare gioielli in produzione
- key: action.hairnet
  type: Action
  name: Haarnetz tragen
- key: action.phone
  type: Action
  name: Mobiltelefon in der Produktion benutzen
  labels:
    en: use a mobile phone in production
- key: action.return
  type: Action
  name: Nach Durchfall oder Erbrechen die Arbeit aufnehmen
- key: action.visitors
  type: Action
  name: Besucher in die Produktion führen
- key: action.release
  type: Action
  name: Rilasciare un lotto
  labels:
    de: Charge freigeben
    en: release a batch
    fr: libérer un lot
- key: action.sample
  type: Action
  name: Prelevare un controcampione
- key: action.scrap
  type: Action
  name: Distruggere merce non conforme
- key: action.unload
  type: Action
  name: Décharger la citerne
- key: action.wash
  type: Action
  name: Laver la citerne
- key: action.passenger
  type: Action
  name: Prendre un passager dans la cabine
- key: action.forklift
  type: Action
  name: Guidare un carrello elevatore
  labels:
    de: Gabelstapler fahren
    en: drive a forklift
    fr: conduire un chariot élévateur
- key: action.tank
  type: Action
  name: Entrare in un serbatoio
- key: action.visor
  type: Action
  name: Indossare la visiera protettiva
- key: action.cellar
  type: Action
  name: Entrer dans les caves d'affinage
- key: action.gift
  type: Action
  name: Accept a gift
  labels:
    de: Geschenk annehmen
    fr: accepter un cadeau
    it: accettare un regalo
- key: action.discount
  type: Action
  name: Grant a customer discount
  labels:
    fr: accorder un rabais à un client
- key: action.sidejob
  type: Action
  name: Report a second job
- key: action.usb
  type: Action
  name: Connect a USB stick
  labels:
    de: USB-Stick anschliessen
- key: action.halffare
  type: Action
  name: Richiedere l'abbonamento metà-prezzo
  labels:
    de: Halbtax-Abo beziehen
    fr: demander le demi-tarif
    en: request a half-fare card
- key: action.bike
  type: Action
  name: Prendere in leasing una bicicletta aziendale
  labels:
    de: Dienstrad leasen
- key: action.course
  type: Action
  name: Iscriversi a un corso a spese dell'azienda
- key: qty.order
  type: Quantity
  name: Order value
  labels:
    de: Bestellwert
    fr: montant de la commande
    it: valore dell’ordine
  unit: CHF
- key: qty.vacation
  type: Quantity
  name: Ferienanspruch
  aliases:
  - Ferientage
  labels:
    en: vacation entitlement
    fr: droit aux vacances
    it: diritto alle ferie
  unit: days
- key: qty.carry
  type: Quantity
  name: Übertragene Ferientage
  unit: days
  labels:
    en: vacation days carried over
- key: qty.sick
  type: Quantity
  name: Krankheitstage
  labels:
    en: days of sickness
    fr: jours de maladie
    it: giorni di malattia
  unit: days
- key: qty.km
  type: Quantity
  name: Kilometerentschädigung
  labels:
    en: mileage rate
    fr: indemnité kilométrique
    it: indennità chilometrica
  unit: CHF
- key: qty.hotel
  type: Quantity
  name: Hotelpreis pro Nacht
  labels:
    en: hotel price per night
  unit: CHF
- key: qty.ride
  type: Quantity
  name: Dauer der einfachen Fahrt
  unit: hours
- key: qty.absence
  type: Quantity
  name: Dauer der Abwesenheit
  unit: hours
- key: qty.meal
  type: Quantity
  name: Verpflegungspauschale
  labels:
    en: meal allowance
    fr: forfait repas
    it: indennità pasto
  unit: CHF
- key: qty.wfh-days
  type: Quantity
  name: Jours de télétravail par semaine
  unit: days
- key: qty.wfh-allowance
  type: Quantity
  name: Forfait de télétravail
  unit: CHF
- key: qty.symptom-free
  type: Quantity
  name: Beschwerdefreie Zeit
  unit: hours
- key: qty.scrap
  type: Quantity
  name: Valore della merce
  unit: CHF
- key: qty.next-round
  type: Quantity
  name: Délai jusqu'à la tournée suivante
  unit: hours
- key: qty.oncall
  type: Quantity
  name: Indennità di picchetto
  labels:
    de: Pikettentschädigung
    fr: indemnité de piquet
    en: on-call allowance
  unit: CHF
- key: qty.gift
  type: Quantity
  name: Value of the gift
  labels:
    de: Wert des Geschenks
    fr: valeur du cadeau
    it: valore del regalo
  unit: CHF
- key: qty.discount
  type: Quantity
  name: Customer discount
  unit: percent
- key: qty.shift
  type: Quantity
  name: Supplemento per i turni
  labels:
    de: Schichtzuschlag
    en: shift premium
    fr: supplément d’équipe
  unit: percent
- key: qty.shop
  type: Quantity
  name: Sconto allo spaccio aziendale
  labels:
    de: Personalrabatt im Fabrikladen
  unit: percent
- key: qty.course
  type: Quantity
  name: Costo del corso
  unit: CHF
  labels:
    en: course fee
- key: qty.service
  type: Quantity
  name: Dienstjahre
  labels:
    en: years of service
    fr: années de service
    it: anni di servizio
  unit: years
  profile: hire_date
- key: cond.ok-line
  type: Condition
  name: Approval of the line manager
  labels:
    de: Zustimmung der vorgesetzten Person
    fr: accord du supérieur direct
    it: approvazione del superiore diretto
- key: cond.ok-plant
  type: Condition
  name: Approval of the plant manager
  labels:
    de: Genehmigung der Werkleitung
    fr: accord de la direction du site
    it: approvazione della direzione di stabilimento
- key: cond.ok-cfo
  type: Condition
  name: Approval of the CFO
  labels:
    de: Genehmigung des CFO
- key: cond.ok-hr
  type: Condition
  name: Bewilligung der Personalabteilung
  labels:
    en: approval of Human Resources
    it: approvazione delle Risorse umane
- key: cond.ok-quality
  type: Condition
  name: Bewilligung der Qualitätssicherung
  labels:
    it: approvazione dell'Assicurazione qualità
relations:
- from: role.production
  type: INHERITS
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: role.cheesemaker
  type: INHERITS
  to: role.production
  source: docs/hr/ferien-und-absenzen.md
- from: role.shift-leader
  type: INHERITS
  to: role.production
  source: docs/hr/ferien-und-absenzen.md
- from: role.apprentice
  type: INHERITS
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: role.driver
  type: INHERITS
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: role.lab
  type: INHERITS
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: role.maintenance
  type: INHERITS
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: role.office
  type: INHERITS
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: role.sales
  type: INHERITS
  to: role.office
  source: docs/hr/ferien-und-absenzen.md
- from: role.hr
  type: INHERITS
  to: role.office
  source: docs/hr/ferien-und-absenzen.md
- from: role.line-manager
  type: INHERITS
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: role.plant-manager
  type: INHERITS
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: role.cfo
  type: INHERITS
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: role.head-of-sales
  type: INHERITS
  to: role.employee
  source: docs/hr/ferien-und-absenzen.md
- from: site.sursee
  type: PART_OF
  to: site.ch
  source: docs/hr/ferien-und-absenzen.md
- from: site.bulle
  type: PART_OF
  to: site.ch
  source: docs/hr/ferien-und-absenzen.md
- from: site.biasca
  type: PART_OF
  to: site.ch
  source: docs/hr/ferien-und-absenzen.md
- from: site.kempten
  type: PART_OF
  to: site.de
  source: docs/hr/ferien-und-absenzen.md
- from: cond.ok-line
  type: APPROVED_BY
  to: role.line-manager
  source: docs/finance/spesenreglement-2026.md
- from: cond.ok-plant
  type: APPROVED_BY
  to: role.plant-manager
  source: docs/quality/rilascio-lotti.md
- from: cond.ok-cfo
  type: APPROVED_BY
  to: role.cfo
  source: docs/compliance/business-conduct.md
- from: cond.ok-hr
  type: APPROVED_BY
  to: team.hr
  source: docs/hr/ferien-und-absenzen.md
- from: cond.ok-quality
  type: APPROVED_BY
  to: team.quality
  source: docs/production/hygieneordnung.md
