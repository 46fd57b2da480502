entities:
- key: act.upgrade
  type: Action
  name: Kostenloses Upgrade vergeben
  aliases:
  - Upgrade
  labels:
    fr: surclasser gratuitement
- key: act.late
  type: Action
  name: Late Check-out gewähren
  aliases:
  - verlängerte Abreise
  labels:
    fr: accorder un départ tardif
- key: act.key
  type: Action
  name: Ersatz-Zimmerkarte ausstellen
  labels:
    fr: établir une carte de chambre de remplacement
    en: issue a replacement key card
- key: act.refund
  type: Action
  name: Zahlung zurückerstatten
  aliases:
  - Rückerstattung
  labels:
    it: rimborsare un pagamento
    en: refund a payment
- key: act.till
  type: Action
  name: Kasse abschliessen
  aliases:
  - Kassenabschluss
  labels:
    it: chiudere la cassa
- key: act.lost
  type: Action
  name: Fundsachen behalten
  labels:
    fr: emporter des objets trouvés
    en: keep lost property
- key: act.data
  type: Action
  name: Gästedaten herausgeben
  labels:
    en: disclose guest details
- key: act.photo
  type: Action
  name: Gästefotos veröffentlichen
  labels:
    en: post photos of guests
- key: act.safe
  type: Action
  name: Zimmersafe öffnen
  labels:
    fr: ouvrir le coffre-fort d'une chambre
- key: act.damage
  type: Action
  name: Schaden direkt regulieren
  labels:
    fr: régler un sinistre directement
- key: act.comp
  type: Action
  name: Konsumation offerieren
  labels:
    it: offrire una consumazione
- key: act.spirits
  type: Action
  name: Spirituosen ausschenken
  labels:
    it: servire superalcolici
    fr: verser des spiritueux
- key: act.shuttle
  type: Action
  name: Hotelbus fahren
  labels:
    en: drive the shuttle
- key: act.pool
  type: Action
  name: Spa privat benutzen
  labels:
    it: usare la spa nel tempo libero
- key: ins.liability
  type: InsuranceType
  name: Betriebshaftpflicht
  labels:
    fr: responsabilité civile d'entreprise
  aliases:
  - RC
- key: ins.luggage
  type: InsuranceType
  name: Gepäckversicherung
  labels:
    fr: assurance bagages
- key: ins.casco
  type: InsuranceType
  name: Fahrzeugkasko
  aliases:
  - Kasko
  labels:
    fr: casco véhicule
