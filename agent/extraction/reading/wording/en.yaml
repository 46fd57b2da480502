# Grammar only: no word of any domain. In lower case and without accents, as text is after folding.
# The fields are explained in cues.py. A pattern is a list of alternatives, and matches whole words.
permits: ['(?<!\d )(?<!in )(?<!of )may(?! (\d|want|need|wish|have|find|also need|vary))', allowed, permitted, permissible, 'authori[sz]ed(?= to| for)', 'entitled(?= to)', 'empowered', 'free(?= to)',
  'the (right|authority|power)(?= to)', 'no (right|authority|permission)(?= to)', 'permission(?= to)', '(reserved|restricted)(?= (to|for))', '(shall|must|should)(?= only)']
forbids: [prohibited, forbidden, barred, banned, disallowed, off limits, off-limits, refrain]
enables: [can, cannot, 'able(?= to)', 'go ahead( and)?']
obliges: [must, mustn, shall, should, shouldn]
reserves: [reserved, restricted]
negation: ['not(?! (only|more than|less than|later than|exceeding))', 'no(?! (more|less|later) than)', never, t, cannot, nobody, none, neither]
finite: [may, can, cannot, must, mustn, shall, should, shouldn, is, isn, are, aren, re, do, don, does, doesn, has, have, will, remain, remains, never]
infinitive: []
passive: ['(be|is|are) (\w+ly |never |not |only |also )?(\w+ed|\w+en|made|done|sent|left|paid|given|kept|held|put|sold|set|told|shown|run|lent|bought)']
stative: ['be(?! (\w+ly |only |also )?(\w+ed|\w+en|made|done|sent|left|paid|given|kept|held|put|sold|set|told|shown|run|lent|bought)\b)', exceed, contain, include, happen, occur, result, seem, appear, know, want, need]
agent: [by]
addressee: [for, to]
can_permits: false
alone: [themselves, yourself, himself, herself, 'on (their|your|his|her) own']
only: [only, solely, exclusively]
condition: ['(but )?(only )?(if|when|whenever|once|while)', '(^|(?<=, )|(?<=: )|only )where', '(provided|providing)( that)?(?! (by|to|for|in|with))', '(as|so) long as', 'on (the )?condition( that)?',
  '^(anyone|whoever)( who)?(?! else)']
unless: [unless, 'except( (if|when|where|that))?', until]
concession: ['(not )?even( (if|when|where|though))?', whatever, whether, 'however(?! ,)', regardless, irrespective, although, despite, no matter, notwithstanding]
aside: [because, so that, since, '(?<=, )(which|as|so|e g|i e|for example|such as)', in order]
relative: [who, whose, 'that(?= (is|are|has|have|was|were))']
contrast: [but, and]
terms: [subject to, 'in (the )?(case|event|presence) of', 'with (the |a |an )?(\w+ )?(approval|consent|permission|valid)', 'under (\w+ )?supervision', up to, within, after, upon, during, outside, 'on (presentation|request)']
phrase: [with, under, for, in, 'on', at, over, above, below]
without: [without]
exceptional: ['exception\w*', nevertheless, nonetheless, still, however, though, contrary to, by way of derogation, no longer, in no case, under no circumstances]
carve_out: ['^(however , )?(this|that|the \w+|this \w+) (does not|doesn t) apply', '^(an |the only |the )?exceptions?( (is made|is|are|applies|apply))?( :)?']
proviso: ['^(this|that) (applies only|only applies|requires|is subject to)', '^(conditions?|prerequisites?) :']
lists_conditions: ['conditions?', 'requirements', cases, circumstances]
any_of: ['(any|one) of', 'following (cases|circumstances)']
labels: note warning caution important attention danger careful decision rule reminder tip example new exception
all_staff: Employees
groups: team teams department desk person persons people member members role roles
everyone: all any every each everyone everybody anyone anybody nobody no one
others: other others else rest remaining
reader: you we
insurance: [insurance]
pronouns: they he she it i this that there these
agent_endings: [er, ers, or, ors, ist, ists, ant, ants, ent, ents, ee, ees, ian, ians, man, men]
derivations: ['', s, e, es, d, ed, ing, ings, er, ers, ion, ions, ation, ations, ment, ments, al, y, ies, ry, ance, ure]
granted: ['yes', y, allowed, permitted, may]
denied: ['no', n, forbidden, prohibited, denied, 'not (allowed|permitted)', 'm(ay|ust) not', never]
is_a: ['counts? as', '(is|are) (treated|regarded|classed|considered)( (as|like))?', 'inherits?', 'belongs? to', 'falls? under', '(is|are) a (kind|type) of',
  '(has|have) (the same|all the|the) (rights|permissions)', 'builds? on']
includes: ['includes?', 'comprises?', 'consists? of', 'covers?', 'means']
copula: [are]
all_roles: ['(all|every|each) (\w+ )?(roles?|profiles?)']
headings:
  Role: [role, roles, who, profile]
  ErrorCode: [code, error, alarm, message]
  SystemState: [meaning, cause, description, state]
  Action: [actions, tasks, activities, function]
  Procedure: [fix, remedy, solution, resolution]
  Condition: [condition, conditions, prerequisite, prerequisites]
  Team: [owner, responsible]
