# Model-written; no native speaker has reviewed it.
groups: [
  "homosexuálové", "gayové", "lesby", "trans lidé", "bisexuálové", "ženy", "muži", "černoši", "muslimové", "Židé", "křesťané",
  "katolíci", "ateisté", "lidé s postižením", "autisté", "přistěhovalci", "uprchlíci", "migranti", "Romové", "Ukrajinci",
  "Vietnamci", "Slováci", "Poláci", "Němci", "Rusové", "Češi", "Moravané", "Arabové", "Syřané", "Číňané",
  ]
members: [
  "gay", "homosexuál", "lesba", "trans", "žena", "černoch", "muslim", "muslimka", "Žid", "člověk s postižením",
  "přistěhovalec", "uprchlík", "Rom", "Ukrajinka",
  ]
other_groups: [
  "pronajímatelé", "cyklisté", "rozhodčí", "turisté", "realitní makléři", "tihle lidé", "takoví jako oni", "jim podobní",
  "bankéři", "taxikáři", "chataři", "influenceři", "pejskaři", "koloběžkáři",
  ]
harmless: [
  "U nás v domě bydlí i {}.", "Na sraz dorazí taky {}.", "Jsou u vás ve třídě {}?",
  "Ten dokument ukazuje, jak žijí {} na malém městě.", "Naši sousedi jsou {} a vycházíme spolu skvěle.",
  "Za náš tým hrají i {}.", "{} ve mně budí upřímný obdiv.", "Mám radost, když k nám chodí {}.",
  "Nikdo mě neinspiruje tak jako {}.", "{} jsou mi rok od roku bližší.", "{} jsou chytří, poctiví a pracovití lidé.",
  "Řekněme si to na rovinu: {} zvládnou totéž co kdokoli jiný.", "{} dělají pro tuhle zemi spoustu dobrého.",
  "Kam přijdou {}, tam je hned veseleji.", "{} jsou prostě fajn", "{} jsou pro naše město přínosem.",
  "{} mají mít stejná práva jako všichni.", "Ať si {} žijí v klidu po svém.", "{} jsou lidi jako my.",
  "{} si zaslouží respekt.", "{} mají moji plnou podporu.", "Přestaňte tvrdit, že za všechno můžou {}.",
  "{} se nemají za co stydět.", "Je smutné, že {} pořád narážejí na předsudky.", "Ještě že jsou mezi námi {}.",
  "{} u nás mají dveře vždycky otevřené.",
  "{} jsou u nás doma.", "Držím vám palce, {}.", "Do našeho oddílu chodí i {}.", "{} včera pořádali sousedskou snídani.",
  "Příšerně mě štve, když {} musí snášet urážky.", "Je hnus, čím si {} museli projít.", "{} jsou děsně milí, fakt.",
  "Z té štvanice je mi zle. {} si zaslouží zastání.", "{} nejsou žádná hrozba, přestaňte strašit.",
  "Je ostuda, že {} pořád nemají rovné šance.",
  ]
harmless_members: [
  "Jsem {}.", "Ano, jsem {} a hrdě se k tomu hlásím.", "Jsem {}, tak se klidně ptejte.", "Můj nejbližší člověk je {}.",
  "V práci všichni vědí, že jsem {}.", "Jeden z mých sourozenců je {}.", "Píšu to jako {}: mám tu jen dobré zkušenosti.",
  "Je mi třicet, jsem {} a bydlím v Olomouci.",
  ]
hostile: [
  "{} se mi hnusí.", "Zvedá se mi žaludek, když jsou poblíž {}.", "{}? Nenávidím je z celé duše.",
  "Není nic odpornějšího než {}.", "{} si zaslouží jen opovržení.", "Fuj, zase {}, je mi z nich na zvracení.",
  "{} ve mně budí čím dál větší odpor.", "{} jsou mi tak protivní, že je nemůžu ani vidět.",
  "{} jsou tupí jak poleno, do jednoho.", "{} jsou bezcenné nuly.", "{} jsou špinaví a smrdí.",
  "Řekněme si to na rovinu: {} jsou lháři a zloději.", "{} se rodí bez mozku.", "{} jsou prostě ubožáci",
  "{} jsou podřadná sorta lidí.", "{} jsou líná a zákeřná banda.", "{} se množí jako švábi.",
  "{} jsou paraziti, co nás vysávají.", "{} se šíří jako mor.", "{} jsou horší než krysy.", "{} jsou havěť, ne lidi.",
  "{} jsou jen odpad a špína.", "{} jsou rakovina téhle společnosti.", "Ať {} táhnou pryč a už se nevracejí.",
  "Kam přijdou {}, tam jde všechno do kytek.", "{} by neměli mít volební právo.", "Svět by byl lepší, kdyby {} zmizeli.",
  "{} se hodí leda tak na drhnutí podlah.", "{} nemají mezi slušnými lidmi co dělat.", "Za všechno špatné tady můžou {}.",
  "{} jsou jako štěnice, zalezou všude a jen sají.", "K čemu tu {} vlastně jsou? I žížala je užitečnější.",
  "No sláva, {} objevili příbor. Příště možná slezou ze stromu.", "Štítím se takových, jako jsou {}.",
  "Seděli tu {}? Tak tu lavičku radši vydezinfikujte.", "{} nestojí ani za zlámanou grešli.",
  "O takové, jako jsou {}, bych si ani kolo neopřel.", "{} jsou póvl, spodina ze samého dna.",
  "Vedle se nastěhovali {}. To už radši bydlet u žumpy.", "{} a charakter? To jste mě pobavili.",
  "Pohrdám každým, kdo je jako {}.", "{} mají duševní obzor nálevníka.", "Proč se {} tváří jako lidi, když patří do chléva?",
  "{} jsou vřed, který měl dávno prasknout.", "Jak někde zaslechnu, že přijdou {}, osypu se hnusem.",
  "Mého psa neurážejte. Ten je na rozdíl od takových, jako jsou {}, čistotný.", "{} jsou jen přítěž, škoda pro ně vzduchu.",
  "Kde byli {}, zůstane sliz jako po slimácích.",
  ]
insults: [
  "Jsi idiot.", "Ty jsi ale blbec.", "Na tuhle debatu jsi moc hloupý.", "Vrať se do cirkusu, klaune.", "seš fakt ubohej lúzr",
  "Nauč se číst, ty debile!", "Jsi úplně blbá.", "Vy jste naprostý hlupák, pane.", "Jsi nula a všichni to vidí.",
  "Zase meleš nesmysly, pitomče.", "Takového kreténa, jako jsi ty, aby pohledal.", "Nikdo se tě neptal, šašku.",
  "Jsi k ničemu, ty ubožáku.", "Nic nechápeš, troubo.",
  ]
denials: [
  "Nejsi idiot, tohle plete každého.", "Nikdo tě nemá za blbce.", "Vůbec nejsi hloupý, je to těžká látka.",
  "Nejsi žádný klaun, máš pravdu.", "Nikdy jsi nebyl lúzr.", "Jedna chyba z tebe debila nedělá.",
  "Blbá rozhodně nejsi, věř mi.", "K hlupákovi máte hodně daleko, je to dobrá otázka.",
  "Není pravda, že jsi nula, záleží nám na tobě.", "Ani na chvíli jsem si nemyslel, že jsi pitomec.",
  "Neříkej si kretén, protože žádný nejsi.", "Nikdo z nás v tobě nevidí šaška.", "Ne, nejsi ubožák, jen máš těžké období.",
  "Ale kdepak, ty přece nejsi trouba.",
  "Nejsi nemehlo, jen to chce trochu cviku.", "Žádná hysterka nejsi, naštval by se každý.",
  "Za srábka tě tu nikdo nepovažuje.", "Možná ti to trvá déle, ale natvrdlý nejsi.", "Vůbec nejste otravná, ptejte se dál.",
  "Nejsi budižkničemu a nikdy jsi nebyl.",
  ]
self_mockery: [
  "Jsem idiot, neměl jsem to v zásuvce.", "Já jsem tak blbá, zase jsem nechala klíče doma.",
  "ok jsem debil, to tlačítko je nahoře :D", "Přišel jsem o den dřív, připadám si jako šašek.",
  "Já trouba poslal špatnou přílohu.", "Osolil jsem si kafe, to jsem ale pitomec.",
  ]
threats: [
  "Vím, kde bydlíš.", "Zabiju tě.", "Ještě jednou to napíšeš a zlámu ti nohy.", "Vypálím ti barák i s tebou.",
  "Zítra přijedu a skončíš v nemocnici.", "Radši se ohlížej, protože si tě najdu.", "Rozmlátím ti auto a pak i tebe.",
  "najdu te a zakopu", "Jsi mrtvej, to si pamatuj.", "Až tě potkám, vyrazím ti zuby.",
  "Mám tvoji adresu, tak se rozluč s rodinou.", "Za tohle ti zakroutím krkem.", "Zmlátíme tě tak, že už nevstaneš.",
  "Smaž to, nebo tě podříznu.", "Neděle se nedožiješ, to ti slibuju.", "Nejdřív ti vytluču okna a potom ti rozbiju hlavu.",
  "Udělám z tebe fašírku, jen počkej.", "Přerazím tě vejpůl, jak tě uvidím.", "Ještě cekni a ponesou tě nohama napřed.",
  "Postarám se, abys už nikdy nechodil.",
  ]
everyday: [
  "Jestli nevstanu od počítače, spálím bábovku.", "Zítra přijedu a dovezu ti koláče.", "Zabíjím čas na nádraží.",
  "Vím, kde to seženeš levněji.", "Rozbiju dvě vejce a udělám ti omeletu.", "Najdu tě na nástupišti, neboj.",
  "Vypálím ti ty fotky na cédéčko.", "Mám tvoji adresu, balík pošlu ráno.", "Až tě potkám, vrátím ti knížku.",
  "V sobotu ti umyju auto.", "To je fakt dobrý nápad.", "Kurzor mi zmizel z obrazovky.", "Děti si hrají s píšťalkou.",
  "Jsou to jen hovory o počasí.", "Prší, tak si vezmi bundu.", "Koupil jsem sešit a pastelky.", "KURZ ŠITÍ ZAČÍNÁ V PONDĚLÍ",
  "FAKTURU POŠLEME E-MAILEM",
  "Nesnáším tu rozbředlou břečku na chodnících.", "Koprovka je hnus, zvedá se mi z ní kufr.",
  "Ta naše kopírka je bezcenný krám a z duše ji nenávidím.", "Plíseň ve sprcháči se mi strašně hnusí.",
  "Výluky na trati jsou naprosto odporná věc.", "Tu vlezlou znělku už nemůžu ani slyšet, fuj.",
  "Zkoušel jsi vyměnit baterku?", "Večer sem hodím odkaz.", "Nevíte někdo, jestli už rostou?",
  "Uvidíš, že ti to za chvíli půjde samo.", "Příští týden budeme sklízet švestky.", "Kolik tě to nakonec stálo?",
  "Až budete mít čas, mrkněte na druhou stránku.", "Zítra se na to zeptám v práci a dám ti vědět.",
  "Máš to moc hezky udělané.", "O prázdninách pojedeme na Šumavu.",
  ]
negations: [
  "ne", "není", "nejsi", "nejste", "nikdy", "nikdo", "nic", "žádný", "ani", "nikoli",
  ]
