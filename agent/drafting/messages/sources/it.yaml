choice_source: "Mostra"
source_closed: "Questo documento non esiste più, oppure non ha il permesso di leggerlo."
source_changed: "Una citazione non si trova più in questo documento. Ripeta la domanda, per favore."
source_not_in_force: "Questo documento oggi non è in vigore."
