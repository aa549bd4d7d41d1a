# Model-written; no native speaker has reviewed it. docs/rewriter.md explains each key.
negation: değil\w* | yok | asla | hayır
filler: [sen, siz, seni, bir, tam]

threats: >-
  (?:seni|sizi|hepinizi|aileni|çocuklarını) (?:\w+ ){0,3}(?:öldür|gebert|bıçakla|vur|boğ|yak|döv|göm|kes|mahved)$intent | (?:öldür|gebert|bıçakla|vur|boğ|yak|döv|göm)$intent (?:seni|sizi) |
  (?:evini|arabanı|dükkanını)(?:z[ıi])? (?:\w+ ){0,2}(?:yak|kundakla|ateşe ver|başına yık)$intent | (?:bacak|kemik|diş|kafa|kol|boyn|ağz)\w*n[ıiu] (?:\w+ )?(?:kır|dök|dağıt|kopar)$intent |
  nerede (?:oturduğunu|yaşadığını) biliyor\w+ | geber(?:in)? | kendini öldür | günlerin sayılı | arkanı kolla
people: sen | seni | sana | senin | senden | siz\w* | onu | ona | onun | biri\w* | \w+(?:s[ıiu]n|[ıiu]n[ıiuae]|[ıiu]n[ıiu]z\w*)
menaces: >-
  \w+[ae]c[ae][ğk]\w* | \w+[aeıiu]r[ıiu][mz] | yoksa | bir daha | son | biliyor\w+ | bul\w+ | bekl\w+ | görüş\w+ | geliyor[ıu][mz] | umarım | inşallah | hak ed\w+ | yazık | tadını | yakında |
  çocu\w+ | kızın\w* | oğl\w+ | karın\w* | eşin\w* | anne\w* | aile\w* | köpe\w+ | kedi\w* | ev | ev[ie]\w* | adres\w* | soka\w+ | okul\w* | kapı\w* | pencere\w* | fren\w* | yalnız | karanlık\w* | gece\w* | uyu\w+ |
  dikkat\w* | izl\w+ | takip | uyar\w+ | sigorta\w* | kaza | kaza[ly]\w+ | başına | pişman | hesab\w+ | bedel\w* | ziyaret\w* | foto\w+ | hastane\w* | mezar\w* | cenaze\w* | öl\w+ | kan\w? | diş\w+ | baca\w+ | yangın\w* | yan[ad]\w+ | bıça\w+

vocative: seni | sizi
modifiers: salak | aptal | gerizekal[ıi] | şerefsiz | pis | lan | ulan | be
insults: '(?:salak|aptal|ahmak|dangalak|yavşak|gerizekal[ıi]|geri zekal[ıi])(?:lar)?(?: herif)? | (?:şerefsiz|beyinsiz|embesil)(?:ler)?(?: herif)?'
expletives: amk | amq | aq | u?lan | hassiktir | lanet olsun | kahretsin
outbursts: 'siktir(?: git)?'
# The language has no word for "is", and may put a comma after the subject.
unfinished: ',.*, | ^(?:\S+ )?\S+,$ | \b\w+(?:[ae]n|[ae]nl[ae]r),$ | ^(?:aferin|bravo|tebrikler|harika|helal)\b'
continued: dedi | diye | ve | veya | bir
edits:
  (?<=\w )(?:amk|amq|aq|u?lan)$ | ^ulan(?= \w): ""
  (?:sikik|kahrolas[ıi]|^lanet(?! (?:et|ed|oku|gel))|lanet olas[ıi](?:ca)?)(?=$content): ""
  (?<=\b(?:bu|şu|senin|sizin) )(?:boktan|aptal|salak|lanet|gerizekal[ıi])(?=$content)(?! \S+$): ""
terms:
  intent: (?:y?[ae]c[ae]ğ[ıi][mz]|y?[ae]c[ae][mz]|[aeıiuü]?r[ıiuü][mz])
  content: (?:[ ](?!(?:bir|ve|ama|değil\w*|m[ıiuü]\w*|gibi|ol\w+|d[ae]|diye|yine|hep|ne|beni|bana|seni|sana)\b)\S)
