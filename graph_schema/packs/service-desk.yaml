# `labels` are the words that answers use; `phrases` are further words that questions use.
version: 2
# The names that version 2 has added. An ontology that defines one of them itself keeps its own meaning.
later: [Quantity, Quantity.unit, Quantity.profile, Scope, Scope.dimension, Rule.value, Exception.value,
        Condition.at_least, Condition.more_than, Condition.at_most, Condition.less_than,
        REFERS_TO, PART_OF, MEASURES, APPROVED_BY]
classes:
  Role:
    labels: {de: Rolle, fr: rôle, it: ruolo, en: role}
  Action:
    labels: {de: Aktion, fr: action, it: azione, en: action}
    phrases: [Tätigkeit, Funktion, Vorgang, activité, opération, attività, operazione, activity, task, operation]
  Rule:
    labels: {de: Regel, fr: règle, it: regola, en: rule}
    properties: &rule
      effect: {required: true, values: [permit, forbid, require, waive, set]}
      value: {type: number}
      valid_from: {type: date}
      valid_until: {type: date}
      concealed: {type: boolean}
  Exception:
    labels: {de: Ausnahme, fr: exception, it: eccezione, en: exception}
    properties: *rule
  Condition:
    labels: {de: Bedingung, fr: condition, it: condizione, en: condition}
    properties:
      at_least: {type: number}
      more_than: {type: number}
      at_most: {type: number}
      less_than: {type: number}
  Quantity:
    labels: {de: Grösse, fr: grandeur, it: grandezza, en: quantity}
    properties:
      unit: {required: true}
      profile: {}
  Scope:
    labels: {de: Geltungsbereich, fr: champ d'application, it: ambito, en: scope}
    properties:
      dimension: {required: true}
  SystemState:
    labels: {de: Systemzustand, fr: état du système, it: stato del sistema, en: system state}
    phrases: [Zustand, Störung, état, panne, stato, guasto, state, fault]
  Module:
    labels: {de: Modul, fr: module, it: modulo, en: module}
  ErrorCode:
    labels: {de: Fehlercode, fr: code d'erreur, it: codice di errore, en: error code}
    phrases: [Fehler, Fehlermeldung, Meldung, Code, Alarm, erreur, alarme, errore, codice, allarme, error]
  InsuranceType:
    labels: {de: Versicherungsart, fr: type d'assurance, it: tipo di assicurazione, en: insurance type}
  Procedure:
    labels: {de: Anleitung, fr: procédure, it: procedura, en: procedure}
    phrases: [Vorgehen, Verfahren, marche à suivre, tutoriel, istruzioni, instructions, guide, runbook]
  Team:
    labels: {de: Team, fr: équipe, it: team, en: team}
    phrases: [Abteilung, Fachstelle, squadra, reparto, department]
relations:
  INHERITS:
    from: [Role]
    to: [Role]
    acyclic: true
    labels: {de: gilt als, fr: relève de, it: rientra in, en: counts as}
  GOVERNS:
    from: [Rule]
    to: [Action, Quantity]
    labels: {de: regelt, fr: régit, it: disciplina, en: governs}
  APPLIES_TO:
    from: [Rule, Exception]
    to: [Role]
    labels: {de: gilt für, fr: s'applique à, it: si applica a, en: applies to}
  OVERRIDES:
    from: [Exception]
    to: [Rule, Exception]
    acyclic: true
    labels: {de: hat Vorrang vor, fr: prime sur, it: prevale su, en: overrides}
  REQUIRES:
    from: [Rule, Exception]
    to: [Condition]
    labels: {de: verlangt, fr: exige, it: richiede, en: requires}
  LIMITED_TO:
    from: [Rule, Exception]
    to: [Scope, InsuranceType]
    labels: {de: ist beschränkt auf, fr: se limite à, it: è limitata a, en: is limited to}
  REFERS_TO:
    from: [Rule, Exception]
    to: [Team]
    labels: {de: verweist an, fr: renvoie à, it: rimanda a, en: refers to}
  PART_OF:
    from: [Scope]
    to: [Scope]
    acyclic: true
    labels: {de: ist Teil von, fr: fait partie de, it: fa parte di, en: is part of}
  MEASURES:
    from: [Condition]
    to: [Quantity]
    labels: {de: bemisst, fr: mesure, it: misura, en: measures}
  APPROVED_BY:
    from: [Condition]
    to: [Role, Team]
    labels: {de: wird erteilt von, fr: relève de l'accord de, it: spetta a, en: is given by}
  BLOCKS:
    from: [SystemState]
    to: [Action]
    labels: {de: blockiert, fr: bloque, it: blocca, en: blocks}
    phrases: [verhindert, hindert, sperrt, gesperrt, empêche, impedisce, prevents, stops]
  INDICATES:
    from: [ErrorCode]
    to: [SystemState]
    labels: {de: bedeutet, fr: signifie, it: significa, en: means}
    phrases: [heisst, veut dire, vuol dire, indicates]
  RESOLVED_BY:
    from: [SystemState, ErrorCode]
    to: [Procedure]
    labels: {de: wird behoben mit, fr: se résout par, it: si risolve con, en: is resolved by}
    phrases: [beheben, behoben, Behebung, lösen, résoudre, corriger, risolvere, resolve, fix, solve]
  DESCRIBED_BY:
    from: [Action]
    to: [Procedure]
    labels: {de: ist beschrieben in, fr: est décrite dans, it: è descritta in, en: is described in}
    phrases: [beschreibt, décrit, descrive, describes]
  PERFORMED_IN:
    from: [Action]
    to: [Module]
    labels: {de: geschieht im Modul, fr: s'effectue dans le module, it: si esegue nel modulo, en: is done in the module}
  OWNS:
    from: [Team]
    to: [Module, Procedure]
    labels: {de: ist zuständig für, fr: est responsable de, it: è responsabile di, en: owns}
    phrases: [zuständig, verantwortlich, betreut, kümmert, gehört, responsable, s'occupe, gère, responsabile,
              si occupa, gestisce, responsible, in charge, looks after, handles]
