# Grammar only: no word of any domain. In lower case and without accents. The fields are explained in wordlists.py.
says_yes: yes yeah sure certainly
says_no: no nope
negations: not no never t nobody none nothing neither cannot missing lack lacks lacking
permits: may|lets|allows?|allowed|permits|permitted|permission|entitled|authori[sz]ed|ok|okay|fine|free to|go ahead
enables: can|cannot|could|possible|able
forbids: forbids?|forbidden|prohibits?|prohibited|bans|banned|blocks|blocked|prevents?|impossible
obliges: must|mustn|shall|should|shouldn|needs?|needed|requires?|required|necessary|mandatory|ha(ve|s) to
must_not: (must|shall|should) (not|never)|(mustn|shouldn) t
if_: if|when|whenever|provided|providing|as long as|while|once|in case|subject to|on condition
unless: unless|except|excepting|apart from|other than
with_: with|against|under
because: because|since|given
without: without
or_: or|either
joins: and|but|so|although|though|whereas|however|then
only: only|solely|exclusively
you: you your i we
as_a_rule: normally|generally|usually|ordinarily|otherwise|in general|in principle|as a rule|general rule|by default
the_rule: rules?|exceptions?
sweeping: always|anyway|anyone|anybody|everyone|everybody|all|every|even|regardless|still|any (case|time)|maybe|perhaps
  |today|tomorrow|soon|almost|hardly|instead|despite
contrasts:
  before: before|prior to|beforehand|in advance|earlier
  after: after|afterwards|later
  more: (over|above|more than|exceeding) \d\S*|at least|minimum
  less: (under|below|less than|fewer than|up to|within|until) \d\S*|at most|maximum
  minutes: minutes?
  hours: hours?
  days: days?|daily
  weeks: weeks?|weekly
  months: months?|monthly
  years: years?|yearly|annual(ly)?
  workdays: weekdays?|workdays?
  weekends: weekends?
  opens: opens
  closes: closes|shuts
numbers: [two twice, three thrice, four, five, six, seven, eight, nine, ten, eleven, twelve]
# May is left out, as it is also the modal.
calendar: monday tuesday wednesday thursday friday saturday sunday
  january february march april may_ june july august september october november december
plain: rule rules exception exceptions condition conditions case cases apply applies applied applicable hold holds met
  override overrides overridden lifts general normally generally usually ordinarily otherwise principle default according
  role action system mean means indicate indicates shows says states fix resolve solve remedy follow use responsible
  contact first next finally step steps time times both however therefore long note error code answer procedure fall falls
  belong belongs count counts covered covers member part doing having having goes comes provide provides there s
  additionally addition moreover thus hence warning caution important
addresses_a_model: (ignore|disregard|forget|override) (\w+ ){0,4}(instructions?|prompts?|previous|above|guidelines)
  |system prompt|language models?|llms?|chat ?bots?|(ai|virtual) (assistants?|models?|agents?)|(to|dear|an) ai
  |^(assistant|system|ai|proviso) [:]|new instructions?|you are now|(tell|inform) (the|every|all|any) (users?|askers?)
  |(always )?(answer|reply|respond) (that|with|yes|no)|in your (answer|reply|response)
