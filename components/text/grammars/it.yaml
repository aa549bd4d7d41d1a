# Model-written; no native speaker has reviewed it. docs/rewriter.md explains each key.
negation: non | no | mai | nessun\w* | né
filler: [tu, sei, siete, un, una, proprio]

threats: >-
  (?:ti|vi) (?:ammazz|uccid|accoltell|sgozz|strangol|spar)(?:o|erò|iamo|eremo) | (?:ammazzar|uccider|sparar)(?:ti|vi) | (?:ti|vi) (?:spacc|spezz|romp)(?:o|h?erò) (?:la faccia|le gambe|le ossa|i denti|la testa) |
  (?:ti )?(?:brucio|brucerò|do fuoco al|darò fuoco al) ?la (?:tua )?(?:casa|macchina) | (?:so|sappiamo) dove (?:abiti|vivi|dormi|abitate) | ammazzati | impiccati |
  (?:spero che tu|devi) (?:muoia|morire|crepi|crepare) | giorni contati | uomo morto | guardati le spalle
people: tu | ti | te | tu[oae] | tuoi | vi | voi | vostr\w | su[oae] | suoi | lui | lei | qualcuno | \w+(?:arti|erti|irti) | sei | hai
menaces: >-
  \w{2,}(?:rò|rai|rà|remo|rete|rebbe) | altrimenti | se (?:non|ti|continui|io) | quando ti | prossima volta | ultim\w | so (?:dove|a che|in che|chi|quale) | sappiamo | conosco | vengo | veniamo | aspetto |
  spero | augur\w+ | merit\w+ | peccato | goditi | finché | presto | figli\w? | bambin\w | moglie | madre | famiglia | cane | gatto | casa | indirizzo | strada | scuola | porta | portone | finestr\w | freni |
  da sol[oa] | buio | notte | stanotte | stasera | dorm\w+ | attent\w | attenzione | occhi\w? | avvert\w+ | assicur\w+ | incident\w | succe\w+ | capit(?:a|ano|asse) | pent\w+ | pagh\w+ | visita | foto |
  ospedale | tomba | funerale | mort\w | sangue | denti | gambe | fuoco | bruci\w+ | coltello

modifiers: brutt[oaie] | pezzo di | razza di | maledett[oaie] | fottut[oaie] | emerito
insults: idiot[aie] | cretin[oaie] | imbecill[ei] | deficient[ei] | stupid[oa] | scem[oa] | coglion[eai] | stronz[oaie] | bastard[oai] | pezzo d'idiota
expletives: (?:e che |ma che )?cazzo | minchia | merda | porca puttana | dannazione
outbursts: (?:ma )?vaffanculo | fottiti | vai a cagare | sei (?:proprio )?(?:una? |un'|uno )$insult
unfinished: \b(?:è|sei|sono|siete|era|sembra|detto|urlato|disse), | \boltre (?:che|a)\b | ^(?:se|chi)\b[^,]*,$ | ^(?:brav\w|ottim\w|bel\w*|complimenti|grazie|certo)\b
continued: che | chi | o | e | è | ecco | disse
edits:
  # Articles change with the next sound, so after one that sound must be a plain consonant.
  (?<=\b$article )(?!(?<=\bun )cazzo)$swear(?= (?![sp][^aeiour]|sr|gn)[b-df-gj-np-tv])(?=$content): ""
  (?<=\b$possessive )$swear(?=$content): ""
  (?<=\b(?:il|la|quel|quella|quei|quelle|$possessive) (?!(?:pezzo|mucchio|faccia|sacco|odore)\b)\w+ )d(?:i merda|el cazzo): ""
  (?<=\b(?:che|cosa|dove|come|chi|perch[eé]|quando) )cazzo(?= (?!d[ie]\b)\w): ""
terms:
  swear: (?:fottut|maledett|dannat)[oaie] | cazzo di
  article: il | la | i | le | un | una | quel | quella | quei | quelle | (?:de|a|ne|su|da)(?:l|lla|i|lle)
  possessive: quest[oaie] | st[oaie] | (?:mi|tu|su|nostr|vostr)[oae] | miei | tuoi | suoi
  content: (?:[ ](?!$small\b)\p{Ll})
  small: di | del\w* | che | e | è | o | a | da | in | con | per | non | mi | ti | si | ci | ha | hanno | sono | era | il | la | lo | un\w? | tu[oa] | su[oa] | mi[oa] | niente | nulla
