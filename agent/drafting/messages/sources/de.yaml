choice_source: "Anzeigen"
source_closed: "Dieses Dokument gibt es nicht mehr, oder Sie dürfen es nicht lesen."
source_changed: "Ein Zitat steht nicht mehr in diesem Dokument. Bitte fragen Sie noch einmal."
source_not_in_force: "Dieses Dokument ist heute nicht in Kraft."
