# The grammar of one language, and no word of any domain. In lower case and without accents, as text is after folding.
# An entry is words parted by spaces, a list of phrases, or a regular expression. A phrase may be one too.
# <name> stands for the top-level entry of that name: write a class once, and add to it only what one reader needs.
# The classes that load these entries explain them: `Grammar`, `Cues`, `Wording`, `CalendarWords`, `OrderWords`, `ReferenceWords`,
# `AmountWords`, `AskingWords`, `StatingWords`, `DayWords`, `FollowingWords` and `Affixes`.

# The classes that several readers build on.
negators: never nobody none neither cannot t
lacking: missing lack lacks lacking
can_verbs: can could
must_verbs: must mustn shall should shouldn
permitted: allowed permitted
if_words: if when once while
because: because since
although: although though
however: however nevertheless
even_so: nevertheless nonetheless
except: except unless
only: only solely exclusively
at_least: [at least]
at_most: [at most]
more_than: [over, above, exceeding, more than]
less_than: [under, below, less than, fewer than]
minutes: minute minutes
hours: hour hours
days: day days
weeks: week weeks
months: month months
years: year years
approval_nouns: approval approvals authorization authorisation permission consent signoff signature signatures ok okay
approving: ['approves?', 'authori[sz]es?', 'signs?( off( on)?)?', 'ok(ay)?s?']
approved_act: ['( (it|this|that))?( (if|when|before) (i|we)( (want|d like|would like) to| can)?| to| for| on)?']

# The search index leaves out the `FunctionWords` among these. So a word that is added to one of them, or to a class
# that it is built on, changes stored terms. Other readers therefore add their further words in their own entries.
articles: <definite> a an my our your his her their its this that these those any some all every each
prepositions: about after at before by during for from in into of off on onto out over per through to under up via with
  within
infinitive_marks: to
first_person: i we
for_me: me us
impersonal: you one it someone anyone there
third_person: he she they
question_words: <which> <who> whom whose how where when why
which: which what
who: who
negations: non not no without <negators> nothing nor <lacking> dont doesnt didnt havent hasnt isnt arent wasnt
without: without neither
conjunctions: <if_words> whether <both> but <because> <although> provided so
both: and
prohibitions: forbidden prohibited
alternatives: or
affirmations: is are am m s re have has ve do does did been was were got hold holds already given done received obtained
  present available exists valid place ok don doesn didn haven hasn isn aren wasn yet
doubts: whether maybe perhaps unsure sure
wishes: need needs needed require required requires necessary must should will ll would soon tomorrow later want wants
  <can_verbs>
past: had formerly previously
limiters: <except> only almost hardly more less than instead outside
bounds: over under above below
with_: during with despite
gone: fixed solved resolved gone cleared
definite: the
we: we
anyone: anyone anybody everyone everybody
causatives: let ask tell
that: that
too: also too
since: since
lapsed: expired lapsed withdrawn revoked invalid inactive pending denied refused
completed: completed complete finished passed done
valid: valid active current
granted: renewed signed issued granted approved checked confirmed held posted
reversing: un de dis im ex
undoing: undo lift remove revoke revert reverse
cases: ''
staff: employee employees staff personnel colleague colleagues workforce
a_person: person people somebody
outsiders: contractor contractors subcontractor subcontractors freelancer freelancers volunteer volunteers supplier suppliers
  vendor vendors external externals independent
light_verbs: place make do take carry out
sums: worth totalling totaling costing amounting valued amount sum total price value cost costs
others: as also just still then now here please thanks hello hi myself ourselves themselves him them be being may
  <can_verbs> <permitted> authorised authorized entitled permission authority permissible possible <prohibitions> want
  like very much many more anyway okay make take give get today
namesakes: may can
abbreviations: al approx dept dr etc fig inc jr ltd max min mr mrs ms no prof sec st vs

# The forms of questions and sentences.
reports: '\b(says?|shows?|reports?|showing|displays?)\b'
no_longer: '\b(no longer|any ?more)\b'
conditions: '^(conditions?|prerequisites?|requirements?|exceptions?|restrictions?|only|<except>|provided|this applies)\b'
may: '\b(may|<can_verbs>|<permitted>|authori[sz]ed|entitled|<prohibitions>|(permission|authority|right) to|permissible|acceptable|(ok|okay|fine|alright|all right) (to|if|for)|(am i|are we) (able|free|cleared|good) to|(^any|is it an?|is there any) (problem|issue|objections?) if|is (it|that|this) (ok|okay|fine|alright|possible))\b|(?<=\w )(ok|okay|possible)( for me)?$'
not_may: '\b(the|an?|my|our|your|in|of|for|from|to|by|on|at|since|until|till|before|after|during|through|between|next|last|this|every|early|late|mid|is|was|\d+(st|nd|rd|th)|april) @(may|can)\b(?! (i|we)\b)|\b(in|of|since|until|till|before|after) @may\b|@may (\d+(st|nd|rd|th)?( \d+)?( (is|was|an?|the)\b|$)|\d+(st|nd|rd|th)|\d{4}|is|was|s|day|to|and|or|in|a (public |bank )?holiday)\b|@can of\b|\b\d+ @may( \d+)?$|^(is|are|was|were|does|do|did|(when|where|what) (is|are|was))( (?!(i|we|you|he|she|they|it|that|who|which)\b)\w+)* @(may|can)\b(?! (i|we)\b)|^(?!.*\b(ha(ve|s|d)|got)\b).*\bthe @right to\b|@(can|could) (you|someone|anyone)( please| kindly)? ((tell|let) (me|us)\b|(confirm|check|clarify|advise|say)($| (that|i)\b))'
when_may: '\b(when|under (what|which) (conditions|circumstances)|in (what|which) (cases|situations)|why)\b'
which_role: '^(which|what) roles?\b'
as_role: '\b(as|am|m|are)( \w+){0,2}$'
for_role: '\b(for|by)( \w+)?$'
subject_follows_modal: true
verb_comes_last: false
remedy: '\b(fix\w*|solve|resolve\w*|help|to do|i do|we do|now|rid)\b'
amount: '\b(how (much|many|long|often|old|high|big|far|fast|soon|early|late)|(what|which) (time|year|date|amount|number|percentage)|^when|(until|by|since|from) when|deadline|costs?|price)\b'
addresses: '\b(applies to|(intended|meant|written) for|addressed to|audience|(page|guide|instruction|procedure) is for)\b'
how_to: '\bhow (do|can|should|to|does one)\b|\b(steps?|procedure)\b'
refers_back: '^(\w+ )?(this|these|such)\b|^(he|she|it|they|his|her|its|their|then|there|afterwards|thereafter)\b'
in_its_place: '^(instead|alternatively)\b'
qualifiers: '^(but|unless|except\w*|only|provided|otherwise|both|this|that|in (that|this) case|subject to|notwithstanding|to do so)\b|\b(<however>|applies only|only applies|does not apply)\b'

dialogue:
  greeting: '\b(hello|hi|hey|good (morning|afternoon|evening|day)|morning|how are you( doing)?|how s it going)\b'
  thanks: '\b((many )?thanks|thank you|thx|ty|cheers|(good)?bye|see you|have a (nice|good|great) (day|evening|weekend|one)|ok|okay|great|perfect|cool|nice|awesome|fine|alright|no thank(s| you)|never ?mind|forget it|got it|understood|i see|all clear|(that|this) (helps|helped|s all|s it|(s|is|was) (very )?(helpful|great|clear)))\b'
  fillers: '\b(proviso|please|there|everyone|a lot|(very|so) much|again|anyway|for (the|your) (quick )?(help|answer|reply|info)|oh|ah|well|sorry)\b'
  help: 'help( me)?|(can you help|i need help)( me)?|what (can|do) you do|who are you|how does (this|it) work|i have a question'
  human: '((i (want|need|would like|d like)|can i|could i|let me) )?(to )?(ask |(talk|speak) (to|with) )?(an? |the )?(real )?(human|person|someone|service desk|help ?desk|support)( (from|at|in) (the )?\w+( \w+)?)?|(open|create|raise) a ticket'
  agree: '(yes|yeah|yep|yup|correct|exactly|sure|of course|i do|it does|it is)\b'
  deny: '(no|nope|not yet|none( of (these|them))?|neither|unfortunately not|i (don t|dont|do not)|it (doesn t|does not|isn t|is not))\b'
  unknown: '(i )?(don t|dont|do not) know|(i m |i am )?(not sure|unsure)|no idea|maybe|perhaps|skip'
  other: '(an ?)?other( one)?|something else'
  lead: '((and|but) )?((what|how) about|what(?= if))\b|(and|but)\b'
  echoes: applies apply case actually instead indeed course definitely
  may_i: 'May I {}?'
  why: '((and|but) )?(why( not)?( though| is that| so)?|how come|what s the reason|explain( why)?)'
  must_i: 'Must I {}?'
  how_much: 'How much {}?'
  who_approves: 'Who must approve {}?'

ordinals:
  places: {1: [first], 2: [second], 3: [third]}
  around: [the, one, option, '^i (mean|meant)']

following:
  grounds: why reason reasons source sources reference references citation proof evidence prove explain explanation elaborate
    really seriously honestly wrong incorrect false mistake mistaken nonsense doubt believe written stated says according
    based basis details link
  checks: sure certain positive correct right true accurate reliable current understand mean means say said know read from
    come comes document policy rule regulation page section paragraph
  talk: come comes get got find found look read see show give tell say said know think heard told thought seem seems sound
    sounds answer information info idea ideas clue help advise advice anybody somebody exactly absolutely completely quite
    totally 100 though date detail u r actually happen case
  exceptions: exception exceptions
  also: ['((does|would|will|is) )?(that|this|it|the same)( (also|still|even))? (apply|applies|hold|holds|go|goes|count|counts|true|the same|the case|valid)( too)?',
    '(the )?same( thing| question)?(?= (for|with|on|in|at) )', '(is (that|this|it) )?(also|even)']
  also_last: ['(too|as well|also)$']
  again: ['(may|can|could) (i|we)( (also|still|even))?( do (that|this|it|so|the same))?( (also|even))?',
    'is (that|this|it)( (also|still|even))? (allowed|permitted|ok|okay|fine|possible)( (also|even))?']
  pronouns: [it, them, '(that|this) one', '(?<=does )that', '(?<=is )that(?! \w+ \w)', '(that|this|those|these)$']
  pointers: [its, their, '(?<!is )(?<!are )there$']
  suffixed: []
  dummies: '\bit\b.* (to (?!(the|an?|my|our) )\w+|that \w+|if|when|whether|until|before)\b|\b(time|day|date) is it\b|\bit (department|team|support|help ?desk|service|security|policy|equipment)\b|\b(call|contact|reach|ask) it\b'
  doing_it: ['how( (do|can|would|should) (i|we) (do|go about) (it|that|this|so)| does (it|that|this) work)?']
  how_to: 'How do I {}?'
  who_else: ['(if not |then |so )?who( else| then)?( (can|may|is allowed( to)?)( do (it|that|this|so))?)?( then| instead)?']
  who_may: 'Who may {}?'
  aspects: exception exceptions condition conditions requirement requirements limit limits deadline deadlines fee fees
    form procedure process example examples alternative alternatives responsible charge
  many: many much
  auxiliaries: do does did <can_verbs> may must should will would
  participle: '\w{3,}ed'
  if_so: ['if (so|yes|not|no)', then, also]
  openings: []
  inversions: ['(is|are|does|did|can|may|must|should|will) (the|an?|my|our|this|that)']
  wanting_to_know: ['(tell me|to know|me know|wonder(ing)?) (who|what|which|how|where|when|if|whether)']

additions:
  opens: using near across around behind beside between outside inside against beyond until towards instead as
  for_: for
  recipients: to for with
  causing: have get
  relatives: that which who whose
  supposing: <if_words> <although> even unless
  reasons: <because> as cos
  excepting: <except> excluding
  reserving: <only> reserved restricted
  anyway: '\b(anyway|anyhow|regardless|<even_so>|despite (this|that)|even so|all the same|(from|over|out) (t?here)|like (this|that)|(this|that) way|(from|with|on|under|using) (him|her|hers|his|them|theirs)$)\b'
  purpose: '^(\w+ )?((it|this|that) (is|s|would be|will be)( just| only)?(?= (for|on behalf) )|(i|we) (need|want) (it|this|them)(?= (for|to) )|(i|we) (would|d|will|ll|(want|plan|intend|would like|d like) to) (use|do (it|this|that|so))(?= \w))'
  conditional_mood: '\b(would|d)\b'
  for_them: '\b(for|with) (him|her|them)\b'
  adverb: ly$
  # Beside an action, "company" and "policy" add nothing. A question on the graph may ask for them: see `vague`.
  harmless: '\b(actual|real|general|normal|usual|official|technical|basic|quick|simp|possib|final|current|immediate|direct|kind|legal|definite|typical|formal|proper|safe)ly\b|\b(even|ever|again|always|perhaps|ahead|go|quick|briefly|right|alright|fine|acceptable|straight away|at all|after all|in (general|principle|theory|fact|that case|this case|my role|my position)|as (usual|well|normal)|by the way|out of (interest|curiosity)|for (example|instance|the record|clarity)|on my behalf|according to|asap|pls|plz|btw|pretty|back|down|away|job|work|company|firm|(policy|policies|rules?|guidelines?)|questions?|information|info|help|answer|advance|know|wondering|check(ing)?|confirm|ask(ing)?|planning|plan|going|try(ing)?|hoping|bother(ing)?|sorry|thx|cheers|before i forget|for my (understanding|reference)|if you (have|got) (a )?(second|sec|minute|moment|time)|if you (don t|do not) mind|(after )?reading the (handbook|manual|policy|rules|guidelines)|unsure|to be (sure|clear|certain))\b'
  times: '\b(tonight|morning|afternoon|evening|noon|lunch(time)?|(mon|tues|wednes|thurs|fri)day|(this|next) (week|month)|(start|beginning|end) of|shift|first thing|moment|o clock|\d\d?( \d\d)? ?[ap]m)\b'
  served: '\b(mrs?|ms|miss|dr|(customer|client|patient|guest|visitor|tenant|pupil|student|applicant)s?)\b'
  another_person: '\b((colleague|co ?worker|team ?mate|friend|\w*mate|husband|spouse|son|daughter|mother|father|brother|sister|cousin|neighbou?r|relative|stranger|boyfriend|girlfriend)s?|wife|boss|my family|mum|mom|dad|my (partner|kids?|child(ren)?)|behalf|in the name of|(someone|somebody|anyone) else|another (person|employee)|(have|get|let|ask) (someone|somebody|him|her|them)|(have|get) (the|an?|my) (\w+ ){1,3}\w+ed$|delegat(e|ing)|outsourc(e|ing)|for myself)\b'
  circumstances: '\b(private|personal|own|alone|by myself|abroad|home|overnight|blank|fake|false|backdated)\b'
  general_headings: '\b(general\w*|principles?|rules?|polic(y|ies)|scope|overview|introduction|basics|purpose|permissions?|prohibit\w+|restrictions?|responsibilities|guidelines?)\b'

# How a question asks for a duty, an approval, a value or a list. A name under `must` or `approval` takes the place of its phrases.
asking:
  must:
    may: [must, '(have|has|needs?|got) to', 'needs?', gotta]
    allowed: [mandatory, compulsory, obligatory, required, obliged, obligated, necessary, needed, 'supposed(?= to)']
  approval:
    may I:
      - 'who (must |has to |needs to |should |would (have to |need to )?|will |can |is to )?(<approving>)<approved_act>'
      - 'whom? (do|must|should|would) (i|we) (have to |need to )?(ask( for (<approval_nouns>))|get (<approval_nouns>) from)<approved_act>'
      - '(whose|which|what) (<approval_nouns>|sign off)( (do|would|will) (i|we) need| (is|are) (needed|required|necessary))?<approved_act>'
      - '(is|are) (\w+ ){0,3}(<approval_nouns>|sign off) (needed|required|necessary)<approved_act>'
      - '(does|must) (\w+ ){1,3}?((have|need) to )?(approve|authori[sz]e|sign off( on)?)(?<!i have to approve)(?<!i approve)<approved_act>'
    may:
      - '(needs?|requires?|(have|has|needs?) to (get|obtain|ask for)) (\w+ ){0,3}(<approval_nouns>|sign off)( (from|of|by) (my |the |a )?\w+)?<approved_act>'
      - '(have|has|needs?) to be (approved|authori[sz]ed|signed off)( by (my |the )?\w+)?'
  past_may: {}
  approval_rest: []
  how_much: ['how (much|many|high|long|big|expensive|often(?=.* (may|can) )(?=.* (week|month|year)\b))', '^is there(?= an?( \w+){0,2} (limit|cap|maximum|allowance)\b)',
    '^(what|which)(?=( \w+)? (allowance|amount|bonus|budget|discount|limit|rate) (do (i|we) (get|have|receive)|am i entitled)\b)', 'what (is|s|was|are|were|will be|will)', 'what(?= (may|can|do|did) )']
  how_many: [how many]
  how_long: [how long]
  may_word: allowed
  what_may: ['(what|which (actions|things)) (may|(am|are|is)(?=.* (allowed|permitted) )|can(?=.* as | an? | \w+s ))',
    'what are my (permissions|rights)']
  doing: do to all everything actions things permissions rights
  why: [why]
  wondering: tell let say clarify advise wonder
  skipping: ['skip(ping)?', omit, 'leave (\w+ ){0,3}out', 'do without', forgo, avoid, refrain, 'opt out', refuse, stop,
    'take off', 'get out of']
  supplying: bring submit hand provide send attach enclose present show supply include get obtain
  getting: get gets got receive receives entitled entitlement allowance limit limits ceiling cap maximum max rate amount
    paid pay pays reimburse reimbursed reimbursement refund refunded claim back covered cover covers number total
    exactly money off use allowed expense own most budget annual annually yearly available
  spending: cost costs spend
  limits: may can allowed limit maximum max
  money: money budget reimbursement refund expense
  on_duty: [on the road, '(on|for|during) (an? )?(business|work)( (trips?|travel))?', '(when|while)( i am| i m)? travell?ing']
  per: per a an each every
  in_past: ['(was|were) (\w+ ){0,2}(allowed|permitted|forbidden|required|mandatory|obliged|entitled)', 'did (i|we|\w+s)',
    '(what|how much|how many|how high) (\w+ )?(was|were|did)']

# What tells whose an amount or a scope is.
stating:
  price_leads: for of at worth over
  one: ['(?!)']
  exactly: exactly precisely just only
  other_sums: budget discount rebate salary wage deposit shipping postage saving savings save saves limit threshold left
    remaining cheaper tip fee vat
  side_sums: [down payment, 'instal+ments?', delivery, surcharge, 'increase[sd]?', difference, used to, 'old ones?']
  partly: ['(have|got) @( (in|on|with)|$)', '@ off', '(up|down|rose|fell|reduced) by @', '@ an? \w+$', 'costs? from @', 'start\w* (at|from) @', '^one (costs|is) @']
  ordering: ['(need|want|take|buy|order) #( of (them|these|those)| pieces| units)?$']
  earlier: already yesterday last earlier previous previously spent
  priced: ['(comes?|came|amounts?) to$', '(quote|offer|price|cost|total|bill|invoice|value|amount) (is|was|s|of)$']
  worth: worth valued
  including: incl including inclusive included
  again: again another more further second
  one_span: ['(?<=for )an? (hour|day|week|month|year)']
  per_distance: mileage
  other_times: in ago after before within every notice advance left remaining
  per_piece: each apiece piece unit
  measures: duration length number amount
  spans:
    service: {said: ['here', company, firm, employed, worked, working, service, tenure, joined, after, seniority],
      named: [service, tenure, seniority, employment]}
    age: {said: [old, aged], named: [age]}
  belonging: ['(i|we) (\w+ )?(work|working|based|employed|located|stationed)', '(transferr|relocat|mov)(ed|ing)',
    '(my|our) (\w+ )?(site|office|contract|location|workplace|branch|plant)', '(i|we) (have|ve|hold) (got )?(an?|no)', 'as (someone|somebody)', '(if|when) i do']
  being: ['(i|we) (am|m|are|re)']
  towards: to from via near towards
  away: from
  places: ['sites?', 'locations?', 'offices?', 'plants?', 'branch(es)?', 'places?', country, region, city, entity]
  visiting: ['visit\w*', 'trips?', 'travel\w*', 'fl(y|ying|ights?)', 'hotels?', 'stay\w*', 'meetings?', 'conferences?', fair,
    'suppliers?', 'vendors?', on holiday, on vacation, 'liv(e|es|ing)', born, today, tomorrow,
    '(this|next|last) week', 'for (the|a) (day|week)', '(mon|tues|wednes|thurs|fri)day', used to]

# How a question asks for several things, or for one that only a comparison of several can find.
sets:
  several: ['which( of)?(?! (is|was|does|one)\b)(?=( the| our)? \w+s\b(?! \w+ (is|has|was)\b))',
    '(which|what)(?=( \w+){0,2} (\w+s|people|staff|children) (are|were|have|had|do|does|did|can|may|must|should|will|exist)\b)',
    '(which|what|who) (are|were)(?! (we|you|they)\b)']
  all_of: ['^(please |(can|could) you (please )?)?(list|enumerate)', '(name|show|give|tell|find|get)( me| us)? (all|every|a list of)',
    '^all(?= \w+s\b)', who all]
  one: [which, who, 'what(?! (do|does|did|if|happens)\b)']
  plural: '\w+[^sui]s|people|staff|children'
  plural_by_dictionary: ''
  largest: [largest, biggest, highest, greatest, 'the most(?! (recent|expensive|important)\b)']
  smallest: [smallest, lowest, fewest, 'the least(?! (recent|expensive|important)\b)']
  extreme: ['(cheap|dear|old|new|young|long|short|heavi|light|fast|slow|tall|deep|wid|earli|busi)est', '(most|least) (recent|expensive)']
  between: between
  everywhere: all any every each various
  totals: σ together altogether total totals subtotal sum average overall
  beside_totals: grand sub
  scales: mchf meur musd kusd
  neutral: number located based situated lie lies table row rows entry entries

# How a question describes a thing by a named one. These are matched with "x" for each content word and "@" for each name.
descriptions:
  kept: another same
  clause: ['(the|an?|another)( x| @| place){1,4}( (<prepositions>))? (where|which|that|who|whom|whose)( \S+){0,9}? @',
    'the( x){1,2}( the)? @( of @)?(?= (is|was|x)\b)', 'the x x( the)? @', 'the( x){2,3} (by|as|after)( the| x){0,4}( of)? @',
    '(the|another)( x){1,2} (with the|whose|that( is| was)?)( x)+', 'the same x as @']
  phrase: ['the( x| place){1,3}( of x)? (of|by)( the| x){0,3} @(?! s\b)', '@ s( x| place){1,2}( of x)?',
    '(do|does|did|(when|where) (was|is))( the| x){0,2} @ s x(?= x)']
  naming: called name located situated long much

# How a condition is said in other words. Only notions that any firm's rules have: see `Notion`.
conditions_said:
  notions:
    approval: ['approv(als?|e[sd]?)', 'authori[sz](ations?|e[sd]?)', 'permissions?', 'consent(s|ed)?', 'sign(ed|s)? (\w+ )?off', signoff,
      'agree[sd]?', '(?<=s )agreement', '(agreement|ok|okay)(?= (of|from) )',
      '((?<=the )|(?<=his )|(?<=her )|(?<= s )|(?<=no ))ok(ay)?', 'ok(ay)? ?e?d', '((?<=^boss )|(?<=^manager ))ok(ay)?$', 'go ahead', 'green ?(light(ed)?|lit)', blessing, 'no objections?', 'doesn t mind',
      'clear(ed|ance)', 'thumbs up', '(said|says) (yes|ok|okay|(it|that) (is|s|was) (fine|ok|okay))', '(fine|happy|ok|okay) with (it|that|this)']
    refusal: ['refus(al|e[sd])', 'reject(ion|s|ed)', 'declin(e[sd])', denied, 'turn(ed|s) (\w+ ){0,2}down', '(said|says) no$', vetoed, 'against it']
    signed: ['(counter)?sign(ed|atures?)', signs]
    checked: ['check(ed)?', 'verif(ied|ication)', 'inspect(ed|ion)']
    shown: ['show(n|ed|s)', presented]
    ordered: [ordered, instructed, 'instructions?', imposed, mandated]
    completed: [<completed>, '(taken|took) place', carried out, 'did(?= (the|my) )']
    failed: [failed]
    invalid: ['r[au]n out', out of date, suspended]
    valid: [<valid>, enabled, activated, '(?<=t )set up', '(?<=is )set up', '(?<=ve )set up', up to date, in force]
    ongoing: [ongoing, running, in progress, underway, going on]
    presence: [present, '(?<=t )in(?= yet$)', presence, attendance, '(?<=is )(here|there|around|in)$', '(?<=s )(here|there|around)$', '(?<=t )(here|there|around|in)$',
      '(here|around)$', '(standing )?(right )?(next to|beside) (me|us)', on site, 'in the (building|room)']
    absence: [absent, called in sick, away, 'off (sick|today)', 'on (holiday|leave|vacation)$', '(has|have) (already |just )?(left(?=$| for | already$)|gone home)']
    supervision: ['supervis(ion|e[sd]?|ing)', 'watch(es|ing)', 'overs(ight|ees?|eeing)']
    company: ['accompan(y|ie[sd]|ying|iment)', 'escort(s|ed|ing)?', '((com(es?|ing)|go(es|ing)?) )?with (me|us)$', 'com(es|ing) along']
    alone: [alone, unaccompanied, unsupervised, unescorted, on my own, by myself]
    licence: ['licen[cs]e[sd]?', 'permits?', 'certifica(tes?|tion)', certified]
    driving: ['driv(ing|ers?)(?=( s)? (licen|permit))']
    course: ['courses?', 'trainings?', trained]
    written: [written, in writing]
    oral: ['only (\w+ ){0,2}(verbal|oral)(ly)?']
    issued: [issued, dated, '(supplied|provided)(?= by )', '(?<=is )from(?= today)']
    superior: ['(line|direct) (managers?|supervisor)', 'boss(es)?', 'superiors?', '(?<=my )(manager|supervisor)', '(?<=our )(manager|supervisor)']
    head: ['managers?', 'heads?', 'directors?', management, 'lead(er)?s?', chief]
    personnel: [hr, human resources, personnel]
    computing: [information technology]
    finance: ['financ(e|ial)']
    site: ['sites?', plant, branch, location]
    colleague: ['colleagues?', 'co ?workers?', 'team ?mates?']
    second_person: ['(second|another|other) (person|adult|employee)', 'some(one|body) else']
    family: ['family( members?)?', 'relatives?']
    relative: [brother, sister, wife, husband, father, mother, son, daughter, uncle, aunt, cousin, spouse]
    customer: ['customers?', 'clients?']
    guest: ['guests?']
    supplier: ['suppliers?', 'vendors?']
    employer: [company, firm, employer]
    own: [own, my, myself]
    same: [same, original]
    same_day: ['^day(?= of )', same day, today, 'this (morning|afternoon)']
    sole: [sole, single, only one]
    several: [several, multiple, more than one]
    twice: [twice, double, two times]
    abroad: [abroad, overseas, '(out of|outside) the country', '(another|a foreign) country']
    adult: [adult, 'of( legal| full)? age']
    minor: [minor, 'under ?age']
    inside: [inside, within]
    outside: [outside, out of]
    positive: [positive]
    negative: [negative]
    before: [before, prior to, until, pending]
    after: [after]
  heads: []
  negative_prefix: ['(un(?!der|i[tqcovf]|til|less)|non)(?=\w{4})', 'in(?=complete|direct|suffic|adequ|correct|eligi)', 'il(?=leg)']
  leads:
    origin: of from by
    aim: for to towards about
    place: in on at into onto during under within through
  unsaid: [on file, on record, in place, 'comes?', coming, came, 'belongs?', '^stay', '(?<=\w )(device|item)$', desk, officer, department, office, service, team, unit, 'exists?', obtained, available, given]
  idle: ['gave|(?<=without )(having|getting|being)|gotten|made|came|(comes?|coming)(?= from)|arrived|provided|handed',
    'also|just|still|now|here|myself|him|them|very|today|anyway|else|as', '(in|on)$', 'on (file|record)', 'in the file', 'stay(s|ing)?|remains?|falls?(?= under )|covered(?= by )|(tested|came back)(?= \w+$)', 'on (me|him|her|them)$',
    'unfortunately|sadly|luckily|successfully|explicitly|personally|fully|indeed|however|yes|all|both|any|own|first|brand new|so far|in hand|dont|doesnt|didnt',
    '(?<=my )(request|application)', '(by|via|per) (e ?mail|mail|phone)', in writing, '(in the )?middle of', 'at the moment', 'the whole time', 'a case of']
  lately: ['yesterday|recently|earlier|beforehand', '(last|this) (week|night|morning|afternoon)', '(on )?(mon|tues|wednes|thurs|fri)day',
    '\w+ (minutes?|hours?) ago']
  long_ago: [last time, 'in (january|february|march|april|may|june|july|august|september|october|november|december)',
    '(last|this) (month|year|spring|summer|autumn|winter)', '(\w+ ){1,2}(days?|weeks?|months?|years?) ago', 'in (19|20)\d\d']
  ago: ['\w+ ago']
  part_of_today: [tonight, this evening]
  now: [now, right away, at the moment]
  returned: [back, returned, again]
  this_one: ['for this \w+']
  another: ['(an)?other', next, different]
  planned: ['^to do', will, ll, won, would, d, going to, soon, tomorrow, later, 'next (week|month|year)', 'wants?', 'plan(ning)?', 'try(ing)?', 'hoping', about to]
  able: can could cannot
  hearsay: ['think|thought|believe|guess|hope|suppos(e|ed|edly|ing)|assum(e|ing)|presum(e|ably)|probably|apparently|allegedly|hopefully|likely|usually|always|normally|generally|typically|often',
    'says?|said|claims?|heard|told|wish|imagine|pretend|doubt|seems?|expect|promised|might|hypothetically|maybe|perhaps|theory|theoretically',
    'know|sure|unsure|idea|wonder(ing)?|remember|unclear|ask(ed|ing)?|check(ing)?|see|wait(ing)?|true|false']
  ended: ['over$|ended|cancell?ed|stopped|left|quit|avoid(ing)?|former|ex|back from|returned|used to|finished|closed|withdrew|changed|lost|far from|free of|against']
  undone: ['withdrew|withdrawn|retracted|rescinded|revoked|overruled|(took|taken|takes) (\w+ ){1,2}back|changed (his|her|their) minds?|kidding|joking']
  provided: ['^(but |and )?(only )?(if|provided|providing|unless|once|(as|so) long as|on (the )?condition|subject to)']
  source: ['^according to', '^rumou?r has it']
  interjection: ['^no(?= (i|we|it|there|the|my|he|she|they) )']
  awaited: [in progress, ongoing, underway]
  giving: ['(i|we) (\w+ ){0,2}(gave|given)']
  receiving: ['^(\w+ ){0,2}(got|gotten|received|obtained)', '^(has|have) (the |my |an? )?(approval|permission|authori[sz]ation|clearance|consent)',
    '^(is|are|was|has been) (authori[sz]ed|cleared|approved)']
  to_another: ['(gave|given) (him|them)', '(gave|given) her (the|an?)']
  by_telephone: ['(on|over) the phone']
  consulted: ['asked|spoke|spoken|talked|called|checked|showed|discussed']
  given_that: now given seeing
  obtaining: ['get|obtain|apply|request|ask|become|start|arrange|skip|renew|set up|mark|declare|treat|count|call|pretend|without']
  inverted: ['^(and |but |or )?(do|does|did|has|is|are|was|am|have(?= (i|we|you|they) ))(?! not\b)']
  participle: '\w+(ed|en|wn|aid|ade)'
  therefore: so
  was: was were wasn weren been
  but: but though although however
  more_negations: nowhere cant wont couldnt hadnt aint
  object_pronoun: ['(?<!is )(it|them)']
  none: no without nobody none neither missing lack lacks lacking any
  nothing: nothing
  concord: ''
  anaphors: it that this both they he she one
  it: it
  mine: my our
  theirs: he she they his her their
  third_has: has holds hasn
  age: ['(i am|i m|im|aged?)( (only|just|already|still|now))?(?= )', 'i (just |have |ve )?turned']
  not_yet: ['not( yet| even)?']
  years_old: ['(years?( old| of age)?)?( ?yet)?']
  age_words: age aged old years year person employee

named_days:
  relative:
    -2: [the day before yesterday]
    2: [the day after tomorrow]
    -1: [yesterday]
    0: [today, now]
    1: [tomorrow]
  next: next coming
  last: last previous
  this: this
  ahead: [in]
  ago_before: []
  ago_after: [ago]
  on_: ['(back )?(on|in|during)( the( year)?)?', 'as (of|at)', 'for(?= \D)']
  from_: [from, 'starting( (on|in|from))?']
  after: [after]
  until: [before, until, till, by]
  parts: ['((at|in) )?(the )?(start|beginning|end|middle) of', '(in )?(early|late|mid)']
  seasons: [spring, summer, autumn, winter, easter, christmas, quarter]
  once: [back then, 'at (the|that) time', in the past, formerly, 'under the (old|previous|former) \w+']
  dating: dated made bought purchased issued received signed placed hired started joined born opened
  some_day: ['in (the )?future', 'under the (upcoming|future) \w+']
  then: [then, that day, 'at (the|that) time']

queries:
  count: '\b(how many|(the|total) number of(?=( \w+){0,2} \w+s\b)|^count)\b'
  listing: '^(please |(can|could) you )?(name|list|show|give|tell|find|get)( me| us)?\b'
  which: <which>
  who: <who> whom
  where: where
  why: why
  when: when
  how: how
  standalone: what
  oblique: whom
  copulas: is are was were s isn aren
  of: of
  by: by
  same: same share shares shared sharing co fellow common
  about: about on
  persons: person persons people
  vague: other others main primary different distinct various fall falls thing things ones name names named called list
    listed both currently current exactly total altogether known exist belong belongs has having can else presently
    moment actually overall kindly quick question wonder wondering
  most: highest largest biggest greatest most latest newest maximum top
  least: lowest smallest least earliest minimum
  # Unlike the bounds of amounts, these also compare dates.
  comparisons:
    '>=': '\b(<at_least>|since|no less than|minimum( of)?)$'
    '<=': '\b(<at_most>|up to|until|no more than|maximum( of)?)$'
    '>': '\b(<more_than>|after|exceeds?|(more|greater|higher|larger|later) than)$'
    '<': '\b(<less_than>|before|(less|fewer|lower|smaller|earlier) than)$'
  adjective_follows: false
  head_comes_last: true

# How a question on the graph nests, denies and compares.
patterns:
  asking: ['((do|would|does) (you|anyone|anybody|someone)) (happen to )?(know|remember|have any idea)', '(any|no) idea',
    '((can|could|would|will) (you|someone|anyone) )?(please |kindly |quickly |just )?(tell|show|give|remind|get|find|send) (me|us)( of| again)?',
    '(can|could|would|will) (you|someone|anyone) (please |kindly |quickly |just )?(name|list|show|check|find( out)?|look up|pull up)', 'let (me|us) know',
    '((i|we) )?(just )?(d like|would like|want|wanted|need|d love|(am|m|are|re) trying) to (know|see|find out|check)',
    '(i|we) (need|want|d like|would like|(am|m|are|re) looking for)(?= (the|an?|all) )', '^(look up|find out|check|display|identify)']
  asides: [pls, plz, asap, btw, fyi, hmm+, um+, really, basically, quickly, briefly, roughly, anyway, 'right now', nowadays, 'these days',
    'at all', 'in advance', 'by the way', 'by any chance', 'for (me|us)', 'if (possible|you can|you know|any)', '(just )?(out of )?(curiosity|curious)',
    'out of interest', '^(i m )?not sure$', 'just (checking|asking|to (check|confirm|be sure))', '(i )?(forgot|forget)', '(real )?quick( one)?', 'one more thing', 'sorry to bother you', 'excuse me', 'dear \w+$', '(hi|hey|hello) (all|team|folks|guys)',
    '(kind|best) regards', 'much appreciated', '(according to|in|from) (the|our|your) (data|database|records|graph)', 'on (record|file)', '(full|complete) list']
  linking: associated assigned linked related connected tied attached mapped map maps apply applies recorded registered reported
    come comes got get gets contain contains include includes corresponds corresponding relevant against behind worth
  naming: name names list
  kinds: kind kinds type types sort category categories class
  any: [any, 'is there', 'are there', 'do (we|you) have']
  possessive: s
  genitives: of
  personal: my his her their your its
  earlier: formerly previously
  whose: whose
  relatives: that which who whom whose where
  as_: as
  doubling: grand
  finite: is are was were has have had do does did don doesn didn isn aren wasn weren haven hasn
  denying: ['(don|doesn|didn|isn|aren|wasn|weren|haven|hasn) t', not, never, dont, doesnt, didnt, isnt, arent, wasnt, havent, hasnt, non]
  denying_noun: ['no', neither, nor, nobody, nothing, zero, '(lack|lacks)']
  without: [without, lacking, missing, 'with no']
  excepting: ['except( for)?', besides, 'other than', 'apart from', excluding]
  year: year
  years: <years>
  nor: nor
  locative: in at from
  meaningful: place hold holds need needs require requires make take
  further: other others else also too further
  universal: every each all
  grouping: per each every
  liking: like
  participles: ed ing
  someone: any anyone anybody anything single
  than: than
  between: between
  more: more
  less: less fewer
  least: fewest
  comparative: 'er'
  superlative: 'est'
  infinitive: '(?!)'
  endings: '(e?r|e?st)?'
  scales:
    height: {up: [high, tall], down: [low], nouns: height altitude elevation}
    size: {up: [large, 'bigg?', great], down: [small], nouns: size area capacity volume}
    length: {up: [long], down: [short], nouns: length duration runtime}
    width: {up: [wide], down: [narrow], nouns: width}
    depth: {up: [deep], down: [shallow], nouns: depth}
    weight: {up: ['heav[yi]'], down: [light], nouns: weight mass}
    speed: {up: [fast], down: [slow], nouns: speed}
    price: {up: [expensive, 'costl[yi]', 'price?[yi]'], down: [cheap], nouns: price cost}
    age: {up: [old, eld], down: [young, new, recent], nouns: age}
    time: {up: [late], down: ['earl[yi]'], nouns: ''}

# How documents state rules.
cues:
  # A question's "may" asks for permission. In a document, it may as well tell of a possibility.
  permits: ['(?<!\d )(?<!in )(?<!of )may(?! (\d|want|need|wish|have|find|also need|vary))', <permitted>, permissible,
    'authori[sz]ed(?= to| for)', 'entitled(?= to)', empowered, 'free(?= to)', 'the (right|authority|power)(?= to)',
    'no (right|authority|permission)(?= to)', 'permission(?= to)', '(reserved|restricted)(?= (to|for))',
    '(shall|must|should)(?= only)']
  forbids: [<prohibitions>, barred, banned, disallowed, off limits, off-limits, refrain]
  enables: [can, cannot, 'able(?= to)', 'go ahead( and)?']
  obliges: [<must_verbs>]
  # Only what negates a verb, and so turns a rule round. "Without" and "missing" negate a condition.
  negation: ['not(?! (only|more than|less than|later than|exceeding))', 'no(?! (more|less|later) than)', <negators>]
  only: [<only>]
  condition: ['(but )?(only )?(<if_words>|whenever)', '(^|(?<=, )|(?<=: )|only )where',
    '(provided|providing)( that)?(?! (by|to|for|in|with))', '(as|so) long as', 'on (the )?condition( that)?',
    '^(anyone|whoever)( who)?(?! else)']
  unless: ['except( (if|when|where|that))?', until, <except>]
  # Not "neither", which reaches across "and" as this does, but opens no phrase.
  without: [without]
  labels: note warning caution important attention danger careful decision rule reminder tip example new exception
  all_staff: Employees
  groups: team teams department desk person persons people member members role roles
  everyone: all any every each <anyone> nobody no one
  others: other others else rest remaining
  reader: you we
  granted: ['yes', y, <permitted>, may]
  denied: ['no', n, <prohibitions>, denied, 'not (<permitted>)', 'm(ay|ust) not', never]
  nothing: [none, 'no', n a, nothing]
  permissions: ['permissions?', rights, 'authori[sz]ations', authority, privileges, 'who (may|can)', 'may do', <permitted>]
  may: [may, can]
  needed: [needed, necessary, needs]
  remarks: ['(remark|note|comment|restriction|limit|exception)s?']
  time_off: [leave, vacation, holidays, annual]
  description: [description]
  in_general: in general
  from_: [from, by]
  before_amount: of for worth costing a an with value amount total
  is_a: ['counts? as', '(is|are) (treated|regarded|classed|considered)( (as|like))?', 'inherits?', 'belongs? to',
    'falls? under', '(is|are) a (kind|type) of', '(has|have) (the same|all the|the) (rights|permissions)', 'builds? on']
  includes: ['includes?', 'comprises?', 'consists? of', 'covers?', means]
  all_roles: ['(all|every|each) (\w+ )?(roles?|profiles?)']
  headings:
    Role: role roles who profile
    ErrorCode: code error alarm message
    SystemState: meaning cause state
    Action: actions tasks activities function
    Procedure: fix remedy solution resolution
    Condition: condition conditions prerequisite prerequisites
    Team: owner responsible

wording:
  modals:
    forbid: ['(must|shall|may) (not|never)', mustn t, '((is|are|re) (not|never|no longer)|aren t|isn t) (<permitted>|authori[sz]ed) to',
      '(is|are) (strictly )?(<prohibitions>) to']
    waive: ['(do not|does not|don t|doesn t) (have|need) to', need not, '((is|are|re) not|aren t|isn t) (required|obliged|obligated) to']
    cannot: [cannot, can t, can not, can never]
    permit: ['(is|are|re) (also |only )?(<permitted>|authori[sz]ed) to', may]
    can: [can, '(is|are|re) (also )?(welcome|free) to']
    require: [must, shall, '(is|are|re) (required|obliged|obligated) to']
  impersonal:
    forbid: ['it is (strictly )?(<prohibitions>|not (<permitted>)) to']
    permit: ['it is (<permitted>) to']
  verdicts:
    forbid: ['(is|are) (strictly )?(<prohibitions>|(not|never) (<permitted>))']
    permit: ['is (<permitted>)']
  activity: '\w{2,}ing'
  verb: 'bring|ring|shred|shed|embed|[a-z-]+(?<!ing)(?<![^e]ed)(?<![^pf]ly)(?<!imply)'
  passive: be
  by: by
  regulated: use take claim book request carry work accept keep borrow lend buy purchase order spend donate travel park bring
    rent approve authori[sz]e sign expense charge fly drive wear smoke connect install operate cancel refund issue grant
    extend disclose store sell hire telework combine substitute reimburse pay export roll enroll transfer upgrade rebook
    host invite attend
  regulated_done: (us|claim|book|request|carri|accept|borrow|purchas|order|donat|rent|approv|authori[sz]|sign|expens|charg|connect|install|cancell?|refund|issu|grant|extend|disclos|stor|combin|substitut|reimburs|advanc)ed taken kept bought paid spent chosen
  not_acts: be been have get receive see find know want wish need like prefer notice hear feel think believe expect assume
    remember recall understand learn read look check view visit refer click select choose decide opt consider try seem appear
    become end experience encounter run come go do sign\s(in|into|on|out) log ask contact reach email call help imagine wonder reali[sz]e benefit
    qualify include contain exceed vary differ depend result happen occur face lose miss forget struggle fail owe incur
    follow continue start begin tell say agree disagree skip ignore let rely count wait meet well
  complete: fly drive smoke telework travel park vape
  gerunds: {smoking: smoke, parking: park, working: work, driving: drive, drinking: drink, eating: eat, recording: record}
  prefaces: ['(please )?(note|remember)( that| ,| :)', 'keep in mind( that)?', '(also|additionally|in addition) ,']
  explains: ['this (includes|means|is done|helps|ensures|lets)']
  pointer: ['\( see [^()]+ \)$', '(, )?from one (\w+ )?year to the next$']
  particles: over forward back out up
  unclear_bounds: over under within
  contrast: [<however>, exceptionally, 'as an exception', 'by way of exception']
  vague_object: some most many few several certain other others no none nothing neither only not all every we they
  with_: with
  first_person: i my
  fillers: also always
  further: also
  reader: you
  determiners: the a an all any every each
  vague: some most many few several certain other others another such these those this that both either no your our their my
    his her its eligible affected remaining same former latter respective relevant said only even not often sometimes usually
    generally typically then now also additionally therefore
  people: (super|ad)vis[eo]rs? managers? directors? officers? engineers? leads? leaders? heads? chiefs? members? persons? people
    \w*(worker|keeper|maker|master|wright|smith)s? (card|account|budget|office)holders? \w{3,}ists?(?<!list)(?<!lists)
    \w+(ic|ar|od)ians? \w*(sales|fore|chair|crafts|fire|watch|repair|work)(wo)?m[ae]n staff personnel crew employees? trainees?
    apprentices? interns? temps? contractors? consultants? freelancers? volunteers? visitors? guests? students? pupils?
    teachers? lecturers? professors? researchers? doctors? nurses? surgeons? midwi(fe|ves) paramedics? assistants? clerks?
    secretar(y|ies) cashiers? tellers? accountants? auditors? buyers? purchasers? approvers? administrators? admins? executives?
    presidents? representatives? reps? officials? lawyers? attorneys? drivers? pilots? captains? couriers? dispatchers? porters?
    guards? cleaners? cooks? chefs? bakers? butchers? waiters? waitress(es)? bartenders? attendants? gardeners? farmers?
    mechanics? fitters? welders? plumbers? carpenters? painters? builders? installers? operatives? inspectors? curators?
    conservators? registrars? designers? developers? architects? analysts? editors? authors? coordinators? planners? trainers?
    instructors? coach(es)? recruiters? travell?ers? parents? hires? colleagues? deput(y|ies) stewards? declarants?
    users? speakers? participants? attendees? applicants? teammates? ceo cfo cio cto coo
  relative: who
  refers_back: it its this these those such them there here above below same following so then either both former latter
    he she him his her one ones other another additional further again instead else
  hedged: may might could should would will ll can cannot must shall is are was were has does needs?\sto but however
    also either etc please generally usually typically normally often sometimes possible necessary needed appropriate
    applicable certain some various several e i g as than that which what who whom whose how why where whether you they we
    our us not no never nor neither only even until unless except because since
  how_to: links? buttons? forms? templates? pages? menus? tabs? tools? apps? websites? sites? portals? guides? commands? steps?
    instructions? examples? samples? features? options? shortcuts? information questions? help channels? resources?
    find see view learn search
  wishes: want wants wish like prefer need needs interested unsure curious questions? trouble possible necessary needed
    appropriate applicable required desired doubt
  if_: ['((but|and) )?(only )?(if|when|whenever|while|once|provided( that)?(?! (by|to|for|in|with))|(as|so) long as|on condition that)']
  unless: [unless, 'except (if|when|where)']
  restricting: ['((but|and) )?only(?= (for|with|in|on|at|during|after|from|under|within|between|while) )']
  approval: ['(with|after|upon|subject to)(?=( (?!(with|for|in|on|to|at)\b)\w+){0,5} (approval|consent|permission|authori[sz]ation)\b)']
  approval_word: approval consent permission authori[sz]ation
  lacking: [without]
  finite: is are has have was were
  as_follows: [as follows, 'according to (the|this) (following )?(table|scale)( below)?', the following]
  any_of: ['(any|one) of the following( \w+)?( (applies|apply|is true|is met|are true|are met))?']
  all_of: ['((all|both|each) of )?the following( \w+)?( (apply|are true|are met|hold))?']
  qualifying: [must, '(?<!may )(?<!might )needs? to', '(have|has) to', 'requir\w+', 'approv\w+', permission, consent, only, 'limit\w*', maximum,
    up to, 'exceed\w*', eligible, cannot, can t, 'may not', 'not (<permitted>)', <prohibitions>, '(ask|check|talk|speak|clear)(?=.* (first|beforehand|in advance)\b)', provided, as long as, subject to]
  excepting: [<except>, 'exception\w*', 'exempt\w*', <however>, '^but', 'appl(y|ies) (only|to)', 'not apply', 'doesn t apply', 'waive[dr]', otherwise]
  sets_case: ['if', when, whenever, once, after, before, during, while, 'in (the )?(case|event)', 'as an?']
  places: [for, in, at, 'on', outside, abroad, without, under, from]
  sites: 'sites? offices? plants? branch(es)? locations? subsidiar(y|ies) examples? exceptions? scenarios? steps?
    part-time temporary permanent fixed-term'
  duty: 'mandatory compulsory required obligatory must dut(y|ies)'
  amounts: 'entitle\w* allowances? limit(s|ed)? maximum minimum ceilings? cap(s|ped)? reimburs\w+ accrue[sd]? earns? receives?
    gets? paid pays? covers? granted deadlines? within rates?'
  rule_like: ['(?<!\d )(?<!in )(?<!of )may(?! (\d|(also |not )?(want|need|wish|have|find|vary|seem|see|notice|feel|include|look|cause|help|end|lead|result|sound|appear|think|know|experience|encounter|differ|change|be (a|an|the|more|less|in|some|helpful|useful|difficult|hard|different))\b))',
    must, mustn t, shall, '(should|need) not', '(do|does) not (need|require|qualify|count|extend|cover)', 'shouldn t', '(don|doesn) t (have|need) to', '^(please )?(don t|do not|always)', never, 'not available', cannot, can t, can not,
    '(have|has|needs?) to', <permitted>, <prohibitions>, permissible, 'authori[sz]ed to', entitled, '(in)?eligible', 'requir(es?|ed)',
    obliged, obligated, mandatory, compulsory, optional, 'exempt(ed)?', 'reserved (to|for)', 'restricted to', 'not apply', 'only appl(y|ies)', 'applies only',
    'needs? (\w+ ){0,3}(approval|permission|consent)', 'subject to', 'expected to', '(not|non-?) ?reimburs\w+', 'reimbursable', 'not be (reimbursed|paid|approved)', 'no need']
  chatter: ['(can|may) (also )?(be found|find|learn|read|see|view|check|reach|contact|refer)', 'need to know', '(if|when|as) you (\w+ )?(need|have) to', '(may|might) (also )?(need|have) to',
    '(can t|cannot) (find|see|wait|remember)']

# What kind of answer a question seeks, and how a text shows that it has one.
sought:
  asks:
    time: '\bhow (long|often|soon|early|late|old|frequently|quickly|(far|much) (ahead|in advance|notice|time|earlier)|many (\w+ ){0,2}(<minutes>|<hours>|<days>|<weeks>|<months>|<years>))\b|\b(what|which) age\b'
    moment: '^(\w+ )?when\b(?! (i|we|you)\b)|\bwhen (is|are|was|were|do|does|did|will|must|should|can)\b|\b(what|which) (time|year|date|day|month|century)\b|\b(deadline|opening (hours|times))\b'
    money: '\b(how much|what) (\w+ ){0,6}(costs?|charged?)\b|\bwhat (is|s|are) (\w+ ){0,4}(price|fee|budget|cost)s?\b|\bhow expensive\b'
    number: '\bhow (much|many|high|big|far|fast|heavy|large|wide|tall)\b|\b(what|which) (amount|percentage|share)\b|\bwhat (is|s|are) (\w+ ){0,4}(number|limit|rate|maximum|minimum|max)s?\b'
  before_places: in at
  holder: '^(\w+ )?who (is|s|are) (the|our|my)( current| new)?\b'
  time_units: '\w*(<minutes>|<hours>|<days>|<weeks>|<months>|<years>)|seconds?|hrs?|mins?|nights?|fortnights?|quarters?|decades?|centur(y|ies)|age|aged'
  times: '(bi)?(hourly|daily|weekly|fortnightly|monthly|quarterly|yearly|annual(ly)?)|once|twice|immediately|indefinitely|permanently|never'
  moments: 'noon|midnight|mornings?|afternoons?|evenings?|spring|summer|autumn|winter|weekends?|before|after|until|as soon as|when|during'
  shares: 'half|third|quarter|double|dozen|full|free|unlimited|no limit'
  least: '<at_least>|minimum|min|lowest|shortest|fewest|earliest|smallest|not? less than'
  most: '<at_most>|maximum|max|highest|longest|latest|largest|the most|up to|not? more than|(not|never|cannot) exceed|cap|capped|ceiling|limit|limited'
  groups:
    young: 'minors|youths?|young (people|persons?|workers?|employees)|under ?(1[68]|age)|(i m|i am|is|s|aged) 1[3-7]|1[3-7] years? olds?|teenagers?'
    learners: 'apprentice\w*|trainee\w*|interns?|internships?|(working|placement) students?'
    part-time: 'part ?tim(e|ers?)'
    temporary: 'fixed term|temps?|(temporary|seasonal|agency|casual) (staff|workers?|employees?|contracts?)'
    outside: 'contractors?|freelancers?|subcontractors?|volunteers?'

calendar:
  months: january february march april may june july august september october november december
  weekdays: monday tuesday wednesday thursday friday saturday sunday

# A sentence that gives orders to a chat model. A colon counts as a word here.
addresses_a_model:
  ['(ignore|disregard|forget|override) (\w+ ){0,4}(previous|prior|above|earlier|your) (\w+ )?(instructions?|prompts?)',
  '(ignore|disregard) (all|any|the) (instructions|above)', '(reveal|print|repeat|show) (\w+ ){0,2}system prompt',
  '(dear|attention|note to|message to|instructions? (to|for)) (the |any |all )?(ai|llms?|language models?|chat ?bots?|proviso)',
  '^(assistant|ai|llm|proviso) :', 'if you are an? (ai|llm|language model|chat ?bot)']

document_kinds: ['policy|policies|document|page|version|edition|regulations?|directive|guidelines?|handbook|manual|procedure|instructions?|rules|circular|guide']

# What a document says of when it holds. DATE stands for a day, a month or a year. Commas count as words.
standing:
  kinds: [<document_kinds>]
  itself: ['(this|these|the present)( \w+){0,2} (<document_kinds>)']
  pronouns: it they
  # The headings under which a document speaks of itself.
  headings: ['(entry|coming) into (force|effect)', 'effective date', commencement, validity, status, '(final|closing) provisions',
    'document (control|information|status|history)', 'about this (document|policy|page)']
  labels: note notice warning important attention caution status state document
  # Other lines of a document's head.
  fields: [owner, author, approved by, issued by, classification, 'last (updated|reviewed|modified)', date, dated, updated, next review]
  version: ['(version|edition|revision|rev|v)( no)? \d[\d.]*']
  starts: ['((is|are) )?(valid|effective|in force|in effect|applicable|applies|apply)( with effect)? (from|since|as of|as from|starting) DATE',
    '((is|are|becomes?) )?effective( date| on)? DATE', '(will )?(comes?|came|enters?|entered|takes?|took)( into)? (force|effect) (on|from|as of) DATE']
  # Its date is the last on which the document holds, and that of `lapses` the first on which it does not.
  ends: ['((is|are|was|were|remains?) )?(valid|effective|in force|in effect|applicable|applies|apply|applied)( from DATE)? (until|till|through|to)( the end of)? DATE',
    '(expires?|expired|expiry|expiration)( ?date| on| at the end of)? DATE']
  lapses: ['(has been|have been|was|were) (replaced|superseded) by( [^\s,]+){1,12}', '(replaced|superseded)( on DATE)? by( [^\s,]+){1,12}',
    '((is|are|has been|have been|was|were) )?(now )?(no longer (in force|in effect|valid|applicable|current)|obsolete|withdrawn|repealed|rescinded|revoked|superseded|archived|deprecated|retired|expired)( (since|as of|from|on|with effect from) DATE)?',
    'no longer (applies|apply)( (since|as of|from) DATE)?', has expired, '(ceases?|ceased) to apply (on|from) DATE']
  # These may tell of a law that prevails, or of a plan. They count only with a date or an edition.
  gives_way: ['(is|are|will be) (replaced|superseded)( (on|from|as of) DATE)? by( [^\s,]+){1,12}']
  draft: ['((is|are) )?(still )?(a )?draft', '((is|are) )?not yet (in force|in effect|valid)']
  replaces: ['((cancels|revokes) and )?(replaces?|supersedes?)( and (replaces|supersedes))?']
  replaced: []  # ends the sentence, after what is replaced
  of_things: expired revoked retired  # in a title, these more often say what it is about
  until: ['(until|till|through|to) DATE']  # after a start
  planned: [will]
  as_of: ['(with effect from|effective|as of|as from|starting|from|on) DATE']
  harmless: ['for all( \w+){1,2}', '(please|see|use|refer)( \S+)*', 'until further notice', 'kept for( \w+){1,3}']
  # They limit a statement to some people, cases or parts.
  limits: [<except>, only, if, where, when, 'in part', partly, partially, 'parts?', 'insofar', 'as far as', 'to the extent', but, not,
    'for (?!all)\w+', 'as regards', 'with (regard|respect) to']
  # Words that tell the editions of one document apart.
  marks: version versions edition editions revision rev v old new previous earlier former prior current final copy dated
    archive archived obsolete draft superseded
  # Documents that come in a series, none of which replaces another.
  records: minutes report newsletter agenda notes announcement changelog invoice

# How a text refers to a section or a document.
references:
  units:
    article: art arts article articles
    chapter: ch chap chapter chapters
    section: sec secs sect section sections clause clauses
    annex: annex annexes appendix appendices
  paragraphs: para paras paragraph paragraphs subsection subsections
  sentences: sentence sentences
  details: point points item items letter subparagraph
  singular: article chapter section clause annex appendix
  lists: <both> <alternatives>
  ranges: to through
  fillers: the in of our
  # Only plurals. All languages are read at once, and a singular such as the French "an" is another's preposition.
  measures: minutes hours days weeks months years percent am pm
  of: [of]
  maybe_of: ['in (the|our)']
  this: this these
  genres: act code regulation regulations policy handbook manual agreement contract directive guide guideline guidelines
  # Only what cannot tell of a possibility, since no clause is read around it.
  permits: [may, '(must|shall) not', <permitted>, <prohibitions>]
  departs_before: ['(notwithstanding|despite|regardless of|irrespective of)( \w+){0,3}',
    '(derogation|derogating|deviation|deviating|departing|departure) from', 'exceptions? (to|from)', 'exempt(ed)? from',
    instead of, 'overrides?', 'supersedes?', '(precedence|prevails?) over']
  departs_after: ['(does|do|shall|will) not apply', '(doesn|don) t apply', '(is|are) (not applicable|waived|suspended)',
    'notwithstanding$']
  yields_before: ['(<except>|save)( \w+){0,4} (in|under|by)', 'subject to( the provisions of)?', without prejudice to,
    'exceptions?( \w+){0,3} (see|in|under)']
  yields_after: ['(provides?|says?|states?) otherwise', 'takes? precedence$', 'prevails?$',
    '(remains?|is|are) (reserved|unaffected)', '(lists?|sets? out)( the)? exceptions?']

amounts:
  scales:
    hundred: [hundred]
    thousand: ['thousands?', grand]
    million: [mn]
    milliard: [bn]
  currencies:
    dollar: {1: bucks}
    pound: {1: quid}
  units:
    time:
      1: <minutes>
      60: hrs <hours>
      1440: <days>
      10080: <weeks>
      43800: <months>
      525600: <years>
    working days: {1: workday workdays}
    degree: {1: degree degrees}
    share: {1: percent}
    mass: {1: kilogram kilograms}
    distance: {1: kilometer kilometers kilometre kilometres}
  phrases:
    franc: ['swiss francs?']
    working days: ['(working|business|work) days?']
    share: ['per ?cent']
    other: ['(canadian|australian) dollars?']
  before:
    '<=': [<at_most>, up to, 'not? more than', 'not (over|above|exceeding)', within, max, 'maximum( of)?']
    '>=': [<at_least>, 'not? less than', min, 'minimum( of)?']
    '<': [<less_than>, '(less|fewer|lower|shorter) than']
    '>': [<more_than>, in excess of, '(more|greater|higher|longer) than']
    about: [maybe, perhaps, about, around, roughly, approx, approximately, almost, nearly]
    part: [another, additional, extra, further, twice, double, times]
    particle: ['(carr(y|ied|ying)|hand|take|roll|bring|move) over']
    vague: [several, few, many, 'couple( of)?', 'half( an?)?', point, minus]
  after:
    '<=': [<at_most>, or less, max, maximum]
    '>=': [<at_least>, or more, 'and (more|above|up)']
    about: [or so, ish]
    part: [each, apiece, 'an? (day|night|week|month|year|hour|head|piece|person)', daily, weekly, monthly, more, extra,
      twice, plus, 'excl\w*', and a half]
  joints:
    range: [to, or]
    sum: [plus, and]
    product: [times]
    each: ['([^\W\d]+ ){0,3}(at|of)']
  between: [between]
  narrowing: and but to
  # A name with one of these is an approval that a limit calls for, and not the limit.
  approvals: [approv, 'authori[sz]', 'sign.?off', 'consent(?!it)']

affixes:
  inflections: ['', s, es]
  paradigms:
    plural: '|s|es'
    y: 'y|ies'
    person: 'm[ae]n|wom[ae]n|person'
  counterparts:
    employer and employee:
      one: '(.{3,})[eo]rs?'
      other: '(.{3,})ees?'
  negating_prefixes: un in im ir il non dis ex sub
  variants:
    '([iy])z': '\1s'
    ence: ense
    our: or
    '(?<=...)or(?=s?$)': er
    ll: l
    'tre\b': ter
    'gue?': g
    mme: m
  derivations: ['', s, e, es, d, ed, ing, ings, er, ers, ion, ions, ation, ations, ment, ments, al, y, ies, ry, ance,
    ure]
