# Model-written; no native speaker has reviewed it. docs/rewriter.md explains each key.
negation: pas | jamais | non | aucun\w*
filler: [tu, es, "t'es", vous, êtes, un, une]

threats: >-
  (?:vais|va|allons) (?:te|vous) (?:tuer|buter|crever|égorger|planter|frapper|tabasser|violer|faire la peau|casser la gueule) | (?:te|vous) (?:tuerai|tue|bute|buterai) |
  (?:brûler|brûlerai|cramer) (?:ta|votre) (?:maison|voiture) | (?:sais|sait) où (?:tu habites|t'habites|tu vis|vous habitez) | va (?:crever|te pendre) | suicide-toi | jours sont comptés | homme mort
people: tu | te | toi | t'\w+ | ton | ta | tes | vous | votre | vos | lui | son | sa | ses | elle | quelqu'un
menaces: >-
  vais | vas | on va | \w{3,}(?:rai|ras|rez|rait) | sinon | si (?:tu|je) | quand je | prochaine fois | derni\w+ | je (?:sais|connais) | on sait | j'espère | mérite\w* | dommage | profite\w* | bientôt |
  enfants? | fille | fils | femme | mère | famille | chien | chat | maison | chez toi | adresse | rue | école | porte | fenêtre | freins? | seule? | nuit | soir | dor[st] | dormir |
  attention | gaffe | surveill\w+ | préven\w+ | accidents? | regrett\w+ | payer | visite | photos? | hôpital | tombe | mort\w* | sang | dents | jambes | feu | brûl\w+ | couteau

vocative: espèce de | bande de
modifiers: sales? | pauvres? | gros | sombre | petit
insults: (?:espèce d'|bande d')?(?:idiote?|imbécile|crétine?|abrutie?|connard|con|enfoiré|salaud|tocard)s?
expletives: putain | ptn | merde | putain de merde | bordel de merde
outbursts: (?:ferme )?ta gueule | (?:tu es|t'es) une? $insult
unfinished: \b(?:est|c'est|sont|es|êtes|était|dit|crié), | ^(?:si|quand)\b[^,]*,$ | ^(?:bravo|bien joué|super|génial|merci|bien sûr)\b
continued: qui | que | ou | et | c'est ce
edits:
  (?<=\b(?:$definite|une?) )(?:putains? de|foutue?s?)(?= (?!(?:de|que|qui|ta|ton|sa|son|la|le|merde)\b)[b-df-gj-np-tv-z]): ""
  (?<=\b(?!les\b)$definite (?!(?:tas|sac|morceau|odeur)\b)\w+ )de merde: ""
terms:
  definite: le | la | les | ce | cette | ces | [mts]on | [mts]a | [mts]es | [nv]otre | du | au
