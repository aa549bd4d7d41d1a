# Model-written; no native speaker has reviewed it. docs/rewriter.md explains each key.
negation: not | no | never | nothing | nobody | none | nor | cannot | (?:do|does|did|is|was|are|ca|wo|ai)nt | \w+n[' ]+t
filler: [u, r, ur, "you're", youre, re, yourself, an, such, all, and, little, big, real, total, ugly]
mild: [bitch, bitches, bitching, bitchin, bitchy, man]

threats: >-
  $intent (?:kill|murder|stab|shoot|strangle|choke|hurt|rape|punch|slap|bury|hang|drown|gut|torture|poison) $victim |
  $intent (?:beat|mess|fuck) (?:you|u|him|her) up | $intent (?:hunt|track) (?:you|u|him|her) down |
  $intent (?:burn|torch|bomb|blow up|smash|break|slit|slash|bash|kick) (?:down |in )?(?:your|ur|his|her|their)
  (?:\w+ )?(?:house|home|car|shop|legs?|arms?|neck|face|teeth|head|skull|throat|jaw|tyres|tires|windows?|ass) |
  $intent make (?:you|u|him|her) (?:pay(?! for (?!this|that|it|what))|suffer|bleed|regret|disappear) |
  (?:kill|hang|shoot|drown) (?:yourself|urself|yourselves) | kys | go die | drop dead |
  (?:hope|wish) (?:that )?(?:you|u|he|she|they|your \w+) (?:all |would )?(?:die|dies|burn|rot|choke|were dead|gets? cancer) |
  (?:i|we) know (?:exactly )?where (?:you|u|your \w+) (?:live|lives|sleep|sleeps) | watch your back(?! (?:when|while) (?:lift|bend|mov)) | one eye open |
  (?:your|his|her) days are numbered | you(?:'re| are) (?:a )?dead (?:man|woman|meat) |
  (?:deserves? to|should|needs? to|ought to) (?:all )?(?:die|hang|be (?:shot|killed|hanged|hung|lynched|raped|beaten)) |
  (?:shame|pity) if (?:something|anything) (?:\w+ ){0,2}happen\w*
people: you | your | yours | yourself | you'\w+ | u | ur | he | him | his | he's | she | her | she's | they | them | their | someone | somebody
menaces: >-
  will(?! not (?:start|work|load)) | \w+'ll | gonna | going to | (?:you|he|she|they)(?:'d| had)? better | or else | otherwise | unless |
  if (?:i|we|you|u|something|anything) | when (?:i|we) | next time | one (?:more|day|night) | last (?:warning|chance|time|day|night|week\w*) |
  (?:i|we) (?:know|knew|saw|see|found|have your|got your|can find|remember) | (?:i've|we've) | (?:i'm|we're|i am|we are) (?:coming|outside|watching|waiting|right) |
  hope | wish | should be | deserves? | shame | pity | hate (?:for|to see) | enjoy | while (?:you|it) | sooner or later | soon |
  kids? | child\w* | daughters? | sons? | wife | husband | mother | mum | mom | family | sister | dog | cat | pets? | little \w+ |
  house | home | address | street | school | door | doors | porch | bedroom | window | windows | brakes? | alone | dark | night | tonight | sleep\w* |
  watch\w* | follow\w* | careful | warn\w* | safe | insur\w* | accidents? | happens? | regret\w* | sorry | pay for | coming | wait\w* for | visit\w* | meet (?:you|u|him|her) |
  photos? | pictures? | videos? | employer | hospital | funeral | grave | coffin | dead | death | alive | breath\w* | blood\w* | bleed\w* | hurt\w* |
  teeth | legs | knees? | kneecaps | fingers | neck | throat | bones | face | fire | burn\w* | matches | petrol | gasoline | knife | guns? | bullets? | bat | rope |
  beat\w* | punch\w* | slap\w* | smash\w* | disappear\w*

vocative: you | u | ya
modifiers: >-
  $swear | stupid | dumb | damn | damned | goddamn | absolute | complete | total | utter | pathetic | useless | worthless | ignorant | lying |
  lazy | brainless | little | bloody | idiotic | clueless | greedy | miserable | arrogant
insults: >-
  (?:idiot|moron|imbecile|cretin|asshole|arsehole|asshat|bastard|scumbag|douchebag|dickhead|wanker|dimwit|halfwit|nitwit|numbskull|buffoon |
  bonehead|fucker|motherfucker|fuckwit|dipshit|shithead|dumbfuck|prick|twat|tosser|jerk|clown|fool|loser|muppet|parasite|pig)s? |
  (?:dumb|jack|smart)ass(?:es)? | piece of (?:shit|crap)
expletives: >-
  (?:oh |ah |aw |well |holy )?(?:fuck|shit|crap|damn) | (?:god ?)?dam[mn] ?it | goddamn | $swear hell | ffs | for (?:fuck|shit)'?s? sake
outbursts: >-
  (?:fuck|screw|damn) (?:you|u) | (?:fuck|piss) off | shut the (?:fuck|hell) up | stfu | gtfo | go to hell | what the (?:fuck|hell) | wtf |
  (?:you are|you're|youre|u r) (?:such )?an? $insult
unfinished: >-
  \b(?:is|are|was|were|am|be|been|\w+'(?:s|re|m)|looks?|seems?|tastes?|sounds?|said|says?|shouted|yelled|wrote|called \w+|word|words|like), |
  ^(?:if|when|unless|as for|anyone who|whoever)\b[^,]*,$ |
  ^(?:(?:oh|wow|yeah|what an?|very|real|really),? )*(?:nice|great|good (?:job|work|one|idea|luck|for)|well done|brilliant|genius|smart|clever|bravo |
  thanks|thank you|congrat\w+|way to go|sure|right|of course)\b
continued: who | which | all | both | or | and | is | are | that is | that's | (?:he|she|they|i) (?:said|shouted|yelled|wrote|replied)
edits:
  (?<!$gives )a(?:[ ](?:$swear|$damn))+(?= $vowel): an
  (?<!\ban? (?:(?:$swear|$damn) )*)(?<!$acting (?=$swear (?:\p{Lu}|\w+[^su\W]s\b|people|children)))$swear(?=$content): ""
  (?<=\ba (?:(?:$swear|$damn) )*)(?<!$gives a )(?:$swear|$damn)(?= (?:(?:$swear|$damn) )*+[b-df-gj-np-tv-z])(?=$content): ""
  (?<=(?:^|\b(?:$definite|that|her|so|too|pretty|no|every|some|any|whole|own|is|was|are|were|it's|\d+) )(?:$swear )*)$damn(?=$content)(?! (?:right|straight|skippy|sight)\b): ""
  (?<=(?<!\b(?:$copula|only|just|even) )\b$definite (?:$swear )*|^that |^her )$stupid(?=$content)(?! (?:$swear )?$choice\b)(?!(?<=\bthe \w+) \w+[^su\W]s\b): ""
  (?<=\b(?:what|why|how|who|where|when|get|calm|slow|hurry|stay|wake|grow|sit) )(?:in )?the (?:fuck|hell)(?= $asked\b): ""
  ^wtf(?= (?:is|are|was|were|do|does|did|happened)\b(?! (?:you|u|he|she|they) (?:so|not)\b)): what
  (?<=\w )(?<!such |known )as fuck(?=$| (?:and|but|today|now)\b): ""
  (?<=\b(?:don'?t|doesn'?t|didn'?t|not) )give a $jot(?=$| (?:about|if|what|how|whether|who|anymore)\b): care
  (?<=\b(?:nobody|no one|who) )gives a $jot(?=$| (?:about|if|what|how|whether|who|anymore)\b): cares
  (?<=\b(?:$copula|such|total|complete|utter|pure|this) )(?:bullshit|horseshit|bollocks)(?=$| (?:and|but)\b): nonsense
  (?<=\b(?:$copula|looks?|tastes?|sounds?) (?:so |really |pretty )?)(?:shit|crap|shitty|crappy)(?=$| (?:and|but)\b): bad
  (?<=\ba (?:really |pretty )?)(?:shitty|crappy)(?=$content): bad
  (?<=\b(?:feel|feels|felt|look|looks|looked|taste|tastes|tasted) )like (?:shit|crap)(?=$| (?:and|but|today|after)\b): awful
  (?<=\b(?:$copula|am|i'm) (?:so |really |pretty )?)pissed off(?=$| (?:that|about|because|at|with|and|but)\b): annoyed
  fucked(?= up(?:$| (?:the|my|your|our|his|their|again)\b)): messed
  (?<=\w )sucks ass(?=$| (?:and|but)\b): is bad
terms:
  intent: >-
    (?:(?:i|we|someone|somebody)(?:'ll|'d|'m|'re| will| would| shall| should| am| are| want to| wanna)|ill|im|imma|i'ma)(?: $soon){0,3}
  soon: really | just | personally | literally | fucking | fuckin | going to | gonna | about to | coming to | come and | find you and
  victim: (?:you|u|ya|him)(?! an? ) | her(?! \w) | (?:your|ur|his|her) (?:\w+ )?(?:family|kids?|children|wife|husband|mother|daughter|son|dog|cat)
  swear: fucking | fuckin | motherfucking | fcking | effing | frigging
  damn: damn | damned | goddamn | goddamned | goddam
  stupid: stupid | dumb | idiotic | moronic | brainless | shitty | crappy | dumbass
  asked: >-
    is | are | was | were | am | do | does | did | have | has | can | could | would | should | will | \w+n'?t | \w+ed |
    you | u | i | he | she | they | we | it | this | that | out | up | down | off | away | back
  jot: (?:flying )?fuck | shit | damn | crap
  gives: \b(?:gives?|gave|given|giving|worth)
  definite: the | this | these | those | my | your | his | our | their | its
  copula: is | are | was | were | isn't | wasn't | it's | that's
  acting: \b(?:is|are|was|were|been|be|\w+'(?:s|re|m)|stop|stopped|keeps?|kept|busy|caught|by|for|of|from)
  choice: option | way | choice | kind | type | part | people | version | answer | questions? | side | half | things | stuff | guy | person | kid | luck | terminals? | phones? | waiter | \w+ly
  vowel: (?!eu|on[ec]|$small\b)[aeio] | hour | honest
  content: (?:[ ](?!$small\b)\S)
  small: >-
    an? | the | this | that | these | those | my | your | his | her | our | their | its | me | you | u | him | it | us | them | \w+sel(?:f|ves) |
    each | every(?:one|body) | some(?:one|body) | any(?:one|body|more) | all | ones? | other | another | with | wit | wid | w | ur | ya | round | bout | up | off | over | around | about | out | near |
    and | or | but | if | as | than | when | because | to | for | in | on | at | of | by | from | like | enough | is | are | was | were | can | will |
    who | which | hell | again | too | here | there | i | we | he | she | they
