# What is written alike in all four languages, or cannot be read in one without the others. See en.yaml.

amounts:
  scales:
    thousand: [k]
    million: ['mill?', 'mill?i?on(s|en|e|i)?']
    milliard: ['mill?iard(s|en?|o|i)?']
    billion: ['billion(s|en)?']
  currencies:
    franc: {1: chf sfr sfr. fr fr. frs frs. franc francs, 1000: tchf kchf}
    euro: {1: eur euro euros €, 1000: teur keur}
    dollar: {1: usd us$ dollar dollars $}
    pound: {1: gbp £}
    # Known only so that they are taken for none of the above.
    other: {1: cad aud nzd hkd sgd jpy cny inr sek nok dkk pln czk huf yen yuan ¥ ₹ btc cfa xof xpf}
  units:
    time: {60: h}
    degree: {1: ° °c}
    share: {1: '%'}
    mass: {1: kg kilo kilos}
    distance: {1: km}
  after:
    # "Per" is also the Italian "for", and "je" the French "I".
    part: ['(per|pro|je(?! (ne|peux|puis|suis|dois)$)|par|every|ogni) (?!(una?|uno|il|l[aeo]?|i|gli|me)$)\w+']
  joints:
    range: ['[-–—]']
    sum: ['[+&]']
    product: ['[x×*]']
    each: ['', '([^\W\d]+ ){0,3}@']

affixes:
  counterparts:
    internal and external: {one: 'i[nm](.{4,}?)(?:e[mnrs]?|[aios])?', other: 'e[xs](.{4,}?)(?:e[mnrs]?|[aios])?'}

wording:
  # A heading with one of these limits what stands under it to that place.
  sites: switzerland swiss schweiz\w* suisses? svizzer[aeio] germany german deutschland allemagne germania austria osterreich autriche
    france french frankreich francia italy italian italien italie italia spain spanien espagne spagna netherlands belgium poland
    ireland uk britain england usa america canada india china japan australia singapore europe europa eu emea apac
    zurich zurigo bern[ae]? basel bale basilea geneva genf geneve ginevra lausanne lugano luzern ticino tessin berlin hamburg munich
    munchen frankfurt stuttgart koln vienna wien paris lyon milano? roma? london dublin amsterdam madrid york california
