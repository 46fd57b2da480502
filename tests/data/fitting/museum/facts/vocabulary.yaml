entities:
- key: role.staff
  type: Role
  name: Mitarbeitende
  labels:
    de: Mitarbeitende
    fr: personnel
    it: personale
    en: staff
  aliases:
  - Mitarbeiter
  - Mitarbeiterin
  - employee
- key: role.curator
  type: Role
  name: Kuratorin
  labels:
    de: Kuratorin
    fr: commissaire d'exposition
    it: curatore
    en: curator
  aliases:
  - Kurator
  - curatrice
  - curateur
- key: role.senior-curator
  type: Role
  name: Chefkuratorin
  labels:
    de: Chefkuratorin
    fr: commissaire en chef
    it: curatore capo
    en: senior curator
  aliases:
  - Chefkurator
- key: role.conservator
  type: Role
  name: Restaurator
  labels:
    de: Restaurator
    fr: restaurateur
    it: restauratore
    en: conservator
  aliases:
  - Restauratorin
  - restauratrice
- key: role.registrar
  type: Role
  name: Registrarin
  labels:
    de: Registrarin
    fr: régisseur des œuvres
    it: registrar
    en: registrar
  aliases:
  - Registrar
- key: role.technician
  type: Role
  name: Museumstechniker
  labels:
    de: Museumstechniker
    fr: technicien de musée
    it: tecnico museale
    en: museum technician
  aliases:
  - Techniker
  - technicien
  - tecnico
  - technician
- key: role.educator
  type: Role
  name: Kunstvermittlerin
  labels:
    de: Kunstvermittlerin
    fr: médiateur culturel
    it: mediatore culturale
    en: museum educator
  aliases:
  - Kunstvermittler
  - educator
- key: role.visitor-services
  type: Role
  name: Besucherdienst
  labels:
    de: Besucherdienst
    fr: personnel d'accueil
    it: personale di accoglienza
    en: visitor services
  aliases:
  - front of house
- key: role.trainee
  type: Role
  name: Praktikantin
  labels:
    de: Praktikantin
    fr: stagiaire
    it: stagista
    en: trainee
  aliases:
  - Praktikant
  - intern
  - tirocinante
- key: role.site-director
  type: Role
  name: Standortleitung
  labels:
    de: Standortleitung
    fr: direction du site
    it: direzione di sede
    en: site director
  aliases:
  - Standortleiterin
  - Standortleiter
- key: team.finance
  type: Team
  name: Finanzabteilung
  labels:
    de: Finanzabteilung
    fr: service des finances
    it: servizio finanze
    en: Finance
- key: team.hr
  type: Team
  name: Personalabteilung
  labels:
    de: Personalabteilung
    fr: Ressources humaines
    it: Risorse umane
    en: Human Resources
- key: team.compliance
  type: Team
  name: Compliance-Stelle
  labels:
    de: Compliance-Stelle
    fr: service de conformité
    it: ufficio compliance
    en: Compliance Office
- key: team.board
  type: Team
  name: Sammlungskommission
  labels:
    de: Sammlungskommission
    fr: commission des collections
    it: commissione delle collezioni
    en: Collections Board
- key: team.loans
  type: Team
  name: Leihbüro
  labels:
    de: Leihbüro
    fr: bureau des prêts
    it: ufficio prestiti
    en: Loans Office
- key: team.studio
  type: Team
  name: Restaurierungsatelier
  labels:
    de: Restaurierungsatelier
    fr: atelier de restauration
    it: laboratorio di restauro
    en: conservation studio
- key: team.facilities
  type: Team
  name: Hausdienst
  labels:
    de: Hausdienst
    fr: intendance
    it: servizio logistico
    en: Facilities
- key: country.ch
  type: Scope
  name: Schweiz
  labels:
    de: Schweiz
    fr: Suisse
    it: Svizzera
    en: Switzerland
  dimension: site
- key: country.de
  type: Scope
  name: Deutschland
  labels:
    de: Deutschland
    fr: Allemagne
    it: Germania
    en: Germany
  dimension: site
- key: site.basel
  type: Scope
  name: Basel
  labels:
    de: Basel
    fr: Bâle
    it: Basilea
    en: Basel
  dimension: site
- key: site.lausanne
  type: Scope
  name: Lausanne
  labels:
    de: Lausanne
    fr: Lausanne
    it: Losanna
    en: Lausanne
  dimension: site
- key: site.lugano
  type: Scope
  name: Lugano
  labels:
    de: Lugano
    fr: Lugano
    it: Lugano
    en: Lugano
  dimension: site
- key: site.freiburg
  type: Scope
  name: Freiburg
  labels:
    de: Freiburg
    fr: Fribourg-en-Brisgau
    it: Friburgo in Brisgovia
    en: Freiburg
  dimension: site
- key: site.konstanz
  type: Scope
  name: Konstanz
  labels:
    de: Konstanz
    fr: Constance
    it: Costanza
    en: Konstanz
  dimension: site
- key: contract.permanent
  type: Scope
  name: unbefristeter Vertrag
  labels:
    de: unbefristeter Vertrag
    fr: contrat à durée indéterminée
    it: contratto a tempo indeterminato
    en: permanent contract
  aliases:
  - unbefristet
  - CDI
  dimension: contract
- key: contract.fixed
  type: Scope
  name: befristeter Vertrag
  labels:
    de: befristeter Vertrag
    fr: contrat à durée déterminée
    it: contratto a tempo determinato
    en: fixed-term contract
  aliases:
  - befristet
  - CDD
  dimension: contract
- key: action.order
  type: Action
  name: Material oder Dienstleistungen bestellen
  labels:
    de: Material oder Dienstleistungen bestellen
    fr: commander du matériel ou des services
    it: ordinare materiale o servizi
    en: order goods or services
  aliases:
  - bestellen
  - Bestellung aufgeben
  - passer une commande
  - place an order
- key: action.quotes
  type: Action
  name: Vergleichsofferten einholen
  labels:
    de: Vergleichsofferten einholen
    fr: demander des offres comparatives
    it: chiedere offerte comparative
    en: obtain competing quotes
  aliases:
  - Vergleichsangebote einholen
- key: action.gift
  type: Action
  name: Geschenk annehmen
  labels:
    de: Geschenk annehmen
    fr: accepter un cadeau
    it: accettare un regalo
    en: accept a gift
- key: action.tip
  type: Action
  name: Trinkgeld annehmen
  labels:
    de: Trinkgeld annehmen
    fr: accepter un pourboire
    it: accettare una mancia
    en: accept a tip
- key: action.report-gift
  type: Action
  name: Geschenk melden
  labels:
    de: Geschenk melden
    fr: déclarer un cadeau
    it: dichiarare un regalo
    en: declare a gift
- key: action.dog
  type: Action
  name: Hund mitbringen
  labels:
    de: Hund mitbringen
    fr: amener un chien
    it: portare il cane
    en: bring a dog
- key: action.park
  type: Action
  name: im Museumshof parkieren
  labels:
    de: im Museumshof parkieren
    fr: se garer dans la cour
    it: parcheggiare nel cortile
    en: park in the courtyard
  aliases:
  - im Hof parken
- key: action.late
  type: Action
  name: nach der Schliessung im Gebäude bleiben
  labels:
    de: nach der Schliessung im Gebäude bleiben
    fr: rester dans le bâtiment après la fermeture
    it: restare nell'edificio dopo la chiusura
    en: stay in the building after closing
- key: action.unpaid
  type: Action
  name: unbezahlten Urlaub nehmen
  labels:
    de: unbezahlten Urlaub nehmen
    fr: prendre un congé non payé
    it: prendere un congedo non pagato
    en: take unpaid leave
  aliases:
  - congé sans solde
- key: action.sick-note
  type: Action
  name: Arztzeugnis einreichen
  labels:
    de: Arztzeugnis einreichen
    fr: fournir un certificat médical
    it: presentare un certificato medico
    en: provide a medical certificate
  aliases:
  - Attest
  - sick note
- key: action.telework
  type: Action
  name: im Homeoffice arbeiten
  labels:
    de: im Homeoffice arbeiten
    fr: faire du télétravail
    it: lavorare da casa
    en: work from home
  aliases:
  - Homeoffice
  - telelavoro
- key: action.abroad
  type: Action
  name: aus dem Ausland arbeiten
  labels:
    de: aus dem Ausland arbeiten
    fr: travailler depuis l'étranger
    it: lavorare dall'estero
    en: work from abroad
- key: action.refund
  type: Action
  name: Tickets erstatten
  labels:
    de: Tickets erstatten
    fr: rembourser des billets
    it: rimborsare biglietti
    en: refund tickets
- key: action.first
  type: Action
  name: erste Klasse fahren
  labels:
    de: erste Klasse fahren
    fr: voyager en première classe
    it: viaggiare in prima classe
    en: travel first class
- key: action.fly
  type: Action
  name: fliegen
  labels:
    de: fliegen
    fr: prendre l'avion
    it: prendere l'aereo
    en: fly
  aliases:
  - take a flight
- key: action.lend
  type: Action
  name: Werk ausleihen
  labels:
    de: Werk ausleihen
    fr: prêter une œuvre
    it: prestare un'opera
    en: lend a work
  aliases:
  - Werk verleihen
  - outgoing loan
- key: action.move
  type: Action
  name: Werk bewegen
  labels:
    de: Werk bewegen
    fr: déplacer une œuvre
    it: spostare un'opera
    en: move an artwork
- key: action.report
  type: Action
  name: Zustandsprotokoll erstellen
  labels:
    de: Zustandsprotokoll erstellen
    fr: remplir un constat d'état
    it: compilare una scheda di conservazione
    en: write a condition report
- key: action.fire-course
  type: Action
  name: Brandschutzkurs besuchen
  labels:
    de: Brandschutzkurs besuchen
    fr: suivre le cours incendie
    it: frequentare il corso antincendio
    en: attend the fire safety course
- key: qty.order
  type: Quantity
  name: Bestellwert
  labels:
    de: Bestellwert
    fr: montant de la commande
    it: valore dell'ordine
    en: order value
  unit: CHF
- key: qty.gift
  type: Quantity
  name: Wert des Geschenks
  labels:
    de: Wert des Geschenks
    fr: valeur du cadeau
    it: valore del regalo
    en: gift value
  unit: CHF
- key: qty.leave
  type: Quantity
  name: Ferienanspruch
  labels:
    de: Ferienanspruch
    fr: jours de vacances
    it: giorni di ferie
    en: annual leave
  aliases:
  - Ferientage
  - Urlaubstage
  - holiday entitlement
  unit: days
- key: qty.absence
  type: Quantity
  name: Dauer der Krankheit
  labels:
    de: Dauer der Krankheit
    fr: durée de l'absence
    it: durata dell'assenza
    en: length of sickness absence
  unit: days
- key: qty.telework
  type: Quantity
  name: Homeoffice-Tage pro Woche
  labels:
    de: Homeoffice-Tage pro Woche
    fr: jours de télétravail par semaine
    it: giorni di telelavoro a settimana
    en: home-working days per week
  unit: days
- key: qty.abroad
  type: Quantity
  name: Arbeitstage im Ausland
  labels:
    de: Arbeitstage im Ausland
    fr: jours de travail à l'étranger
    it: giorni di lavoro all'estero
    en: days worked abroad
  unit: days
- key: qty.refund
  type: Quantity
  name: Erstattungsbetrag
  labels:
    de: Erstattungsbetrag
    fr: montant du remboursement
    it: importo del rimborso
    en: refund amount
  unit: CHF
- key: qty.tickets
  type: Quantity
  name: Freikarten pro Jahr
  labels:
    de: Freikarten pro Jahr
    fr: billets gratuits par an
    it: biglietti omaggio all'anno
    en: free tickets per year
  unit: count
- key: qty.distance
  type: Quantity
  name: Reisedistanz
  labels:
    de: Reisedistanz
    fr: distance du trajet
    it: distanza del viaggio
    en: travel distance
  unit: km
- key: qty.hotel
  type: Quantity
  name: Hotellimite pro Nacht
  labels:
    de: Hotellimite pro Nacht
    fr: plafond d'hôtel par nuit
    it: limite per l'albergo a notte
    en: hotel limit per night
  unit: CHF
- key: qty.meal
  type: Quantity
  name: Verpflegungspauschale
  labels:
    de: Verpflegungspauschale
    fr: indemnité de repas
    it: indennità per i pasti
    en: meal allowance
  unit: CHF
- key: qty.insured
  type: Quantity
  name: Versicherungswert
  labels:
    de: Versicherungswert
    fr: valeur d'assurance
    it: valore assicurato
    en: insured value
  unit: CHF
- key: qty.training
  type: Quantity
  name: Weiterbildungsbudget
  labels:
    de: Weiterbildungsbudget
    fr: budget de formation
    it: budget di formazione
    en: training budget
  unit: CHF
- key: qty.tenure
  type: Quantity
  name: Dienstjahre
  labels:
    de: Dienstjahre
    fr: ancienneté
    it: anzianità di servizio
    en: length of service
  unit: years
  profile: hire_date
relations:
- from: role.curator
  type: INHERITS
  to: role.staff
  source: docs/allgemein/organisation.md
  quote: Zu den Mitarbeitenden zählen Kuratorinnen, Restauratoren, Registrarinnen, Museumstechniker, Kunstvermittlerinnen, der Besucherdienst, Praktikanten und die Standortleitungen.
- from: role.senior-curator
  type: INHERITS
  to: role.curator
  source: docs/allgemein/organisation.md
  quote: Für Chefkuratorinnen und Chefkuratoren gilt alles, was für Kuratorinnen und Kuratoren gilt.
- from: role.conservator
  type: INHERITS
  to: role.staff
  source: docs/allgemein/organisation.md
  quote: Zu den Mitarbeitenden zählen Kuratorinnen, Restauratoren, Registrarinnen, Museumstechniker, Kunstvermittlerinnen, der Besucherdienst, Praktikanten und die Standortleitungen.
- from: role.registrar
  type: INHERITS
  to: role.staff
  source: docs/allgemein/organisation.md
  quote: Zu den Mitarbeitenden zählen Kuratorinnen, Restauratoren, Registrarinnen, Museumstechniker, Kunstvermittlerinnen, der Besucherdienst, Praktikanten und die Standortleitungen.
- from: role.technician
  type: INHERITS
  to: role.staff
  source: docs/allgemein/organisation.md
  quote: Zu den Mitarbeitenden zählen Kuratorinnen, Restauratoren, Registrarinnen, Museumstechniker, Kunstvermittlerinnen, der Besucherdienst, Praktikanten und die Standortleitungen.
- from: role.educator
  type: INHERITS
  to: role.staff
  source: docs/allgemein/organisation.md
  quote: Zu den Mitarbeitenden zählen Kuratorinnen, Restauratoren, Registrarinnen, Museumstechniker, Kunstvermittlerinnen, der Besucherdienst, Praktikanten und die Standortleitungen.
- from: role.visitor-services
  type: INHERITS
  to: role.staff
  source: docs/allgemein/organisation.md
  quote: Zu den Mitarbeitenden zählen Kuratorinnen, Restauratoren, Registrarinnen, Museumstechniker, Kunstvermittlerinnen, der Besucherdienst, Praktikanten und die Standortleitungen.
- from: role.trainee
  type: INHERITS
  to: role.staff
  source: docs/allgemein/organisation.md
  quote: Zu den Mitarbeitenden zählen Kuratorinnen, Restauratoren, Registrarinnen, Museumstechniker, Kunstvermittlerinnen, der Besucherdienst, Praktikanten und die Standortleitungen.
- from: role.site-director
  type: INHERITS
  to: role.staff
  source: docs/allgemein/organisation.md
  quote: Zu den Mitarbeitenden zählen Kuratorinnen, Restauratoren, Registrarinnen, Museumstechniker, Kunstvermittlerinnen, der Besucherdienst, Praktikanten und die Standortleitungen.
- from: site.basel
  type: PART_OF
  to: country.ch
  source: docs/allgemein/organisation.md
  quote: In der Schweiz betreibt die Gruppe die Häuser in Basel, Lausanne und Lugano.
- from: site.lausanne
  type: PART_OF
  to: country.ch
  source: docs/allgemein/organisation.md
  quote: In der Schweiz betreibt die Gruppe die Häuser in Basel, Lausanne und Lugano.
- from: site.lugano
  type: PART_OF
  to: country.ch
  source: docs/allgemein/organisation.md
  quote: In der Schweiz betreibt die Gruppe die Häuser in Basel, Lausanne und Lugano.
- from: site.freiburg
  type: PART_OF
  to: country.de
  source: docs/allgemein/organisation.md
  quote: In Deutschland gehören die Häuser in Freiburg und Konstanz dazu.
- from: site.konstanz
  type: PART_OF
  to: country.de
  source: docs/allgemein/organisation.md
  quote: In Deutschland gehören die Häuser in Freiburg und Konstanz dazu.
