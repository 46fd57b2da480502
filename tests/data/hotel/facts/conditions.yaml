entities:
- key: cond.vacant
  type: Condition
  name: Höhere Kategorie für den ganzen Aufenthalt frei
- key: cond.id
  type: Condition
  name: Ausweis gezeigt
  aliases:
  - Ausweis
  labels:
    en: ID shown
- key: cond.group
  type: Condition
  name: Gruppenanreise am selben Tag
  aliases:
  - Gruppenanreise
- key: cond.recount
  type: Condition
  name: Von zweiter Person nachgezählt
  labels:
    it: denaro ricontato da un collega
- key: cond.double
  type: Condition
  name: Doppelt belastet
  aliases:
  - Doppelbelastung
  labels:
    en: charged twice
- key: cond.card
  type: Condition
  name: Rückzahlung auf die ursprüngliche Karte
  labels:
    en: back to the original card
- key: cond.expired
  type: Condition
  name: Aufbewahrungsfrist von 90 Tagen abgelaufen
- key: cond.released
  type: Condition
  name: Freigabe der Gouvernante
  labels:
    fr: accord de la gouvernante
- key: cond.device
  type: Condition
  name: Elektronisches Gerät
  labels:
    en: electronic device
- key: cond.consent
  type: Condition
  name: Schriftliche Einwilligung des Gastes
  labels:
    en: written consent
- key: cond.present
  type: Condition
  name: Gast anwesend
  labels:
    fr: client présent
- key: cond.witness
  type: Condition
  name: Zeuge dabei
  labels:
    fr: témoin présent
- key: cond.complaint
  type: Condition
  name: Reklamation des Gastes
  labels:
    it: reclamo dell'ospite
- key: cond.adult
  type: Condition
  name: Volljährig
  labels:
    fr: majeur
- key: cond.supervised
  type: Condition
  name: Aufsicht durch den Barchef
  labels:
    fr: surveillance du chef de bar
- key: cond.permit
  type: Condition
  name: Bewilligung für Personentransport
  labels:
    en: passenger transport permit
- key: cond.cover
  type: Condition
  name: Empfang durch Kollegin besetzt
  labels:
    en: desk covered by a colleague
- key: cond.order
  type: Condition
  name: written order from the public prosecutor
  source: docs/vertraulich/sicherheit/bartgeier.md
