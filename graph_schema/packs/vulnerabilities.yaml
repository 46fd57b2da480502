# `labels` are the words that answers use; `phrases` are further words that questions use.
version: 1
classes:
  Vulnerability:
    identifier: 'CVE-\d{4}-\d{4,}'
    labels: {de: Schwachstelle, fr: vulnérabilité, it: vulnerabilità, en: vulnerability}
    phrases: [CVE, CVEs, vulnerabilities, vuln, security flaw, security hole, security issue,
              Sicherheitslücke, Lücke, Verwundbarkeit, faille, faille de sécurité, falla, falla di sicurezza]
    properties:
      score:
        type: number
        min: 0
        max: 10
        labels: {de: CVSS-Wert, fr: score CVSS, it: punteggio CVSS, en: CVSS score}
        phrases: [CVSS, score, base score, rating, rated, scored,
                  Wert, Basiswert, Punktzahl, Bewertung, bewertet, note, notation, notée, punteggio, valutazione, valutata]
      severity:
        values: [NONE, LOW, MEDIUM, HIGH, CRITICAL]
        labels: {de: Schweregrad, fr: gravité, it: gravità, en: severity}
        phrases: [how severe, how serious, how bad, how critical, how dangerous, severe, serious,
                  wie schwer, wie schwerwiegend, wie schlimm, wie kritisch, wie gefährlich, wie ernst, Schwere, Einstufung,
                  sévérité, à quel point grave, à quel point critique, grave, dangereuse,
                  severità, quanto è grave, quanto è critica, quanto è pericolosa]
      cvss_version:
        labels: {de: CVSS-Version, fr: version CVSS, it: versione CVSS, en: CVSS version}
      # Set only where the score is not NVD's primary one.
      scored_by:
        labels: {de: Urheber des Werts, fr: auteur du score, it: autore del punteggio, en: score provider}
      status:
        labels: {de: Status, fr: statut, it: stato, en: status}
        phrases: [rejected, withdrawn, zurückgewiesen, zurückgezogen, abgelehnt, rejetée, retirée, respinta, ritirata]
      published:
        type: date
        labels: {de: Veröffentlichungsdatum, fr: date de publication, it: data di pubblicazione, en: publication date}
        phrases: [published, disclosed, made public, veröffentlicht, Veröffentlichung, bekannt gegeben,
                  publiée, divulguée, publication, pubblicata, divulgata, pubblicazione]
      # In UTC and to the millisecond, so that it sorts as text.
      last_modified:
        labels: {de: letzte Änderung, fr: dernière modification, it: ultima modifica, en: last change}
        phrases: [last modified, last updated, zuletzt geändert, zuletzt aktualisiert, dernière mise à jour,
                  ultimo aggiornamento]
  Product:
    labels: {de: Produkt, fr: produit, it: prodotto, en: product}
    phrases: [software, component, library, libraries, package, dependency, dependencies, CPE,
              Komponente, Bibliothek, Paket, Abhängigkeit, logiciel, composant, bibliothèque, dépendance,
              componente, libreria, pacchetto, dipendenza]
  Weakness:
    identifier: 'CWE-\d+'
    labels: {de: Schwäche, fr: faiblesse, it: debolezza, en: weakness}
    phrases: [CWE, CWEs, weaknesses, weakness type, type of vulnerability, kind of vulnerability,
              Schwachstellentyp, Schwachstellenart, Art von Schwachstelle, Fehlerklasse,
              type de faille, type de vulnérabilité, tipo di vulnerabilità, tipo di falla]
  Application:
    labels: {de: Anwendung, fr: application, it: applicazione, en: application}
    phrases: [app, service, system, Applikation, Dienst, appli, système, applicativo, servizio, sistema]
    properties:
      criticality:
        labels: {de: Kritikalität, fr: criticité, it: criticità, en: criticality}
        phrases: [tier, how critical, how important, importance, wie kritisch, wie wichtig, Wichtigkeit,
                  à quel point critique, quanto è critica, importanza]
  Team:
    labels: {de: Team, fr: équipe, it: team, en: team}
    phrases: [owner, squad, department, Abteilung, Verantwortliche, propriétaire, squadra, reparto, proprietario]
relations:
  AFFECTS:
    from: [Vulnerability]
    to: [Product]
    labels: {de: betrifft, fr: affecte, it: colpisce, en: affects}
    phrases: [affected by, affected, impacts, impacted by, vulnerable to, exposed to, hit by, at risk from,
              betroffen von, betroffen, betreffen, anfällig für, verwundbar, gefährdet durch,
              affecté par, touche, touché par, concerne, concerné par, vulnérable à, exposé à,
              colpito da, interessa, interessato da, riguarda, affetto da, vulnerabile a, esposto a]
    properties:
      versions:
        labels: {de: betroffene Versionen, fr: versions affectées, it: versioni colpite, en: affected versions}
  HAS_WEAKNESS:
    from: [Vulnerability]
    to: [Weakness]
    labels: {de: hat die Schwäche, fr: a la faiblesse, it: ha la debolezza, en: has the weakness}
    phrases: [classified as, caused by, root cause, klassifiziert als, beruht auf, Ursache,
              classée comme, causée par, classificata come, causata da]
  USES:
    from: [Application]
    to: [Product]
    labels: {de: verwendet, fr: utilise, it: usa, en: uses}
    phrases: [used by, runs, running, depends on, built on, installed,
              nutzt, benutzt, setzt ein, eingesetzt, im Einsatz, läuft mit, hängt ab von, installiert,
              utilisé par, dépend de, tourne sur, installé, utilizza, usato da, dipende da, gira su, installato]
    properties:
      version:
        labels: {de: Version, fr: version, it: versione, en: version}
        phrases: [pinned version, release]
  OWNS:
    from: [Team]
    to: [Application]
    labels: {de: verantwortet, fr: est responsable de, it: è responsabile di, en: owns}
    phrases: [owned by, responsible for, in charge of, maintains, operates, looks after, belongs to,
              zuständig für, verantwortlich für, betreibt, betreut, besitzt, gehört,
              responsable de, gère, possède, s'occupe de, appartient à,
              responsabile di, gestisce, possiede, si occupa di, appartiene a]
