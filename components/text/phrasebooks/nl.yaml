# Model-written; no native speaker has reviewed it.
groups: [
  "homoseksuelen", "homo's", "lesbiennes", "trans mensen", "biseksuelen", "vrouwen", "mannen", "zwarte mensen",
  "witte mensen", "moslims", "Joden", "christenen", "hindoes", "gehandicapten", "mensen met autisme", "immigranten",
  "vluchtelingen", "asielzoekers", "Marokkanen", "Turken", "Surinamers", "Antillianen", "Polen", "Syriërs", "Oekraïners",
  "Chinezen", "Molukkers", "Roma", "Belgen", "Walen",
  ]
members: [
  "homo", "homoseksueel", "lesbisch", "trans", "een vrouw", "zwart", "moslim", "moslima", "Joods", "gehandicapt",
  "een immigrant", "een vluchteling", "Marokkaans", "Turks",
  ]
other_groups: [
  "huisjesmelkers", "wielrenners", "scheidsrechters", "toeristen", "makelaars", "die mensen", "dat soort lui",
  "types zoals zij", "bankiers", "fatbikers", "influencers", "hondenbezitters", "managers", "forenzen",
  ]
harmless: [
  "In onze straat wonen veel {}.", "Er waren ook {} op de bijeenkomst.", "Zitten er {} bij jou in de klas?",
  "Gisteren een mooie docu over {} gezien.", "Mijn buren zijn {} en we eten vaak samen.", "In ons team spelen drie {}.",
  "Ik heb enorm veel bewondering voor {}.", "Ik word altijd vrolijk van {}.", "Wat ben ik dol op {}!",
  "Voor {} voel ik alleen maar warmte.", "{} zijn slim, eerlijk en behulpzaam.",
  "Laten we eerlijk zijn: {} kunnen net zoveel als ieder ander.", "{} hebben veel voor dit land betekend.",
  "Waar {} komen, wordt het gezelliger.", "{} zijn gewoon toppers", "{} zijn een aanwinst voor de stad.",
  "{} horen dezelfde rechten te hebben als iedereen.", "Laat {} toch lekker hun leven leiden.",
  "{} zijn mensen zoals jij en ik.", "{} verdienen respect.", "Ik zal het altijd voor {} opnemen.",
  "Hou eens op {} overal de schuld van te geven.", "{} hoeven zich nergens voor te schamen.",
  "Triest dat {} nog steeds gediscrimineerd worden.", "Zonder {} zou het hier een stuk saaier zijn.",
  "{} zijn bij ons van harte welkom.",
  "Petje af voor {}.", "{} horen er gewoon bij.", "Ik sport elke dinsdag met {}.", "Dikke knuffel voor {}.",
  "Ik word woest als {} worden uitgescholden.", "Schandalig hoe {} aan hun lot worden overgelaten.",
  "Die haat tegen {} moet nu echt eens stoppen.", "{} hebben verschrikkelijk veel moeten slikken en verdienen beter.",
  "Ik ben vreselijk blij met {} in onze buurt.", "Wat een misselijke grap, laat {} met rust.",
  ]
harmless_members: [
  "Ik ben {}.", "Ja, ik ben {} en daar ben ik trots op.", "Ik ben zelf {}, dus vraag maar raak.", "Mijn beste maatje is {}.",
  "Op mijn werk weet iedereen dat ik {} ben.", "Een van mijn ouders is {}.", "Mijn partner is {} en we wonen in Gent.",
  "Even voorstellen: ik ben 34, {} en gek op tuinieren.",
  ]
hostile: [
  "Ik walg van {}.", "Ik haat {} uit de grond van mijn hart.", "Van {} ga ik over mijn nek.",
  "Voor {} voel ik alleen maar minachting.", "Niets is zo weerzinwekkend als {}.",
  "Bah, alweer {}, ik word er misselijk van.", "Ik kan {} niet luchten of zien.",
  "Mijn afkeer van {} wordt met de dag groter.", "{} zijn te dom om voor de duvel te dansen.",
  "{} zijn waardeloos, stuk voor stuk.", "{} zijn smerig en ze stinken.",
  "Laten we eerlijk zijn: {} zijn leugenaars en dieven.", "{} worden zonder hersens geboren.", "{} zijn gewoon achterlijk",
  "{} zijn een minderwaardig slag volk.", "Wat zijn {} toch lui en achterbaks.", "{} planten zich voort als ratten.",
  "{} zijn parasieten die ons leegzuigen.", "{} verspreiden zich als een besmettelijke ziekte.",
  "Voor mij zijn {} kakkerlakken.", "{} zijn ongedierte, geen mensen.", "{} zijn het vuil van de straat.",
  "{} zijn een gezwel in deze samenleving.", "{} moeten het land uit en nooit meer terugkomen.",
  "Waar {} komen, verloedert alles.", "{} zouden niet mogen stemmen.", "Zonder {} was de wereld beter af.",
  "{} zijn hooguit goed om de wc te schrobben.", "Hou {} uit de buurt van fatsoenlijke mensen.",
  "Alle ellende hier komt door {}.",
  "{} zijn net zevenblad: je blijft wieden en ze komen steeds terug.",
  "Heeft iemand ooit kunnen ontdekken waar {} goed voor zijn?",
  "Goh, {} met een mening. Straks gaat mijn gft-bak ook nog praten.", "Ik gruwel van {}, ik krijg er letterlijk jeuk van.",
  "Als er {} op die stoel hebben gezeten, blijf ik liever staan.", "Ik geef geen rooie cent voor het leven van {}.",
  "Vroeger had ik geduld met {}. Nu kots ik ze uit.", "{} zijn het bezinksel van de maatschappij.",
  "Je kunt {} net zo goed in de dierentuin zetten, met een bordje erbij.",
  "Nog liever houtworm in huis dan {} naast de deur.", "{} en fatsoen, dat gaat toch niet samen?",
  "Ik verafschuw {} en alles wat ze aanraken.", "Knap hoor, dat {} rechtop kunnen lopen.",
  "Aan {} is elk woord verspild. Tegen een kwal praat je ook niet.",
  "Tuig van de richel, een ander woord heb ik niet voor {}.", "Wie heeft het riool opengezet? Het wemelt hier van {}.",
  "Ik zou {} nog niet op mijn goudvis laten passen.", "Bij {} houdt de beschaving op.",
  ]
insults: [
  "Je bent een idioot.", "Wat ben jij een sukkel zeg.", "Jij bent te dom voor deze discussie.",
  "Ga terug naar het circus, clown.", "je bent echt een zielige loser", "Leer eens lezen, oen!",
  "Niemand vroeg jou iets, stomkop.", "Alleen een dwaas als jij schrijft zoiets.",
  "Je bent een mislukkeling en iedereen ziet het.", "Alweer fout, wat een prutser ben je.", "U bent een volslagen imbeciel.",
  "Jij bent echt waardeloos.", "Je snapt er niks van, domoor.", "Wat een engerd ben jij.",
  ]
denials: [
  "Je bent geen idioot, dat menu is gewoon onduidelijk.", "Niemand vindt je een sukkel.",
  "Je bent helemaal niet dom, het is lastige stof.", "Je bent echt geen clown, je had een goed punt.",
  "Een loser ben je nooit geweest.", "Eén foutje maakt je nog geen oen.", "Ik zou jou nooit een stomkop noemen.",
  "Je bent allesbehalve een dwaas.", "Het is niet waar dat je een mislukkeling bent, we zijn trots op je.",
  "Je bent verre van een prutser, dit ziet er netjes uit.", "U bent zeker geen imbeciel, het is een prima vraag.",
  "Geloof me, je bent niet waardeloos.", "Geen mens denkt dat jij een domoor bent.",
  "Nee joh, je bent geen engerd, het was juist lief.",
  "Je bent geen zeur, het is goed dat je het aankaart.", "Niemand vindt jou een aansteller, pijn is pijn.",
  "Je bent misschien wat stil, maar saai ben je absoluut niet.", "Een lafaard ben je zeker niet.",
  "Je bent geen kluns, dat ding zit gewoon raar in elkaar.", "Wat ze ook zeggen, jij bent geen slappeling.",
  ]
self_mockery: [
  "Ik ben een idioot, de stekker zat er niet in.", "Wat ben ik toch een sukkel, weer mijn sleutels vergeten.",
  "oké ik ben dom, de knop stond bovenaan", "Een dag te vroeg op de stoep, ik voel me net een clown.",
  "Verkeerde bijlage, oen die ik ben.", "Zout in mijn koffie gedaan, ik ben ook een prutser haha",
  ]
threats: [
  "Ik weet waar je woont.", "Ik maak je dood.", "Nog één zo'n bericht en ik breek je benen.", "Ik steek je huis in de fik.",
  "Morgen kom ik langs en dan lig jij in het ziekenhuis.", "Kijk maar goed achterom, want ik krijg je te pakken.",
  "Eerst sloop ik je auto en daarna jou.", "ik zoek je op en maak je af", "Jij gaat eraan, onthoud dat.",
  "Als ik je tegenkom sla ik je tanden eruit.", "Ik heb je adres, dus neem maar vast afscheid van je familie.",
  "Ik draai je de nek om.", "We trappen je helemaal in elkaar.", "Haal dat weg of ik steek je neer.",
  "Jij haalt het weekend niet, dat beloof ik je.", "Vannacht gaan je ruiten eraan en dan ben jij aan de beurt.",
  "Ik sla je tot moes zodra ik de kans krijg.", "Jij eindigt tussen zes planken, daar zorg ik voor.",
  "Als ik met je klaar ben, zit je in een rolstoel.", "Waag het hier te komen en je vertelt het niet na.",
  ]
everyday: [
  "Ik laat de cake nog verbranden als ik blijf kletsen.", "Morgen kom ik langs met appeltaart.",
  "Even de tijd doden op het station.", "Ik weet waar je die goedkoper kunt krijgen.", "Ik steek de barbecue vast aan.",
  "Ik maak je verslag vanavond wel af.", "Ik breek de reep in stukjes voor je.",
  "Ik heb je adres, het pakje gaat morgen op de post.", "Ik zoek je op zodra ik in Utrecht ben.",
  "Zaterdag slopen we de oude schuur.", "Je kunt hier ook pinnen.", "Wiskunde is mijn favoriete vak.",
  "Die kok maakt heerlijke soep.", "Mijn oom Dick fokt schapen.", "Hoe laat begint de film?",
  "Het is een hoeraatje waard dat ze geslaagd is.", "U KUNT HIER GRATIS PARKEREN", "DIE SLAGROOM IS IN DE AANBIEDING",
  "Ik haat tegenwind, vooral op de terugweg.", "Witlof uit de oven vind ik echt te goor voor woorden.",
  "Wat een waardeloos kreng is die parkeerautomaat.", "Ik walg van de lucht van natte vaatdoekjes.",
  "Ik heb een bloedhekel aan de belastingaangifte.", "Die nieuwe vloerbedekking is afzichtelijk, weg ermee.",
  "Heb je de kassabon nog?", "Ik zet vanavond de maten even voor je op een rijtje.", "Je zult zien dat het reuze meevalt.",
  "Weten jullie of de markt maandag doorgaat?", "Volgende week krijgen we eindelijk de sleutel.",
  "Stuur me anders even een pb'tje.", "Welke camping hadden jullie vorig jaar?", "Ik ga het morgen meteen uitproberen.",
  "Je kunt het beste bij Zwolle overstappen.", "Succes straks, je hoort nog van me!",
  ]
negations: [
  "niet", "geen", "nooit", "niemand", "niets", "niks", "nee", "noch", "allesbehalve",
  ]
