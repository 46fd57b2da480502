# See de.yaml.
units:
  article: art arts article articles
  chapter: ch chap chapter chapters
  section: sec secs sect section sections clause clauses
  annex: annex annexes appendix appendices
paragraphs: para paras paragraph paragraphs subsection subsections
sentences: sentence sentences
details: point points item items letter subparagraph
singular: article chapter section clause annex appendix
lists: and or
ranges: to through
fillers: the in of our
measures: minutes hours days weeks months years percent am pm
of: of
maybe_of: 'in (the|our)'
this: this these
genres: act code regulation regulations policy handbook manual agreement contract directive guide guideline guidelines
permits: 'may|(must|shall) not|allowed|permitted|forbidden|prohibited'
departs_before: '(notwithstanding|despite|regardless of|irrespective of)( \w+){0,3}|(derogation|derogating|deviation|deviating|departing|departure) from|exceptions? (to|from)|exempt(ed)? from|instead of|overrides?|supersedes?|(precedence|prevails?) over'
departs_after: '(does|do|shall|will) not apply|(doesn|don) t apply|(is|are) (not applicable|waived|suspended)|notwithstanding$'
yields_before: '(except|save|unless)( \w+){0,4} (in|under|by)|subject to( the provisions of)?|without prejudice to|exceptions?( \w+){0,3} (see|in|under)'
yields_after: '(provides?|says?|states?) otherwise|takes? precedence$|prevails?$|(remains?|is|are) (reserved|unaffected)|(lists?|sets? out)( the)? exceptions?'
