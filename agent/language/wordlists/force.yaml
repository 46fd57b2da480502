# The words by which a sentence may change a rule. `Force` in force.py explains the entries; en.yaml explains the format.
# They serve a search, in which a missed sentence costs more than a spare one. So they are wider than `cues`.
en:
  allows: ['(?<!\d )(?<!in )(?<!of )may(?! (\d|want|need|wish|have|vary|take (up to|a|several|some)))', allowed,
    'allows?', permitted, permits, permissible, 'authori[sz]ed', entitled, eligible, empowered, 'free to', 'welcome to',
    acceptable, 'the right to', '(is|are|s) (\w+ly )?(fine|ok|okay|all right)', tolerated, 'no (objection|problem)']
  enables: [can, cannot, 'able to', possible]
  bans: ['(must|shall|should) (not|never)', '(mustn|shouldn) t', 'forbid(s|den)?', 'prohibit(s|ed)?', barred, banned, disallowed, off limits, refrain, ineligible, excluded, suspended,
    withdrawn, revoked, paused, frozen, 'on hold', 'ruled out', '(is|are|stays?|remains?) closed to', refused, discontinued, abolished, 'no longer', '^(please )?(do not|don t|never)']
  obliges: [must, mustn, shall, 'should(n)?', '(have|has|needs?) to', 'needs?', 'requires?', required, mandatory, compulsory,
    obliged, obligated, necessary, needed, 'expected (to|on|in|at)']
  waives: ['exempt\w*', 'waive[sd]?', optional, voluntary, needn, 'no need', unnecessary, dispensed]
  lifts: ['(not|t|no longer) (appl(y|ies|icable)|hold|extend)', '(applies only|only applies)', '^except(ions?)?', 'an exception',
    'exempt(ed)? from', lifted]
  denies: ['not(?! only)', 'no(?! (more|less|later) than)', never, nobody, none, neither, nor, cannot, t]
  narrows: [only, solely, exclusively, 'reserved (to|for)', '(restricted|limited) to', subject to, at most, 'no more than',
    maximum, 'capped']
  excepts: ['except\w*', unless, however, nevertheless, nonetheless, notwithstanding, 'contrary to', derogation, instead,
    even, regardless, 'no longer', 'from now on', 'until further notice', 'with immediate effect', but]
  supposes: [if, when, whenever, once, while, '^where', 'provided', '(as|so) long as', 'on condition', '^(anyone|whoever)', who,
    'in (the )?(case|event) of', during, without, after, 'up to']
  purpose: [so that, in order to, because]
de:
  allows: ['d[au]rf(st|en|t|te|ten)?', erlaubt, zulassig, gestattet, berechtigt, befugt, ermachtigt, zugelassen,
    anspruch, 'das recht', 'steh(t|en)(?= .*(zu|frei|offen)$)', 'in eigener kompetenz', 'in ordnung', 'geduldet', 'toleriert', 'kein problem',
    'nichts (einzuwenden|dagegen)']
  enables: ['k[ao]nn(st|en|t)?', moglich]
  bans: ['soll(st|en|te|ten)? (\w+ ){0,4}(nicht|nie|kein\w*)', zuruckzuweisen, abzulehnen, verboten, '\w*verbot', untersagt, verwehrt, unzulassig, ausgeschlossen, tabu, abzusehen, zu unterlassen, 'entfall(t|en)',
    gesperrt, aufgehoben, ausgesetzt, sistiert, gestrichen, eingestellt, keinesfalls]
  obliges: ['muss(t|en)?', 'soll(st|en|te|ten)?', 'brauch(t|en|st)', 'benotig(t|en|st)', 'bedarf', bedurfen, '\w*pflicht(ig|et)?',
    obligatorisch, zwingend, erforderlich, notig, notwendig, 'erfordert', 'verlangt', '(ist|sind|hat|haben)(?= .*(zu \w+en|\w\wzu\w+en)$)']
  waives: [befreit, 'entfall(t|en)', freiwillig, 'verzichte[tn]', 'genug(t|en)', 'reich(t|en)', 'erubrig(t|en)', entbunden]
  lifts: ['(gilt|gelten) (\w+ ){0,6}(nicht(?! als)|nur|in keinem fall)', ausgenommen, '^(eine )?ausnahmen?', ausnahmsweise, aufgehoben]
  denies: ['nicht(?! nur)', 'kein(e[mnrs]?)?', nie, niemals, 'niemand(em)?', nichts, weder, keinesfalls]
  narrows: [nur, ausschliesslich, einzig, lediglich, allein, 'erst (wenn|nach|ab|mit|dann)', vorbehalten, beschrankt, begrenzt, hochstens, maximal]
  excepts: ['ausnahm\w*', ausgenommen, ausser, 'es sei denn', 'abweich\w+', jedoch, allerdings, hingegen, dagegen, aber, trotzdem, dennoch,
    entgegen, ungeachtet, trotz, 'auch (\w+ ){0,6}(nicht|kein\w*|wenn|ohne)', 'selbst (wenn|dann)', 'nicht mehr', 'ab sofort', 'bis auf weiteres',
    stattdessen, anstelle]
  supposes: [wenn, falls, sofern, sobald, solange, soweit, vorausgesetzt, 'voraussetzung\w*', 'bedingung\w*', '^wer', bei, wahrend, ohne,
    'im falle?', bis, nach, '^(\w+t|sind|haben|liegen|kann|muss|wird|werden|war) (der|die|das|den|dem|ein\w*|kein\w*|du|sie|es|zu|jemand)']
  purpose: [damit, sodass, weil]
fr:
  allows: ['autorisee?s?', 'habilitee?s?', '(?<!le )(?<!un )(?<!du )(?<!de )permise?s?',
    'admise?s?', droit, 'libres? d', 'toleree?s?', 'acceptee?s?', 'licites?']
  enables: ['peu[xt]', peuvent, 'pouv(ez|ons)', 'pourr(a|ont)', 'possibles?']
  bans: ['ne (doi[st]|doivent|devez|faut) (pas|jamais)', 'interdite?s?', interdiction, 'defendue?s?', 'prohibee?s?', 'proscrite?s?', 'exclue?s?', 's abst(ient|iennent|enir)',
    'suspendue?s?', 'refusee?s?', 'fermee?s? aux?', 'supprimee?s?', 'abrogee?s?', '(ne|n) (\w+ ){1,3}plus']
  obliges: ['doi[st]', doivent, 'dev(ez|ons|ra|ront)', faut, 'obligatoire(s|ment)?', 'imperati(f|fs|ve|ves|vement)', 'tenue?s? d[e]?', 'requise?s?', 'requiert', 'necessaires?',
    'necessite(nt)?', 'exige(nt|e|s|es)?', besoin]
  waives: ['dispensee?s?', 'exempte?e?s?', 'facultati(f|ve)s?', 'suffi(t|sent)', 'liberee?s?', inutile]
  lifts: ['ne (s applique(nt)?|vaut|valent|concerne(nt)?) (\w+ )?(pas|plus|que|qu)', '(font|fait) exception', '^exceptions?',
    exceptionnellement, 'levee?s?']
  denies: [pas, non, jamais, 'aucune?', 'nulle?', ni, '(ne|n) (\w+ ){1,3}plus', 'personne (ne|n)']
  narrows: ['seule?s?', seulement, uniquement, exclusivement, '(ne|n) (\w+ ){1,7}(que|qu)', 'reservee?s?', 'limitee?s?', 'sous reserve',
    'au (plus|maximum)', 'plafonnee?s?']
  excepts: ['exception\w*', sauf, hormis, excepte, 'a moins', derogation, toutefois, cependant, neanmoins, en revanche, mais, malgre,
    'meme (si|s|lorsque|quand|avec|en|pour|apres|dans|sans)', desormais, 'nouvel (ordre|avis)', 'au lieu']
  supposes: [si, 's ils?', lorsque, lorsqu, quand, '(des|tant|pour autant|pourvu|une fois) (que|qu)', 'a (la )?condition', 'en cas', '^quiconque',
    qui, pendant, durant, sans, apres, jusqu, moyennant]
  purpose: ['afin (que|qu|de|d)', 'pour (que|qu)', 'parce (que|qu)']
it:
  allows: ['autorizzat[aeio]', 'abilitat[aeio]', 'consentit[aeio]',
    '(?<!il )(?<!un )(?<!del )permess[aeio]', 'ammess[aeio]', 'lecit[aeio]', 'tollerat[aeio]', 'accettat[aeio]', 'va bene', diritto, facolta, 'spetta(no)?']
  enables: ['puo(i)?', 'poss(o|ono|iamo)', potete, 'potra(nno)?', 'possibil[ei]']
  bans: ['non (dev[ei]|devono|dovete|va|vanno)', 'vietat[aeio]', 'proibit[aeio]', 'preclus[aeio]', '(e|sono) esclus[aeio]', divieto, astenersi, 'sospes[aeio]', 'chius[aeio] a(i|gli|l|lle)?', 'rifiutat[aeio]', 'abolit[aeio]', 'revocat[aeio]',
    'non (\w+ ){1,3}piu']
  obliges: ['dev[ei]', devono, dovete, 'dovra(nno)?', va, vanno, 'obbligatori([aeo]|amente)?', obbligo, 'tenut[aeio] a', 'necessari[aeo]?', 'occorr(e|ono)',
    'serv(e|ono)', bisogna, 'richied(e|ono)', 'richiest[oi]']
  waives: ['esonerat[aeio]', 'esent[ei]', 'dispensat[aeio]', 'facoltativ[aeio]', 'basta(no)?', 'sufficient[ei]']
  lifts: ['non (vale|valgono|si applica(no)?)', '(vale|si applica) solo', '(fa|fanno) eccezione', '^eccezion[ei]', eccezionalmente]
  denies: ['non(?! solo)', 'nessun[ao]?', mai, niente, nemmeno, neppure, neanche]
  narrows: [solo, soltanto, solamente, unicamente, esclusivamente, 'riservat[aeio]', 'limitat[aeio]', 'al massimo']
  excepts: ['eccezion\w*', salvo, tranne, eccetto, 'a meno che', deroga, tuttavia, pero, invece, ma, nonostante, 'anche (se|quando|con|senza|in caso)',
    nemmeno, neppure, neanche, 'd ora in (poi|avanti)', 'nuovo (avviso|ordine)', anziche]
  supposes: ['(?<!da )se', quando, qualora, purche, finche, laddove, 'a (condizione|patto)', '(in|nel) caso', '^chi', 'una volta', durante, senza,
    dopo, fino, 'previ[aeio]']
  purpose: [affinche, perche, 'in modo (che|da)']
