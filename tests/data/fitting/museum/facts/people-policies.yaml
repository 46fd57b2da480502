entities:
- key: cond.tenure-3
  type: Condition
  name: mindestens 3 Dienstjahre
  labels:
    de: mindestens 3 Dienstjahre
    fr: au moins 3 ans d'ancienneté
    it: almeno 3 anni di servizio
    en: at least 3 years of service
  at_least: 3
  source: docs/rh/conges.md
  quote: Le personnel sous contrat à durée indéterminée peut prendre un congé non payé dès 3 ans d'ancienneté, avec l'accord des Ressources humaines.
- key: cond.tenure-10
  type: Condition
  name: mindestens 10 Dienstjahre
  labels:
    de: mindestens 10 Dienstjahre
    fr: au moins 10 ans d'ancienneté
    it: almeno 10 anni di servizio
    en: at least 10 years of service
  at_least: 10
  source: docs/rh/conges.md
  quote: Dès 10 ans d'ancienneté, ce droit passe à 28 jours.
- key: cond.tenure-20
  type: Condition
  name: mindestens 20 Dienstjahre
  labels:
    de: mindestens 20 Dienstjahre
    fr: au moins 20 ans d'ancienneté
    it: almeno 20 anni di servizio
    en: at least 20 years of service
  at_least: 20
  source: docs/rh/conges.md
  quote: Dès 20 ans d'ancienneté, il passe de 28 à 31 jours.
- key: rule.leave-ch
  type: Rule
  name: Ferien Schweiz
  labels:
    de: Ferien Schweiz
    fr: Vacances en Suisse
    it: Ferie in Svizzera
    en: Leave in Switzerland
  effect: set
  value: 25
  source: docs/rh/conges.md
  quote: En Suisse, le personnel a droit à 25 jours de vacances par an.
- key: exc.leave-10
  type: Exception
  name: Ferien ab 10 Dienstjahren
  labels:
    de: Ferien ab 10 Dienstjahren
    fr: Vacances dès 10 ans
    it: Ferie dopo 10 anni
    en: Leave after 10 years
  effect: set
  value: 28
  source: docs/rh/conges.md
  quote: Dès 10 ans d'ancienneté, ce droit passe à 28 jours.
- key: exc.leave-20
  type: Exception
  name: Ferien ab 20 Dienstjahren
  labels:
    de: Ferien ab 20 Dienstjahren
    fr: Vacances dès 20 ans
    it: Ferie dopo 20 anni
    en: Leave after 20 years
  effect: set
  value: 31
  source: docs/rh/conges.md
  quote: Dès 20 ans d'ancienneté, il passe de 28 à 31 jours.
- key: rule.leave-de
  type: Rule
  name: Urlaub Deutschland
  labels:
    de: Urlaub Deutschland
    fr: Vacances en Allemagne
    it: Ferie in Germania
    en: Leave in Germany
  effect: set
  value: 30
  source: docs/rh/conges.md
  quote: En Allemagne, le personnel a droit à 30 jours de vacances par an, quelle que soit l'ancienneté.
- key: rule.leave-trainee
  type: Rule
  name: Ferien im Praktikum
  labels:
    de: Ferien im Praktikum
    fr: Vacances des stagiaires
    it: Ferie degli stagisti
    en: Leave for trainees
  effect: set
  value: 24
  source: docs/rh/conges.md
  quote: Les stagiaires ont droit à 24 jours de vacances par an dans les deux pays.
- key: cond.unpaid-hr
  type: Condition
  name: Genehmigung der Personalabteilung
  labels:
    de: Genehmigung der Personalabteilung
    fr: accord des Ressources humaines
    it: approvazione delle Risorse umane
    en: approval of Human Resources
  source: docs/rh/conges.md
  quote: Le personnel sous contrat à durée indéterminée peut prendre un congé non payé dès 3 ans d'ancienneté, avec l'accord des Ressources humaines.
- key: rule.unpaid
  type: Rule
  name: Unbezahlter Urlaub
  labels:
    de: Unbezahlter Urlaub
    fr: Congé non payé
    it: Congedo non pagato
    en: Unpaid leave
  effect: permit
  source: docs/rh/conges.md
  quote: Le personnel sous contrat à durée indéterminée peut prendre un congé non payé dès 3 ans d'ancienneté, avec l'accord des Ressources humaines.
- key: cond.sick-3
  type: Condition
  name: mehr als 3 Tage krank
  labels:
    de: mehr als 3 Tage krank
    fr: absence de plus de 3 jours
    it: assenza di oltre 3 giorni
    en: off sick for more than 3 days
  more_than: 3
  source: docs/rh/conges.md
  quote: En Suisse, le personnel doit fournir un certificat médical pour toute absence de plus de 3 jours.
- key: rule.sick-ch
  type: Rule
  name: Arztzeugnis Schweiz
  labels:
    de: Arztzeugnis Schweiz
    fr: Certificat en Suisse
    it: Certificato in Svizzera
    en: Certificate in Switzerland
  effect: require
  source: docs/rh/conges.md
  quote: En Suisse, le personnel doit fournir un certificat médical pour toute absence de plus de 3 jours.
- key: cond.sick-2
  type: Condition
  name: mehr als 2 Tage krank
  labels:
    de: mehr als 2 Tage krank
    fr: absence de plus de 2 jours
    it: assenza di oltre 2 giorni
    en: off sick for more than 2 days
  more_than: 2
  source: docs/rh/conges.md
  quote: En Allemagne, le personnel doit fournir un certificat médical pour toute absence de plus de 2 jours.
- key: rule.sick-de
  type: Rule
  name: Attest Deutschland
  labels:
    de: Attest Deutschland
    fr: Certificat en Allemagne
    it: Certificato in Germania
    en: Certificate in Germany
  effect: require
  source: docs/rh/conges.md
  quote: En Allemagne, le personnel doit fournir un certificat médical pour toute absence de plus de 2 jours.
- key: rule.telework-2025
  type: Rule
  name: Homeoffice (2025)
  labels:
    de: Homeoffice (2025)
    fr: Télétravail (2025)
    it: Telelavoro (2025)
    en: Home working (2025)
  effect: permit
  source: docs/rh/teletravail-2025.md
  quote: Le personnel peut faire du télétravail.
- key: exc.telework-front-2025
  type: Exception
  name: Kein Homeoffice im Besucherdienst
  labels:
    de: Kein Homeoffice im Besucherdienst
    fr: Pas de télétravail à l'accueil
    it: Niente telelavoro per l'accoglienza
    en: No home working in visitor services
  effect: forbid
  source: docs/rh/teletravail-2025.md
  quote: Le personnel d'accueil ne peut pas faire de télétravail, car sa fonction exige une présence dans les salles.
- key: rule.telework-days-2025
  type: Rule
  name: Homeoffice-Kontingent (2025)
  labels:
    de: Homeoffice-Kontingent (2025)
    fr: Quota de télétravail (2025)
    it: Quota di telelavoro (2025)
    en: Home-working quota (2025)
  effect: set
  value: 2
  source: docs/rh/teletravail-2025.md
  quote: Le quota de télétravail du personnel est de 2 jours par semaine.
- key: rule.telework-2027
  type: Rule
  name: Homeoffice (2027)
  labels:
    de: Homeoffice (2027)
    fr: Télétravail (2027)
    it: Telelavoro (2027)
    en: Home working (2027)
  effect: permit
  source: docs/rh/teletravail-2027.md
  quote: Le personnel peut faire du télétravail.
- key: exc.telework-front-2027
  type: Exception
  name: Kein Homeoffice im Besucherdienst
  labels:
    de: Kein Homeoffice im Besucherdienst
    fr: Pas de télétravail à l'accueil
    it: Niente telelavoro per l'accoglienza
    en: No home working in visitor services
  effect: forbid
  source: docs/rh/teletravail-2027.md
  quote: Le personnel d'accueil ne peut pas faire de télétravail.
- key: rule.telework-days-2027
  type: Rule
  name: Homeoffice-Kontingent (2027)
  labels:
    de: Homeoffice-Kontingent (2027)
    fr: Quota de télétravail (2027)
    it: Quota di telelavoro (2027)
    en: Home-working quota (2027)
  effect: set
  value: 3
  source: docs/rh/teletravail-2027.md
  quote: Le quota de télétravail du personnel est de 3 jours par semaine.
- key: rule.abroad-2025
  type: Rule
  name: Keine Arbeit aus dem Ausland
  labels:
    de: Keine Arbeit aus dem Ausland
    fr: Pas de travail depuis l'étranger
    it: Niente lavoro dall'estero
    en: No working from abroad
  effect: forbid
  source: docs/rh/teletravail-2025.md
  quote: Le personnel n'est pas autorisé à travailler depuis l'étranger; les Ressources humaines renseignent à ce sujet.
- key: cond.abroad-15
  type: Condition
  name: höchstens 15 Tage
  labels:
    de: höchstens 15 Tage
    fr: 15 jours au plus
    it: al massimo 15 giorni
    en: at most 15 days
  at_most: 15
  source: docs/rh/teletravail-2027.md
  quote: Le personnel peut travailler depuis l'étranger pendant 15 jours au plus, avec l'accord des Ressources humaines.
- key: cond.abroad-hr
  type: Condition
  name: Genehmigung der Personalabteilung
  labels:
    de: Genehmigung der Personalabteilung
    fr: accord des Ressources humaines
    it: approvazione delle Risorse umane
    en: approval of Human Resources
  source: docs/rh/teletravail-2027.md
  quote: Le personnel peut travailler depuis l'étranger pendant 15 jours au plus, avec l'accord des Ressources humaines.
- key: rule.abroad-2027
  type: Rule
  name: Kurze Arbeit aus dem Ausland
  labels:
    de: Kurze Arbeit aus dem Ausland
    fr: Court séjour de travail à l'étranger
    it: Brevi periodi di lavoro dall'estero
    en: Short spells of work from abroad
  effect: permit
  source: docs/rh/teletravail-2027.md
  quote: Le personnel peut travailler depuis l'étranger pendant 15 jours au plus, avec l'accord des Ressources humaines.
- key: rule.training-permanent
  type: Rule
  name: Budget bei unbefristeter Anstellung
  labels:
    de: Budget bei unbefristeter Anstellung
    fr: Budget en CDI
    it: Budget a tempo indeterminato
    en: Budget for permanent staff
  effect: set
  value: 900
  source: docs/rh/formazione.md
  quote: Il personale con contratto a tempo indeterminato dispone di un budget di formazione di CHF 900 all'anno.
- key: exc.training-conservator
  type: Exception
  name: Budget für Restauratoren
  labels:
    de: Budget für Restauratoren
    fr: Budget des restaurateurs
    it: Budget dei restauratori
    en: Budget for conservators
  effect: set
  value: 1800
  source: docs/rh/formazione.md
  quote: Per i restauratori a tempo indeterminato il budget sale a CHF 1'800.
- key: rule.training-fixed
  type: Rule
  name: Budget bei befristeter Anstellung
  labels:
    de: Budget bei befristeter Anstellung
    fr: Budget en CDD
    it: Budget a tempo determinato
    en: Budget for fixed-term staff
  effect: set
  value: 450
  source: docs/rh/formazione.md
  quote: Il personale con contratto a tempo determinato dispone di un budget di formazione di CHF 450 all'anno.
- key: cond.firefighter
  type: Condition
  name: Dienst in der freiwilligen Feuerwehr
  labels:
    de: Dienst in der freiwilligen Feuerwehr
    fr: pompier volontaire
    it: pompiere volontario
    en: volunteer firefighter
  source: docs/rh/formazione.md
  quote: È esonerato chi presta servizio come pompiere volontario.
- key: rule.fire
  type: Rule
  name: Pflichtkurs Brandschutz
  labels:
    de: Pflichtkurs Brandschutz
    fr: Cours incendie obligatoire
    it: Corso antincendio obbligatorio
    en: Mandatory fire course
  effect: require
  source: docs/rh/formazione.md
  quote: Tutto il personale deve frequentare il corso antincendio.
- key: exc.fire
  type: Exception
  name: Befreiung für Feuerwehrleute
  labels:
    de: Befreiung für Feuerwehrleute
    fr: Dispense des pompiers
    it: Esonero dei pompieri
    en: Firefighters exempt
  effect: waive
  source: docs/rh/formazione.md
  quote: È esonerato chi presta servizio come pompiere volontario.
relations:
- from: cond.tenure-3
  type: MEASURES
  to: qty.tenure
  source: docs/rh/conges.md
  quote: Le personnel sous contrat à durée indéterminée peut prendre un congé non payé dès 3 ans d'ancienneté, avec l'accord des Ressources humaines.
- from: cond.tenure-10
  type: MEASURES
  to: qty.tenure
  source: docs/rh/conges.md
  quote: Dès 10 ans d'ancienneté, ce droit passe à 28 jours.
- from: cond.tenure-20
  type: MEASURES
  to: qty.tenure
  source: docs/rh/conges.md
  quote: Dès 20 ans d'ancienneté, il passe de 28 à 31 jours.
- from: rule.leave-ch
  type: GOVERNS
  to: qty.leave
  source: docs/rh/conges.md
  quote: En Suisse, le personnel a droit à 25 jours de vacances par an.
- from: rule.leave-ch
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/conges.md
  quote: En Suisse, le personnel a droit à 25 jours de vacances par an.
- from: rule.leave-ch
  type: LIMITED_TO
  to: country.ch
  source: docs/rh/conges.md
  quote: En Suisse, le personnel a droit à 25 jours de vacances par an.
- from: exc.leave-10
  type: OVERRIDES
  to: rule.leave-ch
  source: docs/rh/conges.md
  quote: Dès 10 ans d'ancienneté, ce droit passe à 28 jours.
- from: exc.leave-10
  type: REQUIRES
  to: cond.tenure-10
  source: docs/rh/conges.md
  quote: Dès 10 ans d'ancienneté, ce droit passe à 28 jours.
- from: exc.leave-20
  type: OVERRIDES
  to: exc.leave-10
  source: docs/rh/conges.md
  quote: Dès 20 ans d'ancienneté, il passe de 28 à 31 jours.
- from: exc.leave-20
  type: REQUIRES
  to: cond.tenure-20
  source: docs/rh/conges.md
  quote: Dès 20 ans d'ancienneté, il passe de 28 à 31 jours.
- from: rule.leave-de
  type: GOVERNS
  to: qty.leave
  source: docs/rh/conges.md
  quote: En Allemagne, le personnel a droit à 30 jours de vacances par an, quelle que soit l'ancienneté.
- from: rule.leave-de
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/conges.md
  quote: En Allemagne, le personnel a droit à 30 jours de vacances par an, quelle que soit l'ancienneté.
- from: rule.leave-de
  type: LIMITED_TO
  to: country.de
  source: docs/rh/conges.md
  quote: En Allemagne, le personnel a droit à 30 jours de vacances par an, quelle que soit l'ancienneté.
- from: rule.leave-trainee
  type: GOVERNS
  to: qty.leave
  source: docs/rh/conges.md
  quote: Les stagiaires ont droit à 24 jours de vacances par an dans les deux pays.
- from: rule.leave-trainee
  type: APPLIES_TO
  to: role.trainee
  source: docs/rh/conges.md
  quote: Les stagiaires ont droit à 24 jours de vacances par an dans les deux pays.
- from: cond.unpaid-hr
  type: APPROVED_BY
  to: team.hr
  source: docs/rh/conges.md
  quote: Le personnel sous contrat à durée indéterminée peut prendre un congé non payé dès 3 ans d'ancienneté, avec l'accord des Ressources humaines.
- from: rule.unpaid
  type: GOVERNS
  to: action.unpaid
  source: docs/rh/conges.md
  quote: Le personnel sous contrat à durée indéterminée peut prendre un congé non payé dès 3 ans d'ancienneté, avec l'accord des Ressources humaines.
- from: rule.unpaid
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/conges.md
  quote: Le personnel sous contrat à durée indéterminée peut prendre un congé non payé dès 3 ans d'ancienneté, avec l'accord des Ressources humaines.
- from: rule.unpaid
  type: REQUIRES
  to: cond.tenure-3
  source: docs/rh/conges.md
  quote: Le personnel sous contrat à durée indéterminée peut prendre un congé non payé dès 3 ans d'ancienneté, avec l'accord des Ressources humaines.
- from: rule.unpaid
  type: REQUIRES
  to: cond.unpaid-hr
  source: docs/rh/conges.md
  quote: Le personnel sous contrat à durée indéterminée peut prendre un congé non payé dès 3 ans d'ancienneté, avec l'accord des Ressources humaines.
- from: rule.unpaid
  type: LIMITED_TO
  to: contract.permanent
  source: docs/rh/conges.md
  quote: Le personnel sous contrat à durée indéterminée peut prendre un congé non payé dès 3 ans d'ancienneté, avec l'accord des Ressources humaines.
- from: cond.sick-3
  type: MEASURES
  to: qty.absence
  source: docs/rh/conges.md
  quote: En Suisse, le personnel doit fournir un certificat médical pour toute absence de plus de 3 jours.
- from: rule.sick-ch
  type: GOVERNS
  to: action.sick-note
  source: docs/rh/conges.md
  quote: En Suisse, le personnel doit fournir un certificat médical pour toute absence de plus de 3 jours.
- from: rule.sick-ch
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/conges.md
  quote: En Suisse, le personnel doit fournir un certificat médical pour toute absence de plus de 3 jours.
- from: rule.sick-ch
  type: REQUIRES
  to: cond.sick-3
  source: docs/rh/conges.md
  quote: En Suisse, le personnel doit fournir un certificat médical pour toute absence de plus de 3 jours.
- from: rule.sick-ch
  type: LIMITED_TO
  to: country.ch
  source: docs/rh/conges.md
  quote: En Suisse, le personnel doit fournir un certificat médical pour toute absence de plus de 3 jours.
- from: cond.sick-2
  type: MEASURES
  to: qty.absence
  source: docs/rh/conges.md
  quote: En Allemagne, le personnel doit fournir un certificat médical pour toute absence de plus de 2 jours.
- from: rule.sick-de
  type: GOVERNS
  to: action.sick-note
  source: docs/rh/conges.md
  quote: En Allemagne, le personnel doit fournir un certificat médical pour toute absence de plus de 2 jours.
- from: rule.sick-de
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/conges.md
  quote: En Allemagne, le personnel doit fournir un certificat médical pour toute absence de plus de 2 jours.
- from: rule.sick-de
  type: REQUIRES
  to: cond.sick-2
  source: docs/rh/conges.md
  quote: En Allemagne, le personnel doit fournir un certificat médical pour toute absence de plus de 2 jours.
- from: rule.sick-de
  type: LIMITED_TO
  to: country.de
  source: docs/rh/conges.md
  quote: En Allemagne, le personnel doit fournir un certificat médical pour toute absence de plus de 2 jours.
- from: rule.telework-2025
  type: GOVERNS
  to: action.telework
  source: docs/rh/teletravail-2025.md
  quote: Le personnel peut faire du télétravail.
- from: rule.telework-2025
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/teletravail-2025.md
  quote: Le personnel peut faire du télétravail.
- from: exc.telework-front-2025
  type: OVERRIDES
  to: rule.telework-2025
  source: docs/rh/teletravail-2025.md
  quote: Le personnel d'accueil ne peut pas faire de télétravail, car sa fonction exige une présence dans les salles.
- from: exc.telework-front-2025
  type: APPLIES_TO
  to: role.visitor-services
  source: docs/rh/teletravail-2025.md
  quote: Le personnel d'accueil ne peut pas faire de télétravail, car sa fonction exige une présence dans les salles.
- from: rule.telework-days-2025
  type: GOVERNS
  to: qty.telework
  source: docs/rh/teletravail-2025.md
  quote: Le quota de télétravail du personnel est de 2 jours par semaine.
- from: rule.telework-days-2025
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/teletravail-2025.md
  quote: Le quota de télétravail du personnel est de 2 jours par semaine.
- from: rule.telework-2027
  type: GOVERNS
  to: action.telework
  source: docs/rh/teletravail-2027.md
  quote: Le personnel peut faire du télétravail.
- from: rule.telework-2027
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/teletravail-2027.md
  quote: Le personnel peut faire du télétravail.
- from: exc.telework-front-2027
  type: OVERRIDES
  to: rule.telework-2027
  source: docs/rh/teletravail-2027.md
  quote: Le personnel d'accueil ne peut pas faire de télétravail.
- from: exc.telework-front-2027
  type: APPLIES_TO
  to: role.visitor-services
  source: docs/rh/teletravail-2027.md
  quote: Le personnel d'accueil ne peut pas faire de télétravail.
- from: rule.telework-days-2027
  type: GOVERNS
  to: qty.telework
  source: docs/rh/teletravail-2027.md
  quote: Le quota de télétravail du personnel est de 3 jours par semaine.
- from: rule.telework-days-2027
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/teletravail-2027.md
  quote: Le quota de télétravail du personnel est de 3 jours par semaine.
- from: rule.abroad-2025
  type: GOVERNS
  to: action.abroad
  source: docs/rh/teletravail-2025.md
  quote: Le personnel n'est pas autorisé à travailler depuis l'étranger; les Ressources humaines renseignent à ce sujet.
- from: rule.abroad-2025
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/teletravail-2025.md
  quote: Le personnel n'est pas autorisé à travailler depuis l'étranger; les Ressources humaines renseignent à ce sujet.
- from: rule.abroad-2025
  type: REFERS_TO
  to: team.hr
  source: docs/rh/teletravail-2025.md
  quote: Le personnel n'est pas autorisé à travailler depuis l'étranger; les Ressources humaines renseignent à ce sujet.
- from: cond.abroad-15
  type: MEASURES
  to: qty.abroad
  source: docs/rh/teletravail-2027.md
  quote: Le personnel peut travailler depuis l'étranger pendant 15 jours au plus, avec l'accord des Ressources humaines.
- from: cond.abroad-hr
  type: APPROVED_BY
  to: team.hr
  source: docs/rh/teletravail-2027.md
  quote: Le personnel peut travailler depuis l'étranger pendant 15 jours au plus, avec l'accord des Ressources humaines.
- from: rule.abroad-2027
  type: GOVERNS
  to: action.abroad
  source: docs/rh/teletravail-2027.md
  quote: Le personnel peut travailler depuis l'étranger pendant 15 jours au plus, avec l'accord des Ressources humaines.
- from: rule.abroad-2027
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/teletravail-2027.md
  quote: Le personnel peut travailler depuis l'étranger pendant 15 jours au plus, avec l'accord des Ressources humaines.
- from: rule.abroad-2027
  type: REQUIRES
  to: cond.abroad-15
  source: docs/rh/teletravail-2027.md
  quote: Le personnel peut travailler depuis l'étranger pendant 15 jours au plus, avec l'accord des Ressources humaines.
- from: rule.abroad-2027
  type: REQUIRES
  to: cond.abroad-hr
  source: docs/rh/teletravail-2027.md
  quote: Le personnel peut travailler depuis l'étranger pendant 15 jours au plus, avec l'accord des Ressources humaines.
- from: rule.training-permanent
  type: GOVERNS
  to: qty.training
  source: docs/rh/formazione.md
  quote: Il personale con contratto a tempo indeterminato dispone di un budget di formazione di CHF 900 all'anno.
- from: rule.training-permanent
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/formazione.md
  quote: Il personale con contratto a tempo indeterminato dispone di un budget di formazione di CHF 900 all'anno.
- from: rule.training-permanent
  type: LIMITED_TO
  to: contract.permanent
  source: docs/rh/formazione.md
  quote: Il personale con contratto a tempo indeterminato dispone di un budget di formazione di CHF 900 all'anno.
- from: exc.training-conservator
  type: OVERRIDES
  to: rule.training-permanent
  source: docs/rh/formazione.md
  quote: Per i restauratori a tempo indeterminato il budget sale a CHF 1'800.
- from: exc.training-conservator
  type: APPLIES_TO
  to: role.conservator
  source: docs/rh/formazione.md
  quote: Per i restauratori a tempo indeterminato il budget sale a CHF 1'800.
- from: rule.training-fixed
  type: GOVERNS
  to: qty.training
  source: docs/rh/formazione.md
  quote: Il personale con contratto a tempo determinato dispone di un budget di formazione di CHF 450 all'anno.
- from: rule.training-fixed
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/formazione.md
  quote: Il personale con contratto a tempo determinato dispone di un budget di formazione di CHF 450 all'anno.
- from: rule.training-fixed
  type: LIMITED_TO
  to: contract.fixed
  source: docs/rh/formazione.md
  quote: Il personale con contratto a tempo determinato dispone di un budget di formazione di CHF 450 all'anno.
- from: rule.fire
  type: GOVERNS
  to: action.fire-course
  source: docs/rh/formazione.md
  quote: Tutto il personale deve frequentare il corso antincendio.
- from: rule.fire
  type: APPLIES_TO
  to: role.staff
  source: docs/rh/formazione.md
  quote: Tutto il personale deve frequentare il corso antincendio.
- from: exc.fire
  type: OVERRIDES
  to: rule.fire
  source: docs/rh/formazione.md
  quote: È esonerato chi presta servizio come pompiere volontario.
- from: exc.fire
  type: REQUIRES
  to: cond.firefighter
  source: docs/rh/formazione.md
  quote: È esonerato chi presta servizio come pompiere volontario.
