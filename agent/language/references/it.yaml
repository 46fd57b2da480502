# See de.yaml.
units:
  article: art artt articolo articoli
  chapter: cap capitolo capitoli
  section: sez sezione sezioni punto punti cifra cifre
  annex: allegato allegati
paragraphs: cpv capoverso capoversi comma commi paragrafo paragrafi
sentences: periodo frase
details: lett lettera lettere n numero
singular: articolo capitolo sezione punto cifra allegato
lists: e ed o
ranges: a
fillers: il lo la gli le l di del dell della dello degli delle dei al all alla agli alle ai dal dall dalla dagli nel nell nella
  seg segg
measures: minuti ore giorni settimane mesi anni
of: 'del|dell|della|dello'
maybe_of: 'di|delle'
this: questo questa presente
genres: legge codice ordinanza regolamento direttiva manuale convenzione contratto accordo guida decreto statuto
permits: 'puo|possono|non dev(e|ono)|(consentit|permess|ammess|vietat)[oiae]'
departs_before: '(deroga|deroghe|derogare|derogato|contrariamente)( a)?( quanto \w+)?|nonostante( quanto \w+)?|eccezion[ei] (a|al|all|alla|agli|alle)'
departs_after: 'non (si applica(no)?|val(e|gono)|trova(no)? applicazione|(e|sono) applicabil[ei])'
yields_before: 'salv[oiae]( \w+){0,3}|ferm[oa] restando( quanto \w+)?|con riserva|(tranne|eccetto)( \w+){0,3} (previst[oiae]|cui)|eccezioni( \w+){0,3} (vedi|veda|previste|figurano)'
yields_after: '(e|sono|resta|restano|rimane) (riservat[oiae]|(fatt[oiae] )?salv[oiae])|dispon\w+ (diversamente|altrimenti)|prevale$'
