entities:
- key: rule.first
  type: Rule
  name: Keine erste Klasse
  labels:
    de: Keine erste Klasse
    fr: Pas de première classe
    it: Niente prima classe
    en: No first class
  effect: forbid
  source: docs/group/travel.md
  quote: Staff may not travel first class.
- key: cond.courier
  type: Condition
  name: Kurierbegleitung eines Werks
  labels:
    de: Kurierbegleitung eines Werks
    fr: convoiement d'une œuvre
    it: accompagnamento di un'opera come corriere
    en: couriering an artwork
  source: docs/group/travel.md
  quote: Registrars and conservators may travel first class while couriering an artwork.
- key: exc.first-courier
  type: Exception
  name: Erste Klasse für Kuriere
  labels:
    de: Erste Klasse für Kuriere
    fr: Première classe en convoiement
    it: Prima classe per i corrieri
    en: First class for couriers
  effect: permit
  source: docs/group/travel.md
  quote: Registrars and conservators may travel first class while couriering an artwork.
- key: cond.far
  type: Condition
  name: mehr als 700 km
  labels:
    de: mehr als 700 km
    fr: plus de 700 km
    it: più di 700 km
    en: more than 700 km
  more_than: 700
  source: docs/group/travel.md
  quote: Staff may fly if the one-way distance is more than 700 km and the site director has approved the flight.
- key: cond.fly-director
  type: Condition
  name: Genehmigung der Standortleitung
  labels:
    de: Genehmigung der Standortleitung
    fr: accord de la direction du site
    it: approvazione della direzione di sede
    en: approval of the site director
  source: docs/group/travel.md
  quote: Staff may fly if the one-way distance is more than 700 km and the site director has approved the flight.
- key: rule.fly
  type: Rule
  name: Flüge auf langen Strecken
  labels:
    de: Flüge auf langen Strecken
    fr: Vols sur longue distance
    it: Voli su lunghe distanze
    en: Flights over long distances
  effect: permit
  source: docs/group/travel.md
  quote: Staff may fly if the one-way distance is more than 700 km and the site director has approved the flight.
- key: rule.hotel
  type: Rule
  name: Übliche Hotellimite
  labels:
    de: Übliche Hotellimite
    fr: Plafond d'hôtel ordinaire
    it: Limite ordinario per l'albergo
    en: Standard hotel limit
  effect: set
  value: 180
  source: docs/group/travel.md
  quote: The hotel limit for staff is CHF 180 per night.
- key: cond.art-fair
  type: Condition
  name: während einer Kunstmesse
  labels:
    de: während einer Kunstmesse
    fr: pendant une foire d'art
    it: durante una fiera d'arte
    en: during an art fair
  source: docs/group/travel.md
  quote: During an art fair the hotel limit rises to CHF 260 per night.
- key: exc.hotel-fair
  type: Exception
  name: Hotellimite bei Messen
  labels:
    de: Hotellimite bei Messen
    fr: Plafond pendant les foires
    it: Limite durante le fiere
    en: Hotel limit during fairs
  effect: set
  value: 260
  source: docs/group/travel.md
  quote: During an art fair the hotel limit rises to CHF 260 per night.
- key: rule.meal-2026
  type: Rule
  name: Verpflegungssatz 2026
  labels:
    de: Verpflegungssatz 2026
    fr: Tarif des repas 2026
    it: Tariffa pasti 2026
    en: Meal rate 2026
  effect: set
  value: 32
  valid_until: 2026-12-31
  source: docs/group/travel.md
  quote: Until 31 December 2026 the meal allowance for staff is CHF 32 per travel day.
- key: rule.meal-2027
  type: Rule
  name: Verpflegungssatz 2027
  labels:
    de: Verpflegungssatz 2027
    fr: Tarif des repas 2027
    it: Tariffa pasti 2027
    en: Meal rate 2027
  effect: set
  value: 36
  valid_from: 2027-01-01
  source: docs/group/travel.md
  quote: From 1 January 2027 the meal allowance for staff is CHF 36 per travel day.
relations:
- from: rule.first
  type: GOVERNS
  to: action.first
  source: docs/group/travel.md
  quote: Staff may not travel first class.
- from: rule.first
  type: APPLIES_TO
  to: role.staff
  source: docs/group/travel.md
  quote: Staff may not travel first class.
- from: exc.first-courier
  type: OVERRIDES
  to: rule.first
  source: docs/group/travel.md
  quote: Registrars and conservators may travel first class while couriering an artwork.
- from: exc.first-courier
  type: APPLIES_TO
  to: role.registrar
  source: docs/group/travel.md
  quote: Registrars and conservators may travel first class while couriering an artwork.
- from: exc.first-courier
  type: APPLIES_TO
  to: role.conservator
  source: docs/group/travel.md
  quote: Registrars and conservators may travel first class while couriering an artwork.
- from: exc.first-courier
  type: REQUIRES
  to: cond.courier
  source: docs/group/travel.md
  quote: Registrars and conservators may travel first class while couriering an artwork.
- from: cond.far
  type: MEASURES
  to: qty.distance
  source: docs/group/travel.md
  quote: Staff may fly if the one-way distance is more than 700 km and the site director has approved the flight.
- from: cond.fly-director
  type: APPROVED_BY
  to: role.site-director
  source: docs/group/travel.md
  quote: Staff may fly if the one-way distance is more than 700 km and the site director has approved the flight.
- from: rule.fly
  type: GOVERNS
  to: action.fly
  source: docs/group/travel.md
  quote: Staff may fly if the one-way distance is more than 700 km and the site director has approved the flight.
- from: rule.fly
  type: APPLIES_TO
  to: role.staff
  source: docs/group/travel.md
  quote: Staff may fly if the one-way distance is more than 700 km and the site director has approved the flight.
- from: rule.fly
  type: REQUIRES
  to: cond.far
  source: docs/group/travel.md
  quote: Staff may fly if the one-way distance is more than 700 km and the site director has approved the flight.
- from: rule.fly
  type: REQUIRES
  to: cond.fly-director
  source: docs/group/travel.md
  quote: Staff may fly if the one-way distance is more than 700 km and the site director has approved the flight.
- from: rule.hotel
  type: GOVERNS
  to: qty.hotel
  source: docs/group/travel.md
  quote: The hotel limit for staff is CHF 180 per night.
- from: rule.hotel
  type: APPLIES_TO
  to: role.staff
  source: docs/group/travel.md
  quote: The hotel limit for staff is CHF 180 per night.
- from: exc.hotel-fair
  type: OVERRIDES
  to: rule.hotel
  source: docs/group/travel.md
  quote: During an art fair the hotel limit rises to CHF 260 per night.
- from: exc.hotel-fair
  type: REQUIRES
  to: cond.art-fair
  source: docs/group/travel.md
  quote: During an art fair the hotel limit rises to CHF 260 per night.
- from: rule.meal-2026
  type: GOVERNS
  to: qty.meal
  source: docs/group/travel.md
  quote: Until 31 December 2026 the meal allowance for staff is CHF 32 per travel day.
- from: rule.meal-2026
  type: APPLIES_TO
  to: role.staff
  source: docs/group/travel.md
  quote: Until 31 December 2026 the meal allowance for staff is CHF 32 per travel day.
- from: rule.meal-2027
  type: GOVERNS
  to: qty.meal
  source: docs/group/travel.md
  quote: From 1 January 2027 the meal allowance for staff is CHF 36 per travel day.
- from: rule.meal-2027
  type: APPLIES_TO
  to: role.staff
  source: docs/group/travel.md
  quote: From 1 January 2027 the meal allowance for staff is CHF 36 per travel day.
