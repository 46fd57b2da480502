# Each case fixes a question, how its entities were anchored, the candidate lists, and the top that must come of them.
- question: What does LIB-101 mean?
  why: The source of an identifier's facts beats a look-alike that dense search puts first.
  anchors: [identifier]
  lists: {dense: [lib-102], graph: [lib-101]}
  top: [lib-101, lib-102]
  scores: {lib-101: 0.03279, lib-102: 0.01639}
- question: What does LIB-101 mean?
  why: It also beats one that both searches find, unless both put it first.
  anchors: [name, identifier]
  lists: {dense: [lib-102, lib-103], bm25: [lib-103, lib-102], graph: [lib-101]}
  top: [lib-101, lib-102, lib-103]
- question: Who looks after the vault?
  why: A name is less sure. The graph beats either search, but not their agreement.
  anchors: [name]
  lists: {dense: [safes, keys], bm25: [vaulting, keys], graph: [porters]}
  top: [keys, porters, safes, vaulting]
  scores: {porters: 0.01967}
- question: When does the reading room close?
  why: Without an anchor the graph has no say.
  anchors: []
  lists: {dense: [hours], graph: [porters]}
  top: [hours]
- question: Where was the author of The Salt Atlas born?
  why: The named document comes first, then what it links to, though the question has no word of that.
  anchors: []
  lists: {text: [salt-mines, atlases, salt-atlas], title: [salt-atlas], title_links: [author], links: [salt-mines]}
  top: [salt-atlas, salt-mines, author, atlases]
- question: How do I order a trolley?
  why: What the best hits link to passes the weaker hits, and not the hits that led to it.
  anchors: []
  lists: {text: [orders, trolleys, ladders, lamps], links: [orders, trolleys, order-form]}
  top: [orders, trolleys, ladders, order-form, lamps]
- question: May visitors use the lift?
  why: An exception follows its rule, before all that merely resembles the question.
  anchors: []
  lists: {text: [rule, lifts, stairs], links: [rule, lifts], provisos: [rule, exception]}
  top: [rule, exception, lifts, stairs]
- question: Where do the porters sit?
  why: A mention of the entity lifts a hit, but alone it displaces none.
  anchors: [name]
  lists: {text: [seats, lodge, chairs], mentions: [minutes, lodge]}
  top: [lodge, seats, chairs, minutes]
