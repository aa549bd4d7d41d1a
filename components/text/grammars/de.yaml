# Model-written; no native speaker has reviewed it. docs/rewriter.md explains each key.
negation: nicht | nichts | nie | niemals | niemand\w* | kein\w*
filler: [du, ihr, sie, bist, seid, sind, ein, eine, so]

threats: >-
  (?:dich|euch|ihn|deine \w+) (?:\w+ ){0,3}(?:umbringen|töten|abstechen|erschiessen|abknallen|erwürgen|(?<!zeit )totschlagen|verprügeln|kaltmachen) |
  (?:bring|bringe|bringen) (?:ich |wir )?(?:dich|euch) (?:\w+ ){0,2}um(?! \w) | (?:töte|erschiesse|erwürge) (?:ich )?(?:dich|euch) | mache? (?:ich )?dich (?:kalt|fertig) |
  (?:stech|steche|knall|knalle) (?:ich )?(?:dich|euch) ab | (?:brech|breche) (?:ich )?(?:dir|euch) | (?:fackel|fackle|zünde|brenne) (?:ich )?(?:dir )?(?:dein|euer)\w* (?:haus|auto|wohnung|laden) |
  dein\w* (?:haus|auto|wohnung) (?:anzünden|abfackeln|niederbrennen) | (?:weiss|wissen),? wo (?:du wohnst|ihr wohnt) | (?:häng|bring) dich (?:auf|um) | verrecke? |
  hoffentlich (?:stirbst|verreckst) | gehört (?:erschossen|aufgehängt) | tage sind gezählt
people: du | dich | dir | dein\w* | ihr | euch | euer | eure\w* | er | ihn | ihm | sein\w* | sie | ihre\w* | ihnen | jemand\w* | man
menaces: >-
  werde\w* | wirst | wird | wäre | sonst | wenn (?:ich|wir|du) | nächste\w* mal | noch ein\w* | letzte\w* | (?:ich|wir) (?:weiss|wissen|kenne\w*|finde\w*|sehe\w*|komme\w*|warte\w*) |
  hoffe\w* | wünsch\w* | verdien\w* | sollte\w* | schade | geniess\w* | solange | bald | kind\w* | tochter | sohn | frau | mutter | familie | hund | katze |
  haus\w* | wohn\w* | adresse | heimweg | schule | tür | fenster | brems\w* | allein\w* | dunk\w* | nacht\w* | schlaf\w* | pass\w* | vorsicht\w* | warn\w* | beobacht\w* |
  versicher\w* | unf[aä]ll\w* | bereu\w* | büss\w* | besuch\w* | fotos? | bilder | krankenhaus | grab | beerdigung | tot | leben | blut\w* | zähne | beine | knochen | feuer | brenn\w* | messer

vocative: du | ihr | sie
modifiers: (?:verdammt|blöd|dämlich|dumm|bescheuert|verfickt|elend|hirnlos)e[nrs]?
insults: (?:voll)?idiot(?:en|in)? | (?:voll)?trottel | depp(?:en)? | arsch(?:loch|löcher|geige)? | (?:dumm|schwach|hohl)k(?:opf|öpfe) | wichser | vollpfosten
expletives: 'verdammt(?: nochmal| noch mal)? | verdammte scheisse | (?:ach |oh )?scheisse | fuck'
outbursts: fick dich | verpiss dich | halt die fresse | leck mich am arsch | du bist (?:so )?eine? $insult
unfinished: \b(?:ist|sind|war|bist|seid|bin|sagte|rief|schrieb), | ^(?:wenn|wer|falls)\b[^,]*,$ | ^(?:toll\w*|super|gut gemacht|bravo|danke|glückwunsch|na klar|klar|genau)\b
continued: der | die | das | wer | oder | und | sagte | rief
edits:
  (?i:(?<=^|\b(?:$definite|eine?[nmrs]?|keine?[nmrs]?|\d+) )(?:verdammt|gottverdammt|verfickt)e[nmrs]?)(?= \p{Lu}|$content): ""
  (?<=\b(?:ist|sind|war|waren|bin|bist|so|ein\w*|echt) )verdammt(?= \p{Ll})(?=$content): ""
  (?<=\b$definite )(?i:scheiss)(?= \p{Lu}): ""
  # After "only", or in the plural, such an adjective picks out which ones are meant.
  (?<=(?<!\b(?:nur|sogar) )\b$definite )(?:blöd|dämlich|(?<!\bd\w\w )dumm|bescheuert|beschissen|idiotisch)(?:e[mrs]?|(?<!\b(?:die|der) \w+)en)(?= \p{Lu}): ""
  (?<=\b(?:was|wer|wo|wie|warum|wieso) )zu(?:m (?i:teufel)|r (?i:hölle))(?=$content| (?:ist|sind|hat|war)\b): ""
terms:
  definite: de[rnms] | die | das | dies(?:e[rnms]?) | (?:mein|dein|sein|ihr|unser|euer|eur)(?:e[rnms]?)? | im | am | zum | zur | vom
  content: (?:[ ](?!$small\b)\S)
  small: >-
    de[rnms] | die | das | ein\w* | und | oder | aber | zu\w? | in | an | auf | von | mit | für | ist | sind | war | hat | haben | wird | werden | worden | sein |
    er | sie | es | ich | du | wir | noch | nochmal | nicht | dazu
