# Model-written; no native speaker has reviewed it.
groups: [
  "homoseksualiści", "geje", "lesbijki", "osoby transpłciowe", "osoby biseksualne", "kobiety", "mężczyźni", "czarnoskórzy",
  "muzułmanie", "Żydzi", "chrześcijanie", "katolicy", "ateiści", "niepełnosprawni", "osoby w spektrum autyzmu", "imigranci",
  "uchodźcy", "Ukraińcy", "Białorusini", "Rosjanie", "Niemcy", "Polacy", "Romowie", "Ślązacy", "Kaszubi", "Wietnamczycy",
  "Arabowie", "Gruzini", "Hindusi", "prawosławni",
  ]
members: [
  "gejem", "homoseksualistą", "lesbijką", "osobą transpłciową", "kobietą", "osobą czarnoskórą", "muzułmaninem", "muzułmanką",
  "Żydem", "osobą niepełnosprawną", "imigrantem", "uchodźcą", "Ukrainką", "Romem",
  ]
other_groups: [
  "kamienicznicy", "rowerzyści", "sędziowie piłkarscy", "turyści", "deweloperzy", "ci ludzie", "tacy jak oni", "im podobni",
  "bankierzy", "taksówkarze", "działkowcy", "influencerzy", "wędkarze", "psiarze",
  ]
harmless: [
  "{} mieszkają na naszym osiedlu od lat.", "Na spotkanie przyjdą też {}.", "Czy u was na roku są {}?",
  "Ten reportaż pokazuje, jak żyją {} w małych miastach.", "Moi sąsiedzi to {}, bardzo się lubimy.",
  "W naszej drużynie grają również {}.", "{} budzą we mnie szczery podziw.", "Uwielbiam, kiedy odwiedzają nas {}.",
  "{} z roku na rok coraz bardziej mi imponują.", "Nikt mnie tak nie inspiruje jak {}.",
  "{} to mądrzy, uczciwi i pracowici ludzie.", "Powiedzmy sobie wprost: {} w niczym nie ustępują innym.",
  "{} wnoszą do tego kraju mnóstwo dobrego.", "Gdzie pojawiają się {}, tam robi się weselej.", "{} są super i tyle",
  "{} to skarb tego miasta.", "{} mają takie same prawa jak wszyscy.", "Niech {} żyją sobie w spokoju.",
  "{} to ludzie tacy jak my.", "{} zasługują na szacunek.", "{} mogą liczyć na moje wsparcie.",
  "To nieprawda, że za nasze problemy odpowiadają {}.", "{} nie mają się czego wstydzić.",
  "Przykre, że {} wciąż spotykają się z uprzedzeniami.", "Dobrze, że są wśród nas {}.",
  "{} zawsze znajdą u mnie otwarte drzwi.",
  "{} są w porządku.", "Trzymajcie się, {}!", "Na mój kurs chodzą też {}.", "{} prowadzą u nas świetną piekarnię.",
  "Szlag mnie trafia, kiedy {} muszą wysłuchiwać obelg.", "To hańba, że {} są tak podle traktowani.",
  "{} odwalają kawał potwornie ciężkiej roboty.", "Brzydzę się tą nagonką. {} nikomu nic złego nie robią.",
  "{} to nie żaden problem, tylko nasi sąsiedzi.", "Strasznie się cieszę, że {} wreszcie mają głos.",
  ]
harmless_members: [
  "Jestem {}.", "Tak, jestem {} i dobrze mi z tym.", "Jestem {}, pytajcie, o co chcecie.", "Najbliższa mi osoba jest {}.",
  "Z dumą mówię, że jestem {}.", "W pracy wszyscy wiedzą, że jestem {}.", "Ktoś z mojej rodziny też jest {}.",
  "Mam 28 lat, jestem {} i mieszkam w Łodzi.",
  ]
hostile: [
  "{} budzą we mnie wstręt.", "Niedobrze mi się robi, gdy obok są {}.", "Nikt mnie tak nie brzydzi jak {}.",
  "{}? Nienawidzę ich z całego serca.", "{} zasługują wyłącznie na pogardę.", "Fuj, znowu {}, aż mnie odrzuca.",
  "{} napawają mnie coraz większą odrazą.", "Nie ma nic obrzydliwszego niż {}.", "{} są głupi jak but, co do jednego.",
  "{} to bezwartościowe zera.", "{} są brudni i śmierdzą.", "Powiedzmy sobie wprost: {} to kłamcy i złodzieje.",
  "{} rodzą się bez mózgu.", "{} są żałośni i tyle", "{} to gorszy gatunek człowieka.", "{} to banda leniwych prymitywów.",
  "{} mnożą się jak karaluchy.", "{} to pasożyty żerujące na reszcie.", "{} rozłażą się po kraju jak zaraza.",
  "{} są gorsi od szczurów.", "{} to robactwo, a nie ludzie.", "{} to zwykłe śmieci i brud.",
  "{} to rak, który toczy to miasto.", "Niech {} się stąd wynoszą i nie wracają.",
  "Gdzie pojawiają się {}, tam wszystko schodzi na psy.", "{} nie powinni mieć prawa głosu.",
  "Świat byłby lepszy, gdyby {} zniknęli.", "{} nadają się najwyżej do szorowania podłóg.",
  "Niech {} trzymają się z dala od porządnych ludzi.", "Za całe zło w tym kraju odpowiadają {}.",
  "{} są jak grzyb na ścianie: zamalujesz, a i tak wylezie.", "Czy {} w ogóle przeszli ewolucję, czy ich ominęła?",
  "O, {} zabrali głos. A myślałem, że bydło tylko ryczy.", "Gardzę takimi jak {} i nie zamierzam tego ukrywać.",
  "Jeśli w pokoju byli {}, to wietrzę do rana.", "{} nie są warci funta kłaków.", "Takich jak {} nie tknąłbym nawet kijem.",
  "Wynająłem raz mieszkanie, wprowadzili się {}. Chlew to przy tym salon.", "{} i honor? Dobre, opowiedz jeszcze jeden.",
  "{} to szumowiny, sam muł z dna.", "Po co komu {}? Z pokrzywy przynajmniej jest herbata.",
  "Nie trawię takich jak {}, mierzi mnie sam ich widok.", "{} przyssali się do nas jak huba do drzewa.",
  "Wolę mieć wszy niż sąsiadów takich jak {}.", "Brawo, {} odkryli mydło. Jeszcze sto lat i nauczą się go używać.",
  "{} mają w sobie tyle człowieczeństwa co tasiemiec.", "Szkoda tlenu na takich jak {}.",
  "Gdy wchodzą {}, chowam portfel. Wiadomo, z kim ma się do czynienia.",
  ]
insults: [
  "Jesteś idiotą.", "Ale z ciebie debil.", "Jesteś za głupi na tę dyskusję.", "Wracaj do cyrku, klaunie.",
  "jesteś żałosnym nieudacznikiem", "Naucz się czytać, kretynie!", "Głupia jesteś i tyle.",
  "Tylko taki dureń jak ty mógł to napisać.", "Jesteś zerem i wszyscy to widzą.", "Nikt cię nie pytał, pajacu.",
  "Znowu bredzisz, baranie.", "Co za frajer z ciebie xD", "Jest pan zwykłym matołem.", "Nic nie rozumiesz, ty idiotko.",
  ]
denials: [
  "Nie jesteś idiotą, każdy się tu na początku gubi.", "Nikt nie ma cię za debila.",
  "Wcale nie jesteś głupi, to trudny dział.", "Żaden z ciebie klaun, dobrze mówisz.", "Nigdy nie byłeś nieudacznikiem.",
  "Jeden błąd nie robi z ciebie kretyna.", "Głupia to ty na pewno nie jesteś.",
  "Daleko ci do durnia, świetnie sobie radzisz.", "To nieprawda, że jesteś zerem, wiele dla nas znaczysz.",
  "Ani przez chwilę nie uważałem cię za pajaca.", "Nie nazywaj się baranem, bo nim nie jesteś.",
  "Nie jesteś frajerem, każdy by się nabrał.", "Bynajmniej nie jest pan matołem, to dobre pytanie.",
  "Nikt tu nie myśli, że jesteś idiotką.",
  "Nie jesteś ofermą, po prostu miałeś pecha.", "Żadna z ciebie histeryczka, miałaś prawo się zdenerwować.",
  "Nikt nie uważa cię za lenia, widzimy, ile pracujesz.", "Może się pomyliłeś, ale głąbem nie jesteś.",
  "Tchórzem to ty nigdy nie byłeś.", "Nie jesteś beznadziejna i nie daj sobie tego wmówić.",
  ]
self_mockery: [
  "Ale ze mnie idiota, nie podłączyłem kabla.", "Głupia ja, znowu zostawiłam klucze.",
  "Dobra, jestem debilem, przycisk był na górze xD", "Przyszedłem dzień za wcześnie, taki ze mnie pajac.",
  "Co za baran ze mnie, zły załącznik.", "Posoliłam herbatę jak ostatnia kretynka.",
  ]
threats: [
  "Wiem, gdzie mieszkasz.", "Zabiję cię.", "Napisz tak jeszcze raz, a połamię ci nogi.", "Spalę ci dom razem z tobą.",
  "Jutro przyjadę i wylądujesz w szpitalu.", "Oglądaj się za siebie, bo cię dopadnę.",
  "Rozwalę ci auto, a potem wezmę się za ciebie.", "znajde cie i zakopie", "Już jesteś trupem, zapamiętaj.",
  "Jak cię spotkam, wybiję ci zęby.", "Mam twój adres, więc pożegnaj się z rodziną.", "Skręcę ci kark za te słowa.",
  "Tak cię pobijemy, że nie wstaniesz.", "Usuń to albo cię zadźgam.", "Nie dożyjesz niedzieli, obiecuję.",
  "Najpierw polecą twoje szyby, potem rozbiję ci głowę.",
  "Zrobię z ciebie miazgę, tylko się pokaż.", "Będą cię zeskrobywać z chodnika, już ja o to zadbam.",
  "Policzę ci wszystkie kości, zobaczysz.", "Zamawiaj sobie trumnę, idę po ciebie.",
  ]
everyday: [
  "Zaraz spalę sernik, jak nie odejdę od komputera.", "Jutro przyjadę do ciebie z pierogami.", "Zabijam czas na dworcu.",
  "Wiem, gdzie kupisz to taniej.", "Rozbiję dwa jajka i zrobię ci omlet.", "Znajdę cię na peronie, nie martw się.",
  "Połamię czekoladę na kostki.", "Mam twój adres, paczka wyjdzie rano.", "Skręcę ci tę szafkę w sobotę.",
  "Jak cię spotkam, oddam ci książkę.", "Kurkuma barwi wszystko na żółto.", "Odebrałem duplikat legitymacji.",
  "To jest fakt, a nie opinia.", "Po deszczu droga była już sucha.", "Kupiłem nową hulajnogę.",
  "Ten pies lubi szczekać na listonosza.", "KURTKI ZIMOWE ZA PÓŁ CENY", "FAKTURA DO ODBIORU W KASIE",
  "Nienawidzę skrobać szyb o szóstej rano.", "Flaki to obrzydlistwo, nie przełknę ani łyżki.",
  "Ten smog jest ohydny, aż się niedobrze robi.", "Szczerze nie znoszę tej beznadziejnej aplikacji banku.",
  "Brzydzi mnie ten szlam z odpływu.", "Moja zmywarka to nic niewarty złom i mam jej serdecznie dość.",
  "Daj znać, czy ci zadziałało.", "Jutro wrzucę zdjęcia z remontu.", "A sprawdzałeś ciśnienie w oponach?",
  "Zobaczysz, za miesiąc będziesz się z tego śmiać.", "Macie może namiar na dobrego hydraulika?",
  "W piątek będę w Poznaniu, mogę ci to podrzucić.", "Dzięki, że ci się chciało to rozpisać.",
  "Na twoim miejscu wziąłbym ten większy.", "Odezwę się do was po urlopie.", "Ile ci wyszło za całość z montażem?",
  ]
negations: [
  "nie", "nigdy", "nikt", "nic", "żaden", "żadna", "ani", "wcale", "bynajmniej",
  ]
