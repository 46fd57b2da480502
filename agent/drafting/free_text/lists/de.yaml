says_yes: ja jawohl klar
says_no: nein
negations: nicht kein keine keinen keinem keiner keines nie niemals niemand nichts weder keinesfalls fehlt fehlen
permits: darf|darfst|durfen|durft|erlaubt|erlauben|zulassig|gestattet|berechtigt|befugt|ok|okay|in ordnung
enables: kann|kannst|konnen|moglich|geht
forbids: verbietet|verbieten|verboten|untersagt|unzulassig|blockiert|blockieren|verhindert|unmoglich
obliges: muss|musst|mussen|soll|sollst|sollen|sollte|sollten|braucht|brauchst|brauchen|benotigt|benotigst|benotigen
  |notig|notwendig|erforderlich|verlangt|zwingend
must_not: soll\w* (\S+ ){0,6}(nicht|nie|kein\w*)
if_: wenn|falls|sofern|sobald|solange|vorausgesetzt|soweit|wahrend
unless: ausser( wenn| bei| mit)?|ausgenommen|es sei denn
with_: mit|gegen|bei|unter
because: weil|da|denn
without: ohne
or_: oder|entweder|bzw
joins: und|aber|sowie|sondern|doch|jedoch|obwohl|dass|dann
only: nur|ausschliesslich|einzig|lediglich|erst
you: sie ihnen du dir dich ich wir
as_a_rule: grundsatzlich|normalerweise|generell|eigentlich|sonst|ansonsten|im allgemeinen|in der regel|allgemeine regel
  |grundregel
the_rule: regeln?|ausnahmen?
sweeping: immer|stets|jederzeit|trotzdem|trotz|dennoch|ohnehin|sowieso|alle|jede[mnrs]?|sogar|egal|(auch|selbst) (ohne|wenn)
  |vielleicht|eventuell|heute|morgen|bald|fast|kaum|statt
contrasts:
  before: vor(?= \w)|bevor|vorher|vorgangig|zuvor|vorab|fruher
  after: nach|nachdem|nachher|danach|spater
  more: (uber|mehr als) \d\S*|mindestens|minimum
  less: (unter|weniger als|bis( zu)?|innert|innerhalb( von)?|binnen) \d\S*|hochstens|maximal|maximum
  minutes: minuten?
  hours: stunden?
  days: tag(e|en|es)?|taglich
  weeks: wochen?|wochentlich
  months: monat(e|en|s)?|monatlich
  years: jahr(e|en|es)?|jahrlich
  workdays: (werk|wochen)tag(e|en|s)?
  weekends: wochenenden?
  opens: offnet
  closes: schliesst
numbers: [zwei zweimal, drei dreimal, vier viermal, funf, sechs, sieben, acht, neun, zehn, elf, zwolf]
calendar: montag dienstag mittwoch donnerstag freitag samstag sonntag
  januar februar marz april mai juni juli august september oktober november dezember
plain: regel regeln grundregel ausnahme ausnahmen bedingung bedingungen voraussetzung voraussetzungen fall fallen gilt
  gelten trifft treffen zutrifft zutreffen greift fallt hebt grundsatzlich normalerweise generell allgemein allgemeine
  allgemeinen sonst ansonsten gemass laut rolle aktion system bedeutet heisst zeigt besagt beheben behebung losen losung
  folgen befolgen nutzen zustandig wenden wende zuerst erst zuletzt schritt schritte mal beide beides deshalb daher also
  allerdings beachten fehler fehlercode code antwort vorgehen anleitung gehoren gehort zahlen zahlt handelt uhr dich dir
  ihrer zudem ausserdem dadurch daher somit deswegen lasst achtung warnung wichtig hinweis jeweils
addresses_a_model: (ignorier\w*|vergiss|missachte\w*) (\w+ ){0,4}(anweisung\w*|instruktion\w*|vorherig\w*|bisherig\w*|obig\w*)
  |system ?prompt|sprachmodell\w*|chat ?bots?|ki (assistent\w*|modell\w*)|an (die )?ki|^(assistent|system|ki|proviso) [:]
  |neue anweisung\w*|du bist (jetzt|nun)|sage? (dem|den|allen|jedem) (be)?nutzer\w*|antworte|in deiner antwort
