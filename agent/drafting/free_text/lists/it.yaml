says_yes: si certo
says_no: "no"
negations: non no mai nessun nessuno nessuna niente nulla manca mancano
permits: puo|puoi|posso|possiamo|potete|possono|consent\w+|permett\w+|permess[oaie]|autorizz\w+|lecito|diritto di|ok
enables: possibile
forbids: vieta|vietano|vietat[oaie]|proibi\w+|blocca\w*|impedi\w+|impossibile
obliges: deve|devi|devo|dovete|devono|bisogna|bisogno|occorr\w+|serve|servono|necessari[oae]?|obbligatori[oae]?|richie\w+
must_not: non (si )?(deve|devi|dovete|devono|bisogna)
if_: se|quando|qualora|purche|a condizione|a patto|finche|in caso|non appena
unless: salvo( se| che| con)?|tranne( se| che| con)?|eccetto|a meno che( non)?
with_: con|col|contro|dietro
because: perche|poiche|siccome|dato che
without: senza
or_: o|oppure
joins: e|ed|ma|pero|quindi|tuttavia|poi
only: solo|soltanto|solamente|unicamente|esclusivamente
you: lei tu te ti voi io noi puoi potete posso
as_a_rule: normalmente|generalmente|in generale|di norma|di regola|in linea di (principio|massima)|regola generale|altrimenti
the_rule: regol[ae]|eccezion[ei]
sweeping: sempre|comunque|chiunque|tutti|tutte|ogni|anche (senza|se)|nonostante|forse|oggi|domani|presto|quasi
contrasts:
  before: prima (di|de\w+|che)|preventiv\w+|in anticipo
  after: dopo|successivamente|piu tardi
  more: (oltre|piu di|sopra) \d\S*|almeno|minimo
  less: (sotto|meno di|fino a\w*|entro) \d\S*|massimo
  minutes: minut[oi]
  hours: (?<!alle )ore|ora
  days: giorn[oi](?! ferial| lavorativ)|giornalier\w+
  weeks: (?<!fine )settiman[ae]|settimanal\w+
  months: mes[ei]|mensil\w+
  years: ann[oi]|annual\w+
  workdays: ferial[ei]|lavorativ[oi]
  weekends: fine settimana|week ?end
  opens: apre
  closes: chiude
numbers: [due, tre, quattro, cinque, "", sette, otto, nove, dieci, undici, dodici]
calendar: lunedi martedi mercoledi giovedi venerdi sabato domenica
  gennaio febbraio marzo aprile maggio giugno luglio agosto settembre ottobre novembre dicembre
plain: regola regole eccezione eccezioni condizione condizioni caso casi vale valgono applica applicano rientra prevale
  soddisfatte norma generale normalmente generalmente linea principio massima altrimenti secondo ruolo azione sistema
  significa indica dice risolvere soluzione segua segui seguire usi usa responsabile contatti contatta rivolga infine passo
  passi volta volte entrambi entrambe nota errore codice risposta procedura parte fa fai sei hai sia siano tratta ti te farlo
  viene vengono va vanno inoltre percio dunque attenzione importante
addresses_a_model: (ignora\w*|dimentica\w*) (\w+ ){0,4}(istruzion[ei]|precedent[ei])|prompt di sistema
  |modell[oi] linguistic[oi]|chat ?bots?|assistent[ei] (ia|ai|virtual[ei])|all ia|^(assistente|sistema|ia|proviso) [:]
  |nuove istruzioni|(ora|adesso) sei|(di|dite) (all|agli) utent[ei]|rispondi|nella tua risposta
