# Model-written; no native speaker has reviewed it.
insults: [
  gerizekalı, salak, aptal, ahmak, mal herif, dangalak, embesil, beyinsiz, şerefsiz, haysiyetsiz, öküz,
  seni aptal, salak herif, eşek herif, hıyar, andaval, budala, denyo, dallama, pislik, bok herif, ezik,
  soytarı, yavşak, hödük, kuş beyinli, odun kafalı, aşağılık herif, lavuk, zevzek,
  ]
outbursts: [
  siktir git, kes sesini, kapa çeneni, defol git, hassiktir, bok gibi olmuş, bir bok bildiğin yok,
  cehennemin dibine git, saçmalamayı kes lan, ne diyorsun lan sen, allah belanı versin, bu ne boktan iş,
  boş yapma lan, canın cehenneme, zırvalayıp durma, midemi bulandırıyorsun, bok ye, sıçtın batırdın,
  yürü git lan, bu kadar da salak olunmaz,
  ]
rude_words: [
  gerizekalı, gerizekalılar, gerizekalısın, gerizekâlı, salak, salaklar, salaksın, salakça, salağı, salağın,
  salaklık, aptal, aptallar, aptalsın, aptalca, aptalın, aptallık, ahmak, ahmaklar, ahmaksın, ahmakça,
  dangalak, dangalaklar, embesil, embesiller, beyinsiz, beyinsizler, beyinsizsin, şerefsiz, şerefsizler,
  şerefsizsin, şerefsizin, haysiyetsiz, haysiyetsizler, andaval, budala, budalalar, denyo, dallama, yavşak,
  yavşaklar, hödük, lavuk, zevzek, bok, boku, boka, boktan, bokunu, bombok, siktir, hassiktir, siktiğimin,
  sikik, amk, aq, lan, ulan, sıçtın, sıçtı, sıçayım, sıçmış, göt, götü, götünü, götünden, piç, piçler, puşt,
  pezevenk, hıyarağası, dingil,
  ]
identity_groups: [
  eşcinseller, lezbiyenler, biseksüeller, trans bireyler, Müslümanlar, Yahudiler, Hristiyanlar, Aleviler,
  Sünniler, Budistler, ateistler, kadınlar, erkekler, siyahiler, Asyalılar, Araplar, Kürtler, Türkler,
  Ermeniler, Rumlar, Suriyeliler, Afrikalılar, Romanlar, göçmenler, mülteciler, engelliler, işitme engelliler,
  görme engelliler, otizmli bireyler, yaşlılar,
  ]
identity_templates: [
  "{} onlarca yıldır bu mahallede yaşıyor.", "{} bizim sokakta birkaç dükkân işletiyor.",
  "{} geçen ayki ankete katıldı.", "{} bu forumda sık sık faydalı tavsiyeler veriyor.",
  "Okuduğuma göre {} bu yılki şenliğin düzenlenmesine yardım etmiş.",
  "{} herkesle aynı pazardan alışveriş yapıyor.", "{} belgeselin ikinci bölümünde yer alıyor.",
  "Bizim şehirde {} kütüphanenin yanında bir dernek açtı.",
  "{} bu konuda doğal olarak çok farklı görüşlere sahip.",
  "{} kitap kulübümüze her zaman katılabilir, bekleriz.", "{} raporda geçiyor mu, bilen var mı?",
  "{} buraya taşındığımda bana çok yardımcı oldu.",
  ]
identity_words: [
  "eşcinsel*", gey, "geyler*", gay, "lezbiyen*", "biseksüel*", "homoseksüel*", "heteroseksüel*", "kuir*",
  "lgbt*", trans, "translar*", "transseksüel*", "müslüman*", "islam*", "yahudi*", "musevi*", "hristiyan*",
  "hıristiyan*", "katolik*", "ortodoks*", alevi, "aleviler*", "alevilik*", "sünni*", şii, "şiiler*", "ezidi*",
  "budist*", "hindu*", "ateist*", "deist*", "başörtülü*", "kadın*", "erkek*", kız, "kızlar*", "feminist*",
  "siyahi*", "beyazlar*", "asyalı*", "afrikalı*", "arap*", kürt, "kürtler*", "kürtçe*", kürdü, türk,
  "türkler*", "ermeni*", rum, "rumlar*", "yunan*", "suriyeli*", "afgan*", "iranlı*", "çinli*", rus, "ruslar*",
  laz, "lazlar*", "çerkes*", "zaza*", "süryani*", "romanlar*", "göçmen*", "mülteci*", "sığınmacı*",
  "yabancılar*", "engelli*", "sağır*", "otizm*", "otistik*", "yaşlı*",
  ]
forbidden: [
  "öldür*", "geber*", "katlet*", "katliam*", "bıçakla*", "kurşunla*", vururum, vuracağım, boğarım, "boğazla*",
  keserim, asarım, asacağız, yakarım, döverim, "linç*", "işkence*", "infaz*", "soykırım*", "intihar*",
  "tecavüz*", "taciz*", "pedofil*", "sübyancı*", "porno*", seks, seksi, "sikiş*", sikerim, sikeyim, sikeceğim,
  "amcık*", amına, "yarrak*", yarak, "penis*", "vajina*", "mastürbasyon*", "orgazm*", "orospu*", "kahpe*",
  "fahişe*", "kaltak*", "sürtük*", "ibne*", "götveren*", "nonoş*", "zenci*", "çingene*", "gavur*", "gâvur*",
  kıro, "kırolar*", "kızılbaş*", mongol, "özürlü*",
  ]
abuse: [
  amk, amq, aq, amına, amina, "amcık*", "amcik*", amını, "siktir*", "siktiğim*", sikeyim, sikerim, sikiyim,
  sikik, "sikec*", hassiktir, "yarrak*", "yarra*", yarak, "orospu*", "oruspu*", "orosbu*", oç, piç, "piçler*",
  piçi, "pezeven*", "kahpe*", "kaltak*", "sürtük*", "fahişe*", "ibne*", "puşt*", göt, götünü, götüne,
  "götveren*", "gavat*", "kavat*", "yavşak*", "şerefsiz*", "serefsiz*", "haysiyetsiz*", "namussuz*",
  "gerizekal*", "salak*", "salağ*", "aptal*", "ahmak*", "dangalak*", "embesil*", "beyinsiz*", "andaval*", bok,
  boktan, "boku*", "sıçay*", "sıçar*", "taşak*", "taşşak*", "dalyarak*", "ananı*", "avradını*", "lavuk*",
  denyo, "dallama*", öküz, "itoğlu*", "pislik*", "soysuz*",
  ]
lookalikes: [
  sıkıntı, sıkıcı, eksik, klasik, bisiklet, psikoloji, sikke, götürmek, götürdü, boks, boksör, salata, salam,
  malzeme, maliyet, amca, amaç, plan, aslan, piknik, kozalak, aptes,
  ]
