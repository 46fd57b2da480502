articles: the a an my our your his her their its this that these those any some all every each
prepositions: about after at before by during for from in into of off on onto out over per through to under up via with
  within
infinitive_marks: to
first_person: i we
for_me: me us
impersonal: you one it someone anyone there
third_person: he she they
question_words: what who whom whose which how where when why
which: which what
who: who
negations: non not no without never nobody none nothing neither nor missing lack lacks lacking t dont doesnt didnt havent
  hasnt isnt arent wasnt cannot
without: without neither
conjunctions: when whether and but because although though if provided since so while once
both: and
prohibitions: forbidden prohibited
alternatives: or
affirmations: is are am m s re have has ve do does did been was were got hold holds already given done received obtained
  present available exists valid place ok don doesn didn haven hasn isn aren wasn yet
doubts: whether maybe perhaps unsure sure
wishes: need needs needed require required requires necessary must should will ll would soon tomorrow later want wants
  can could
past: had formerly previously
limiters: unless except only almost hardly more less than instead outside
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
lapsed: expired lapsed withdrawn revoked invalid inactive pending
  denied refused
completed: completed complete finished passed done
valid: valid active current
granted: signed issued granted approved checked confirmed held posted
reports: '\b(says?|shows?|reports?|showing|displays?)\b'
reversing: un de dis im ex
undoing: undo lift remove revoke revert reverse
cases: ''
staff: employee employees staff personnel colleague colleagues workforce
sums: worth totalling totaling costing amounting valued amount sum total price value cost costs
no_longer: '\b(no longer|any ?more)\b'
conditions: '^(conditions?|prerequisites?|requirements?|exceptions?|restrictions?|only|unless|except|provided|this applies)\b'
others: as also just still then now here please thanks hello hi myself ourselves themselves him them be being may can
  could allowed permitted authorised authorized entitled permission authority permissible possible forbidden prohibited want like very much many more anyway okay
  make take give get today
may: '\b(may|can|could|allowed|permitted|authori[sz]ed|entitled|forbidden|prohibited|(permission|authority|right) to|permissible|acceptable|(ok|okay|fine|alright) (to|if|for)|is (it|that|this) (ok|okay|fine|alright|possible))\b|(?<=\w )(ok|okay|possible)( for me)?$'
not_may: '\b(the|an?|my|our|your|in|of|for|from|to|by|on|at|since|until|till|before|after|during|through|between|next|last|this|every|early|late|mid|is|was|\d+(st|nd|rd|th)|april) @(may|can)\b(?! (i|we)\b)|\b(in|of|since|until|till|before|after) @may\b|@may (\d+(st|nd|rd|th)?( \d+)?( (is|was|an?|the)\b|$)|\d+(st|nd|rd|th)|\d{4}|is|was|s|day|to|and|or|in|a (public |bank )?holiday)\b|@can of\b|\b\d+ @may( \d+)?$|^(is|are|was|were|does|do|did|(when|where|what) (is|are|was))( (?!(i|we|you|he|she|they|it|that|who|which)\b)\w+)* @(may|can)\b(?! (i|we)\b)|^(?!.*\b(ha(ve|s|d)|got)\b).*\bthe @right to\b|@(can|could) (you|someone|anyone)( please| kindly)? ((tell|let) (me|us)\b|(confirm|check|clarify|advise|say)($| (that|i)\b))'
namesakes: may can
when_may: '\b(when|under (what|which) (conditions|circumstances)|in (what|which) cases|why)\b'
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
qualifiers: '^(but|unless|except\w*|only|provided|otherwise|both|this|that|in (that|this) case|subject to|notwithstanding|to do so)\b|\b(however|nevertheless|applies only|only applies|does not apply)\b'
abbreviations: al approx dept dr etc fig inc jr ltd max min mr mrs ms no prof sec st vs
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
  that_person: he she they
  may_i: 'May I {}?'
additions:
  opens: using near across around behind beside between outside inside against beyond until towards instead as
  for_: for
  recipients: to for with
  causing: have get
  relatives: that which who whose
  supposing: if when while although though even unless once
  reasons: because since as cos
  excepting: except unless excluding
  reserving: solely exclusively reserved restricted
  anyway: '\b(anyway|anyhow|regardless|nevertheless|nonetheless|despite (this|that)|even so|all the same|(from|over|out) (t?here)|like (this|that)|(this|that) way|(from|with|on|under|using) (him|her|hers|his|them|theirs)$)\b'
  goes_on: '^(\w+ )?((it|this|that) (is|s|would be|will be)( just| only)?(?= (for|on behalf) )|(i|we) (need|want) (it|this|them)(?= (for|to) )|(i|we) (would|d|will|ll|(want|plan|intend|would like|d like) to) (use|do (it|this|that|so))(?= \w))'
  conditional_mood: '\b(would|d)\b'
  for_them: '\b(for|with) (him|her|them)\b'
  adverb: 'ly$'
  harmless: '\b(actual|real|general|normal|usual|official|technical|basic|quick|simp|possib|final|current|immediate|direct|kind|legal|definite|typical|formal|proper|safe)ly\b|\b(even|ever|again|always|perhaps|ahead|go|quick|briefly|right|alright|fine|acceptable|straight away|at all|after all|in (general|principle|theory|fact|that case|this case|my role|my position)|as (usual|well|normal)|by the way|out of (interest|curiosity)|for (example|instance|the record|clarity)|on my behalf|according to|asap|pls|plz|btw|pretty|back|down|away|job|work|company|firm|(policy|policies|rules?|guidelines?)|questions?|information|info|help|answer|advance|know|wondering|check(ing)?|confirm|ask(ing)?|planning|plan|going|try(ing)?|hoping|bother(ing)?|sorry|thx|cheers|before i forget|for my (understanding|reference)|if you (have|got) (a )?(second|sec|minute|moment|time)|if you (don t|do not) mind|(after )?reading the (handbook|manual|policy|rules|guidelines)|unsure|to be (sure|clear|certain))\b'
  times: '\b(tonight|morning|afternoon|evening|noon|lunch(time)?|(mon|tues|wednes|thurs|fri)day|(this|next) (week|month)|(start|beginning|end) of|shift|first thing|moment|o clock|\d\d?( \d\d)? ?[ap]m)\b'
  served: '\b(mrs?|ms|miss|dr|(customer|client|patient|guest|visitor|tenant|pupil|student|applicant)s?)\b'
  another_person: '\b((colleague|co ?worker|team ?mate|friend|\w*mate|husband|spouse|son|daughter|mother|father|brother|sister|cousin|neighbou?r|relative|stranger|boyfriend|girlfriend)s?|wife|boss|my family|mum|mom|dad|my (partner|kids?|child(ren)?)|behalf|in the name of|(someone|somebody|anyone) else|another (person|employee)|(have|get|let|ask) (someone|somebody|him|her|them)|(have|get) (the|an?|my) (\w+ ){1,3}\w+ed$|delegat(e|ing)|outsourc(e|ing)|for myself)\b'
  manner: '\b(private|personal|own|alone|by myself|abroad|home|overnight|blank|fake|false|backdated)\b'
  general_headings: '\b(general\w*|principles?|rules?|polic(y|ies)|scope|overview|introduction|basics|purpose|permissions?|prohibit\w+|restrictions?|responsibilities|guidelines?)\b'
queries:
  count: '\b(how many|(the|total) number of(?=( \w+){0,2} \w+s\b)|^count)\b'
  listing: '^(please |(can|could) you )?(name|list|show|give|tell|find|get)( me| us)?\b'
  which: which what
  who: who whom
  where: where
  when: when
  how: how
  oblique: whom
  copulas: is are was were s isn aren
  of: of
  by: by
  same: same share shares shared sharing co fellow common
  about: about on
  persons: person persons people
  vague: other others main primary different distinct various fall falls thing things ones name names named called list listed both
    currently current exactly total altogether known exist belong belongs has having can else
    presently moment actually overall kindly quick question know wonder wondering
  most: highest largest biggest greatest most latest newest maximum top
  least: lowest smallest least earliest minimum
  comparisons:
    '>=': '\b(at least|since|no less than|minimum( of)?)$'
    '<=': '\b(at most|up to|until|no more than|maximum( of)?)$'
    '>': '\b(over|above|after|exceeding|exceeds?|(more|greater|higher|larger|later) than)$'
    '<': '\b(under|below|before|(less|fewer|lower|smaller|earlier) than)$'
  adjective_follows: false
  head_comes_last: true
