# Model-written; no native speaker has reviewed it.
insults: [
  idiota, cretino, imbecille, deficiente, stupido, scemo, coglione, stronzo, pezzo di merda, testa di cazzo,
  buffone, pagliaccio, brutto idiota, razza di imbecille, sfigato, fallito, pirla, babbeo, bastardo,
  cialtrone, ignorante che non sei altro, faccia di merda, rincoglionito, minchione, cazzaro, somaro,
  pezzo di cretino, tonto, emerito coglione, cafone,
  ]
outbursts: [
  vaffanculo, ma vaffanculo, chiudi quella cazzo di bocca, che mucchio di stronzate, vai a cagare,
  ma che cazzo dici, non rompere i coglioni, vai al diavolo, fottiti, non me ne frega un cazzo, che cagata,
  fai schifo, levati dalle palle, hai rotto il cazzo, non capisci un cazzo, che merda,
  basta con queste cazzate, chiudi il becco, ma quanto sei scemo, mi fai vomitare,
  ]
rude_words: [
  idiota, idioti, idiote, idiozia, idiozie, cretino, cretina, cretini, cretine, cretinata, cretinate,
  imbecille, imbecilli, deficiente, deficienti, stupido, stupida, stupidi, stupide, scemo, scema, scemi,
  sceme, coglione, cogliona, coglioni, coglionata, coglionate, rincoglionito, rincoglionita, rincoglioniti,
  stronzo, stronza, stronzi, stronze, stronzata, stronzate, merda, merde, merdoso, merdosa, cazzo, cazzi,
  cazzata, cazzate, cazzaro, cazzone, incazzato, incazzata, vaffanculo, fanculo, affanculo, fottiti, fottuto,
  fottuta, fottuti, fottute, cagare, cagata, cagate, minchia, minchiata, minchiate, minchione, pirla,
  bastardo, bastarda, bastardi, sfigato, sfigata, sfigati, babbeo, cialtrone, cialtroni, buffone, buffoni,
  leccaculo, rompicoglioni,
  ]
identity_groups: [
  i gay, le lesbiche, le persone bisessuali, le persone trans, i musulmani, gli ebrei, i cristiani,
  i cattolici, gli induisti, i buddisti, gli atei, le donne, gli uomini, le persone nere, le persone bianche,
  gli asiatici, gli arabi, i curdi, i rumeni, gli albanesi, gli africani, i rom, i meridionali, gli immigrati,
  i rifugiati, le persone disabili, le persone sorde, le persone cieche, le persone autistiche, gli anziani,
  ]
identity_templates: [
  "{} fanno parte di questo quartiere da decenni.", "{} gestiscono diversi negozi nella mia via.",
  "Anche {} hanno partecipato al sondaggio.", "{} danno spesso ottimi consigli su questo forum.",
  "Ho letto che {} hanno aiutato a organizzare la festa di quest'anno.",
  "{} pagano lo stesso biglietto dell'autobus di tutti gli altri.",
  "{} compaiono nella seconda parte del documentario.",
  "Nella mia città {} hanno un'associazione vicino alla biblioteca.",
  "{} hanno opinioni molto diverse sul tema, com'è normale.",
  "{} trovano sempre posto nel nostro gruppo di lettura.", "Qualcuno sa se {} figurano nel rapporto?",
  "{} mi hanno dato una mano dopo il trasloco.",
  ]
identity_words: [
  gay, "lesbic*", "bisessual*", "omosessual*", "eterosessual*", queer, "lgbt*", trans, transgender,
  "transessual*", "musulman*", "islam*", ebreo, ebrea, ebrei, ebree, "ebraic*", "cristian*", "cattolic*",
  "protestant*", "induis*", "buddis*", "buddhis*", ateo, atea, atei, atee, donna, donne, uomo, uomini,
  ragazza, ragazze, "femminis*", nero, nera, neri, nere, bianco, bianca, bianchi, bianche, "asiatic*", arabo,
  araba, arabi, arabe, "curd*", "rumen*", romeno, romeni, "albanes*", "african*", "marocchin*", "cines*",
  turco, turchi, russi, "ucrain*", rom, sinti, "meridional*", "napoletan*", "immigra*", "migrant*",
  "rifugiat*", "profug*", "stranier*", disabile, disabili, disabilità, sordo, sorda, sordi, sorde, cieco,
  cieca, ciechi, cieche, "autistic*", autismo, "anzian*",
  ]
forbidden: [
  "uccid*", "uccis*", "ammazz*", "assassin*", "accoltell*", sparo, "sparar*", "fucilar*", "impicc*", "sgozz*",
  "strangol*", "lincia*", "massacr*", "stermin*", "tortur*", "picchiar*", muori, crepa, "suicid*", stupro,
  stupri, "stuprar*", "stuprat*", "violentar*", "pedofil*", "porno*", sesso, scopare, scopata, "pompin*",
  "masturb*", "orgasm*", vagina, figa, tette, troia, troie, puttana, puttane, zoccola, "mignott*", negro,
  negra, negri, negre, frocio, froci, "ricchion*", "culatton*", "zingar*", terrone, terroni, "mongoloid*",
  ritardato, ritardati,
  ]
abuse: [
  cazzo, cazzi, "cazzat*", "cazzon*", "cazzar*", "caxx*", incazzo, cazzi, "cazzat*", "cazzon*", "cazzar*",
  "coglion*", "rincoglion*", stronzo, stronza, stronze, stronzi, "stronzat*", "stronzett*", "merd*", "smerd*",
  "vaffancul*", "fancul*", "affancul*", vaffa, culo, culi, "inculat*", "incular*", "leccacul*", rottinculo,
  "fott*", "puttan*", "sputtan*", troia, troie, "troiet*", zoccola, zoccole, "mignott*", "bagasci*",
  "baldracc*", "pompin*", frocio, froci, "frocett*", "ricchion*", "culatton*", checca, negro, negri,
  "terron*", "mongoloid*", "ritardat*", "minchi*", pirla, cagare, "cagat*", "cagon*", cacare, "cacat*", cesso,
  cessi, "bastard*", "imbecill*", "deficient*", "decerebrat*", "cerebroles*", "dement*", "idiot*", "cretin*",
  scemo, scemi, stupido, stupidi, porcodio, porcoddio, diocane, "cornut*", "sfigat*", "schifos*", "lurid*",
  feccia, "buffon*", "pagliacci*", "mentecatt*", "rompipall*", "sborr*", "succhiamel*",
  ]
lookalikes: [
  cazzuola, Cazzago, scazzone, Mercedes, mercato, meridiano, smeraldo, Creta, cretese, concreto, idioma,
  stupendo, stupore, scena, discernere, culto, cultura, cuculo, accesso, processo, successo, finocchio,
  Troiano, Pompei, porcellana, stronzio, bastione,
  ]
