entities:
- key: exc.late
  type: Exception
  name: Pünktliche Abreise an Gruppentagen
  effect: forbid
  source: docs/rundbriefe/wintersaison.html
  quote: Reist am selben Tag eine Gruppe an, gibt es an der Réception keine verlängerte Abreise.
- key: exc.refund
  type: Exception
  name: Sofortkorrektur bei Doppelbelastung
  effect: permit
  source: docs/notes/front-office-huddle.md
  quote: Where a guest was charged twice and the money goes back to the original card, reception may put it right on the spot.
- key: exc.lost
  type: Exception
  name: Freigegebene Fundsachen
  effect: permit
  source: docs/haus/zweites-leben.md
  quote: Ist die Aufbewahrungsfrist von 90 Tagen abgelaufen und hat die Gouvernante das Stück freigegeben, darf die Etage es behalten.
- key: exc.lost-device
  type: Exception
  name: Geräte bleiben im Haus
  effect: forbid
  source: docs/notes/discretion.md
  quote: Electronic devices never go home with housekeeping, even once the holding period is over and the head housekeeper has released them.
- key: exc.spirits
  type: Exception
  name: Volljährige Lernende an der Bar
  effect: permit
  source: docs/leman/bienvenue-apprentis.md
  quote: L'apprenti majeur peut verser des spiritueux lorsque le chef de bar le surveille.
- key: exc.shuttle
  type: Exception
  name: Frühfahrt mit Ablösung
  effect: permit
  source: docs/notes/small-hours.md
  quote: A night porter who holds the passenger transport permit may take the shuttle out while a colleague covers the desk.
- key: exc.data
  type: Exception
  name: Disclosure on a prosecutor's order
  effect: permit
  source: docs/vertraulich/sicherheit/bartgeier.md
  quote: A duty manager may disclose guest details when shown a written order from the public prosecutor.
relations:
- from: exc.late
  type: OVERRIDES
  to: rule.late
  source: docs/rundbriefe/wintersaison.html
- from: exc.late
  type: REQUIRES
  to: cond.group
  source: docs/rundbriefe/wintersaison.html
- from: exc.refund
  type: OVERRIDES
  to: rule.refund-rec
  source: docs/notes/front-office-huddle.md
- from: exc.refund
  type: REQUIRES
  to: cond.double
  source: docs/notes/front-office-huddle.md
- from: exc.refund
  type: REQUIRES
  to: cond.card
  source: docs/notes/front-office-huddle.md
- from: exc.lost
  type: OVERRIDES
  to: rule.lost
  source: docs/haus/zweites-leben.md
- from: exc.lost
  type: REQUIRES
  to: cond.expired
  source: docs/haus/zweites-leben.md
- from: exc.lost
  type: REQUIRES
  to: cond.released
  source: docs/haus/zweites-leben.md
- from: exc.lost-device
  type: OVERRIDES
  to: exc.lost
  source: docs/notes/discretion.md
- from: exc.lost-device
  type: REQUIRES
  to: cond.device
  source: docs/notes/discretion.md
- from: exc.spirits
  type: OVERRIDES
  to: rule.spirits-app
  source: docs/leman/bienvenue-apprentis.md
- from: exc.spirits
  type: REQUIRES
  to: cond.adult
  source: docs/leman/bienvenue-apprentis.md
- from: exc.spirits
  type: REQUIRES
  to: cond.supervised
  source: docs/leman/bienvenue-apprentis.md
- from: exc.shuttle
  type: OVERRIDES
  to: rule.shuttle-night
  source: docs/notes/small-hours.md
- from: exc.shuttle
  type: REQUIRES
  to: cond.permit
  source: docs/notes/small-hours.md
- from: exc.shuttle
  type: REQUIRES
  to: cond.cover
  source: docs/notes/small-hours.md
- from: exc.data
  type: OVERRIDES
  to: rule.data
  source: docs/vertraulich/sicherheit/bartgeier.md
- from: exc.data
  type: APPLIES_TO
  to: role.mgr
  source: docs/vertraulich/sicherheit/bartgeier.md
- from: exc.data
  type: REQUIRES
  to: cond.order
  source: docs/vertraulich/sicherheit/bartgeier.md
