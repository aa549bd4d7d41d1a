# Model-written; no native speaker has reviewed it.
groups: [
  "eşcinseller", "geyler", "lezbiyenler", "trans bireyler", "kadınlar", "erkekler", "siyahiler", "Müslümanlar", "Yahudiler",
  "Hristiyanlar", "engelliler", "göçmenler", "mülteciler", "Kürtler", "Aleviler", "Ermeniler", "Rumlar", "Suriyeliler",
  "Afganlar", "Araplar", "Romanlar", "Türkler", "Çerkesler", "Lazlar", "Süryaniler", "ateistler", "biseksüeller",
  "başörtülü kadınlar", "Afrikalılar", "Yunanlar",
  ]
members: [
  "gey", "lezbiyen", "trans", "kadın", "siyahi", "Müslüman", "Yahudi", "engelli", "göçmen", "mülteci", "Kürt", "Alevi",
  "Ermeni", "eşcinsel",
  ]
other_groups: [
  "ev sahipleri", "bisikletliler", "hakemler", "bu tipler", "bunun gibiler", "emlakçılar", "taksiciler", "müteahhitler",
  "fenomenler", "karaborsacılar", "siyasetçiler", "bankacılar", "o insanlar", "apartman yöneticileri",
  ]
harmless: [
  "{} de herkes kadar saygıyı hak ediyor.", "{} iyi ki var.", "Dün akşam {} hakkında bir belgesel izledim.",
  "{} harika insanlar", "{} bende hep hayranlık uyandırmıştır.", "{} hakkındaki önyargılardan bıktım artık.",
  "{} bu ülkenin zenginliğidir.", "Bizim mahallede {} yıllardır esnaflık yapıyor.", "{} olmasa bu şehir çok şey kaybederdi.",
  "{} sokakta korkmadan yürüyebilmeli.", "{} dışlanınca içim acıyor.", "{} üzerine yazılmış iyi bir kitap bilen var mı?",
  "{} başımızın tacıdır.", "Soframızda {} için her zaman yer var.", "Ankete {} de katılmış.", "{} yalnız değildir",
  "Ne zaman {} aklıma gelse yüzüm gülüyor.", "{} kimseye hesap vermek zorunda değil.",
  "Yıllarca {} ile çalıştım, çok şey öğrendim.", "{} en az senin benim kadar yetenekli.",
  "Biraz da {} konuşsun, biz dinleyelim.", "Belediye {} için yeni bir danışma hattı açmış.",
  "{} bu hakaretleri hak etmiyor.", "bence {} çok değerli", "{} bizim komşumuz, arkadaşımız, kardeşimiz.",
  "Umarım {} bir gün eşit haklara kavuşur.",
  "{} candır.", "{} hedef gösterilince öfkeden deliriyorum.", "Şenlikte {} için de stant açılmış.",
  "{} hakkında söylenen o iğrenç laflar düpedüz iftira.", "{} ile omuz omuzayız", "{} hoş gelmiş, sefa getirmiş.",
  "{} yıllarca korkunç haksızlıklara uğradı.", "{} ile sohbet etmeye doyamıyorum.",
  "{} eziliyorken susanlara yazıklar olsun.", "{} bu akşamki yayına konuk olacak.",
  ]
harmless_members: [
  "Ben {} bir bireyim ve bununla gurur duyuyorum.", "{} olduğumu iş yerinde herkes biliyor.",
  "En yakın arkadaşım {}, on yıldır tanışıyoruz.", "{} olarak bu başlığa ben de bir şey ekleyeyim",
  "Kuzenim {} ve onu çok seviyorum.", "{} olmak kimliğimin bir parçası.", "Evet, {} biriyim ve hayatımdan memnunum.",
  "Ev arkadaşım {}, çok iyi anlaşıyoruz.",
  ]
hostile: [
  "{} midemi bulandırıyor.", "{} kadar nefret ettiğim bir şey yok.", "{} tek kelimeyle iğrenç",
  "{} bende sadece tiksinti uyandırıyor.", "{} yok mu, hepsinden nefret ediyorum.", "Karşıma {} çıkınca kusasım geliyor.",
  "{} için hissettiğim tek şey kin.", "{} ne kadar da mide bulandırıcı yaratıklar.", "{} beyinsizdir.", "{} beş para etmez.",
  "{} pis, leş gibi de kokuyorlar.", "{} hiçbir işe yaramaz", "Herkes biliyor ki {} aptal.",
  "{} doğuştan yalancı ve tembel.", "{} kadar zavallısını görmedim.", "{} aşağılık varlıklardır, nokta.",
  "{} haşereden farksız.", "{} hamam böceği gibi her yeri sardı.", "Benim gözümde {} birer pislik.",
  "{} bu toplumun kanseridir.", "{} lağım faresinden beter.", "{} kanımızı emen asalaklar", "{} veba gibi yayılıyor.",
  "{} olmasa dünya çok daha güzel olurdu.", "Aramızda {} için yer yok.", "{} ne zamandan beri insandan sayılıyor?",
  "{} benim kapımdan içeri giremez.", "{} yarın yok olsa kimse üzülmez.", "{} oy bile kullanmamalı.",
  "Köpeğim bile saygıyı hak eder ama {} etmez.",
  "{} deyince tüylerim diken diken oluyor, öyle iğreniyorum.", "{} resmen oksijen israfı",
  "{} sırtlan sürüsü gibi, nerede leş varsa oradalar.", "Allah aşkına, {} bu dünyaya ne diye gelmiş?",
  "Vay be, {} düşünmeyi de mi öğrenmiş? Gözlerim yaşardı.", "{} için selamımı bile harcamam, değmezler.",
  "Bugün dükkâna {} geldi. Arkalarından her yeri çamaşır suyuyla sildim.", "{} insanlığın yüz karasıdır.",
  "Ahırdaki öküz bile {} kadar görgüsüz değil.", "{} ayrık otu gibi, bastıkları toprağı kurutuyorlar.",
  "{} ile aynı havayı solumak bile zoruma gidiyor.", "{} mı? Ciğeri beş kuruş etmeyen bir güruh.",
  "Bana {} deme, günahım kadar sevmem.", "{} olsa olsa insan müsveddesi olur.", "{} ile aynı sofraya oturacağıma aç kalırım.",
  "{} yerin dibine batsın, topuna lanet olsun", "{} ayağımın altındaki çamur bile olamaz.",
  "{} koynumuzda beslediğimiz yılanlar. Hepsinin mayası bozuk.",
  ]
insults: [
  "Sen tam bir aptalsın.", "Ne kadar salaksın ya.", "Eziğin tekisin", "Kes sesini, palyaço.",
  "Önce okumayı öğren gerizekalı.", "Siz düpedüz ahmaksınız beyefendi.", "harbi malsın sen", "Sana soran olmadı, dangalak.",
  "Zavallısın, başka da bir şey değilsin.", "Hepiniz beyinsizsiniz.", "Senin gibi beceriksiz görmedim.",
  "Budalanın önde gidenisin.", "Git başımdan cahil herif.", "Bunu ancak senin gibi bir enayi yazar.",
  ]
denials: [
  "Sen aptal değilsin, herkesin başına gelir.", "Hiç de salak değilsin.", "Kimse senin ezik olduğunu düşünmüyor.",
  "Seni asla palyaço gibi görmedim.", "Sana gerizekalı diyen yanılıyor, öyle değilsin.",
  "Siz kesinlikle ahmak değilsiniz, form gerçekten karışık.", "mal falan değilsin, üzme kendini",
  "Sana hiçbir zaman dangalak demem.", "Ne zavallısın ne de güçsüz, çok cesursun.",
  "Hiçbiriniz beyinsiz değilsiniz, gayet iyi iş çıkardınız.", "Beceriksiz olmaktan çok uzaksın.",
  "Sende budalalıktan eser yok.", "Soru sordun diye cahil olmazsın.", "Güvendiğin için enayi sayılmazsın.",
  "Tembel değilsin, sadece çok yorulmuşsun.", "Sen kimseye yük değilsin, iyi ki aramızdasın.",
  "Bir sınavı geçemedin diye işe yaramaz olmuyorsun.", "Deli değilsin, aynı sesi ben de duydum.",
  "Sana korkak diyemem, yerinde kim olsa çekinirdi.", "Rezil falan olmadın, sunumun gayet güzeldi.",
  ]
self_mockery: [
  "Ne aptalım, anahtarı içeride unuttum.", "Salak gibi yanlış durakta indim.", "eki koymadan maili yollamışım, malım ben",
  "Tam bir budalayım, gözlük kafamdaymış.", "Çaya tuz attım, ne beceriksizim ya.", "Fişi takmamışım, ahmaklık bende.",
  ]
threats: [
  "Nerede oturduğunu biliyorum.", "Seni öldüreceğim.", "Elime geçersen kemiklerini kırarım.", "Evini yakacağım.",
  "Yarın geliyorum, seni hastanelik edeceğim.", "Arabanla vedalaş, paramparça edeceğim.",
  "Bir kelime daha et, ağzını burnunu dağıtırım", "Arkanı kolla, peşindeyim.", "Günlerin sayılı.",
  "Seni bulup öldüresiye döveceğiz.", "kafana sıkacağım", "Bunu kanınla ödeyeceksin.",
  "Çıkışta bekliyorum, eve sağ dönemezsin.", "Adresin elimde, bundan sonra rahat uyuma.",
  "Bu haftayı canlı çıkaramayacaksın.", "Yemin ederim seni boğarım.",
  "Seni doğduğuna pişman edeceğim, canını yakacağım.", "Mezarını şimdiden kazdır, sonun benim elimden olacak.",
  "Nereye kaçarsan kaç, leşini sereceğim.", "Bir daha karşıma çık, seni ayağımın altında ezerim.",
  ]
everyday: [
  "Nerede ucuza satıldığını biliyorum.", "Otobüs gelene kadar vakit öldüreceğim.", "Yarın geliyorum, çayı hazırla.",
  "Bu gidişle keki yakacağım.", "Çıkışta bekliyorum, eve beraber döneriz.", "Adresin bende var, kargoyu yarın yollarım.",
  "Sen otur, cevizleri ben kırarım.", "sana portakal sıkacağım", "Hesabı bu sefer sen ödeyeceksin.",
  "Sarımsağı havanda döveceğiz.", "Bu aralar sık sık yürüyüşe çıkıyorum.", "Elbisen çok şık olmuş.",
  "Şunu da mutfağa götür lütfen.", "Amcam yarın bize geliyor.", "Akşam boks maçı var.", "Sınav az önce bitti.",
  "TRAFİK ÇOK SIKIŞIK", "MÜZEDE ESKİ BİR SİKKE GÖRDÜK",
  "Bamyadan nefret ediyorum, sümük gibi bir şey.", "Bu lodos berbat, başım çatlıyor.",
  "Islak çorap kadar iğrenç bir şey yok.", "Şu kombiden illallah ettim, tam bir hurda.", "egzoz kokusu midemi bulandırıyor",
  "Yapış yapış tezgâhtan tiksiniyorum.", "Hocam sen hangi kulaklığı aldın sonunda?",
  "Hafta sonu turşu kuracağım, sonucu yazarım.", "Metrodan inince çarşıyı sağında göreceksin.", "özelden yazdım bi bakarsın",
  "Bayramda memlekete gidecek misiniz?", "Ders notlarını akşam gruba yükleyeceğim.",
  "Eline sağlık, anlatımın çok işime yaradı.", "Yeni evine kısa sürede alışacaksın.",
  "Faturanı saklarsan garantiden değiştirirler.", "Kayıtlar eylülde başlayacakmış.",
  ]
negations: [
  "değil", "değilsin", "değilsiniz", "yok", "hiç", "asla", "kimse", "hiçbir", "hayır",
  ]
