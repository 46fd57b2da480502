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
conjunctions: when and but because although though if provided since so while once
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
no_longer: '\b(no longer|any ?more)\b'
conditions: '^(conditions?|prerequisites?|requirements?|exceptions?|restrictions?|only|unless|except|provided|this applies)\b'
others: as also just still then now here please thanks hello hi myself ourselves themselves him them be being may can
  could allowed permitted authorised authorized entitled forbidden prohibited want like very much many more anyway okay
  make take give get today
may: '\b(may|can|could|allowed|permitted|authori[sz]ed|entitled|forbidden|prohibited|permission to|(ok|okay|fine|alright) (to|if|for)|is (it|that) (ok|okay|fine|possible))\b'
when_may: '\b(when|under (what|which) (conditions|circumstances)|in (what|which) cases|why)\b'
which_role: '^(which|what) roles?\b'
as_role: '\b(as|am|m|are)( \w+){0,2}$'
for_role: '\b(for|by)( \w+)?$'
subject_follows_modal: true
verb_comes_last: false
remedy: '\b(fix\w*|solve|resolve\w*|help|to do|i do|we do|now|rid)\b'
qualifiers: '^(but|unless|except\w*|only|provided|otherwise|both|this|that|in (that|this) case|subject to|notwithstanding|to do so)\b|\b(however|nevertheless|applies only|only applies|does not apply)\b'
abbreviations: approx dept dr etc fig inc jr ltd max min mr mrs ms no prof sec st vs
