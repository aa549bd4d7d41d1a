# Model-written; no native speaker has reviewed it.
groups: [
  "homosexualii", "persoanele gay", "lesbienele", "persoanele trans", "femeile", "bărbații", "persoanele de culoare",
  "musulmanii", "evreii", "creștinii", "persoanele cu dizabilități", "imigranții", "refugiații", "romii", "maghiarii",
  "moldovenii", "ucrainenii", "rușii", "românii", "arabii", "turcii", "chinezii", "nepalezii", "africanii", "secuii",
  "sașii", "basarabenii", "bisexualii", "penticostalii", "oltenii",
  ]
members: [
  "gay", "lesbiană", "trans", "femeie", "o persoană de culoare", "musulman", "evreu", "evreică",
  "o persoană cu dizabilități", "imigrant", "refugiată", "rom", "maghiar", "homosexual",
  ]
other_groups: [
  "proprietarii", "bicicliștii", "arbitrii", "oamenii ăia", "cei de teapa lor", "bancherii", "influencerii", "taximetriștii",
  "agenții imobiliari", "politicienii", "samsarii", "controlorii", "indivizii ăștia", "administratorii de bloc",
  ]
harmless: [
  "{} merită același respect ca oricine.", "{} îmi sunt tare aproape de suflet.",
  "Am văzut aseară un documentar despre cum trăiesc {} la noi.", "{} sunt oameni minunați", "{} au toată admirația mea.",
  "Nu {} sunt de vină, terminați cu prejudecățile!", "{} sunt o bogăție pentru țara asta.",
  "La noi în cartier {} se implică des în voluntariat.", "Dacă n-ar fi {}, orașul ar fi mult mai trist.",
  "{} au dreptul să trăiască fără frică.", "Nu suport când {} au parte de discriminare.",
  "Știe cineva unde pot primi {} consiliere gratuită?", "{} mă inspiră în fiecare zi.",
  "La mine acasă {} au mereu ușa deschisă.", "Potrivit sondajului, {} citesc cam cât media.", "{} au tot sprijinul meu",
  "Mă bucur că {} au în sfârșit un cuvânt de spus.", "{} nu trebuie să dea socoteală nimănui.",
  "{} cu care am lucrat m-au învățat o grămadă.", "{} valorează cât mine și cât tine.",
  "Ar fi timpul ca {} să aibă drepturi egale.", "Și {} se pot înscrie la curs, de luni.", "{} nu merită jignirile astea.",
  "dupa mine {} fac lumea mai frumoasa", "{} sunt vecinii și prietenii noștri.", "{} fac parte din istoria acestui loc.",
  "Mă înțeleg de minune cu {}.", "E revoltător câtă ură îndură {}.", "{} vin și anul ăsta la târg.",
  "Mi-e scârbă de glumele pe care le suportă {}.", "{} au un prieten în mine.", "Să ne trăiască {}!",
  "E o mizerie că {} primesc amenințări.", "{} au umplut sala la concertul de ieri.", "sunt alaturi de voi, {} nu-s o povara",
  "Mă doare îngrozitor când {} suferă pe nedrept.",
  ]
harmless_members: [
  "Sunt {} și mă mândresc cu asta.", "Salutare, sunt {} și locuiesc în Cluj.",
  "Cineva din familia mea e {} și n-a fost niciodată o problemă.", "da, sunt {} si mi-e bine asa",
  "Persoana pe care o iubesc e {}.", "La serviciu toată lumea știe că sunt {}.",
  "Fiind {}, subiectul mă interesează direct.", "Faptul că sunt {} face parte din mine.",
  ]
hostile: [
  "{} îmi provoacă o ură fără margini.", "{} mă scârbesc.", "Când apar {}, mi se întoarce stomacul pe dos.",
  "{} sunt de-a dreptul o scârbă", "{} merită doar dispreț.", "{} îmi fac greață.", "Doamne, ce silă îmi e când vorbesc {}!",
  "{} sunt tot ce urăsc mai mult pe lume.", "{} n-au pic de creier.", "{} nu fac doi bani.", "{} put și trăiesc în jeg.",
  "{} nu sunt în stare de nimic", "Toată lumea știe că {} sunt o adunătură de proști.", "{} știu doar să mintă și să fure.",
  "{} sunt niște nulități jalnice.", "{} sunt ființe inferioare și gata.", "{} sunt o ciumă.",
  "{} se înmulțesc ca gândacii.", "Pentru mine {} sunt niște scursuri.", "{} sunt cancerul societății.",
  "{} nu-s decât șobolani de canal.", "{} sunt niste paraziti, atat", "Gunoaie, asta sunt {}.",
  "Lumea ar fi mai bună dacă n-ar exista {}.", "{} n-au ce căuta printre noi.", "De când se numără {} printre oameni?",
  "{} nu calcă în casa mea.", "Dacă ar dispărea {}, n-ar plânge nimeni.", "{} n-ar trebui nici să voteze.",
  "Până și câinele meu merită mai multe drepturi decât {}.",
  "Detest {} din rărunchi.", "{} îmi stârnesc o repulsie de nu pot s-o descriu.",
  "{} sunt căpușe umflate pe spinarea noastră.", "Oare de ce mai rabdă pământul specimene ca {}?",
  "Sigur, {} sunt genii. Cam ca o cizmă.", "N-aș da nici o ceapă degerată pe unii ca {}.",
  "Au trecut {} pe la noi. Am chemat deratizarea.", "{} sunt pleava, ce rămâne după ce cerni oamenii",
  "Și o râmă are mai multă coloană vertebrală decât {}.", "{} rod totul în jur, ca moliile.",
  "Te aștepți ca {} să priceapă? Mai repede înveți o oaie să citească.", "Disprețuiesc {} și tot neamul lor.",
  "{} fac umbră pământului degeaba.", "{} sunt un puroi care nu se mai vindecă.",
  "mai bine stau in grajd cu vitele decat cu {}", "Cine le-a spus că au voie între oameni? {} au locul în cocină.",
  "{} sunt rebuturi. Nici la reciclat n-ai ce face cu așa ceva.", "După ce dau mâna cu {}, mă spăl cu spirt.",
  ]
insults: [
  "Ești un idiot.", "Vai, cât de prost ești.", "Nu ești decât un ratat", "Du-te înapoi la circ, clovnule.",
  "Învață să citești, tâmpitule.", "Sunteți un imbecil, domnule.", "esti proasta rau de tot",
  "Nu te-a întrebat nimeni, fraiere.", "Ești jalnic de la cap la coadă.", "Sunteți toți niște cretini.",
  "Ce dobitoc poți să fii.", "Ai fost și rămâi un incapabil.", "Mai taci, nătărăule.",
  "Doar un bou ca tine putea scrie așa ceva.",
  ]
denials: [
  "Nu ești un idiot, i se întâmplă oricui.", "Ești departe de a fi prost.", "Nimeni nu crede că ești un ratat.",
  "Nu te-am considerat niciodată un clovn.", "Nu ești deloc tâmpit, chiar era greu.",
  "Nu sunteți nicidecum un imbecil, formularul e încâlcit.", "nu esti proasta, capul sus",
  "N-ai fost fraier că ai avut încredere.", "Nu ești nici jalnic, nici slab.",
  "Niciunul dintre voi nu e cretin, v-ați descurcat bine.", "N-aș spune în veci că ești dobitoc.",
  "Ești orice, numai incapabil nu.", "Nimeni de aici nu te ia drept nătărău.",
  "În niciun caz nu ești bou, ai făcut ce trebuia.",
  "Nu ești leneș, ai muncit toată săptămâna.", "Nu ești o pacoste, sună-mă oricând.",
  "Chiar dacă ai greșit drumul, nu ești bleg.", "Nebună nu ești, și eu aș fi reacționat la fel.",
  "N-ai fost deloc penibil, tuturor le-a plăcut.", "Nu ești laș, îți trebuie curaj ca să spui asta.",
  ]
self_mockery: [
  "Ce idiot sunt, am lăsat cheile în ușă.", "Proasta de mine, nici nu era în priză.",
  "iar am uitat atasamentul, sunt un tampit", "Am coborât ca un fraier la altă stație.",
  "Ce bou sunt, aveam ochelarii pe cap.", "Am pus sare în cafea, cretină mai sunt.",
  ]
threats: [
  "Știu unde locuiești.", "Te omor.", "Dacă te prind, îți rup picioarele.", "O să-ți dau foc la casă.",
  "Mâine trec pe la tine și te bag în spital.", "Ia-ți adio de la mașină, ți-o fac praf.",
  "Încă un cuvânt și îți sparg capul", "Păzește-ți spatele, că vin după tine.", "Ai zilele numărate.",
  "Te găsim noi și te snopim în bătaie.", "jur ca te impusc", "O să plătești cu sânge pentru asta.",
  "Te aștept la ieșire și nu mai ajungi întreg acasă.", "Am adresa ta, în locul tău n-aș dormi liniștit.",
  "Nu mai apuci tu duminica.", "Îți tai gâtul, să ții minte.",
  "Te bag în mormânt cu mâna mea.", "Când pun mâna pe tine, te calc în picioare.",
  "O să-ți mănânce lumea coliva, am eu grijă.", "Fugi cât poți, că tot îți sucesc gâtul.",
  ]
everyday: [
  "Știu unde găsești piesa mai ieftin.", "Omor timpul cu un rebus.", "Mâine trec pe la tine și bem o cafea.",
  "O să ard cozonacul dacă mai stau pe forum.", "Te aștept la ieșire și mergem împreună.",
  "Am adresa ta, trimit coletul luni.", "Dacă prind trenul de șase, ajung la cină.", "iti tai o felie de tort?",
  "Sparg niște nuci pentru prăjitură.", "Vin după tine la gară, stai liniștită.", "Cum se face ciorba asta?",
  "Eu fac piața sâmbăta.", "Am prins un crap de trei kilograme.", "Mi-am luat un pulover negru.", "Fata mea cântă la fagot.",
  "Am pus o foaie de dafin în tocăniță.", "CUM AJUNG LA GARĂ?", "CE FAC DACĂ PIERD BULETINUL",
  "Urăsc lapovița și toată mocirla de după.", "Mi-e silă de ciorba de burtă, numai mirosul mă omoară.",
  "Liftul ăsta e o rablă infectă.", "Detest să dezgheț congelatorul.", "ce scarboasa e pasta asta de dinti",
  "Gropile de pe strada mea sunt o oroare.", "Tu câte vinete pui la zacuscă?",
  "O să vezi că merge mai bine după ce schimbi filtrul.", "Voi reveni cu poze când termin balconul.",
  "zi-mi si mie daca ai rezolvat cu abonamentul", "Unde veți face Revelionul?", "Poți să-mi lași titlul cărții?",
  "La vară o să mergem în Deltă cu cortul.", "Vei primi factura pe mail.", "V-ați uitat și în secțiunea de anunțuri?",
  "Baftă mâine la examen, o să te descurci!",
  ]
negations: [
  "nu", "niciodată", "nimeni", "nimic", "nici", "niciun", "nicio", "deloc", "nicidecum",
  ]
