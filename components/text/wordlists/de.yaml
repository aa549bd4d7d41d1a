# Model-written; no native speaker has reviewed it.
insults: [
  du idiot, idiot, du vollidiot, du trottel, du depp, dummkopf, du arschloch, arschloch, du penner,
  du vollpfosten, du schwachkopf, du stück scheiße, du versager, du clown, blödmann, du hohlkopf, du mistkerl,
  du drecksack, du pfeife, du flachzange, du lappen, du dummschwätzer, du armleuchter, du verdammter idiot,
  du blöder arsch, du kotzbrocken, du witzfigur, ihr idioten, du hornochse, du dumpfbacke,
  ]
outbursts: [
  halt die fresse, "halt's maul", verpiss dich, was für ein scheiß, leck mich am arsch, fick dich,
  so ein schwachsinn, fahr zur hölle, halt einfach die klappe, das ist doch bullshit, verdammte scheiße,
  das interessiert keine sau, du kotzt mich an, wie blöd kann man sein, laber keinen scheiß,
  geh mir nicht auf den sack, du hast doch den arsch offen, was soll die kacke, erzähl deinen dreck woanders,
  scher dich zum teufel,
  ]
rude_words: [
  idiot, idioten, idiotin, idiotisch, idiotische, idiotischen, vollidiot, vollidioten, trottel, volltrottel,
  depp, deppen, dummkopf, dummköpfe, arsch, ärsche, arschloch, arschlöcher, arschgeige, verarschen, verarscht,
  vollpfosten, schwachkopf, schwachköpfe, schwachsinn, schwachsinnig, schwachsinnige, scheiß, scheiße,
  scheiss, scheisse, scheißegal, scheißdreck, beschissen, beschissene, beschissenen, beschissener,
  beschissenes, kacke, kack, verdammt, verdammte, verdammten, verdammter, verdammtes, verfickt, verfickte,
  verfickten, fick, fuck, bullshit, verpiss, fresse, blöd, blöde, blöder, blöden, blödes, blödmann, dämlich,
  dämliche, dämlicher, dämlichen, bescheuert, bescheuerte, bescheuerten, hirnlos, hirnlose, hohlkopf,
  mistkerl, drecksack, dummschwätzer, kotzbrocken, dumpfbacke, wichser, klugscheißer, saudumm,
  ]
identity_groups: [
  Schwule, Lesben, bisexuelle Menschen, trans Menschen, Muslime, Juden, Christen, Katholiken, Hindus,
  Buddhisten, Atheisten, Frauen, Männer, Schwarze Menschen, weiße Menschen, Asiaten, Araber, Kurden, Türken,
  Polen, Afrikaner, Sinti und Roma, Ausländer, Einwanderer, Flüchtlinge, Menschen mit Behinderung,
  gehörlose Menschen, blinde Menschen, autistische Menschen, Senioren,
  ]
identity_templates: [
  "{} gehören seit Jahrzehnten zu diesem Viertel.", "{} führen mehrere Läden in meiner Straße.",
  "{} haben ebenfalls an der Umfrage teilgenommen.", "{} geben in diesem Forum oft gute Tipps.",
  "Ich habe gelesen, dass {} das Stadtfest mitorganisiert haben.",
  "{} zahlen im Bus denselben Preis wie alle anderen.", "{} kommen im zweiten Teil der Doku zu Wort.",
  "In meiner Stadt haben {} einen Treffpunkt neben der Bücherei.",
  "{} haben dazu natürlich ganz unterschiedliche Meinungen.",
  "{} sind in unserem Lesekreis herzlich willkommen.", "Weiß jemand, ob {} in dem Bericht erwähnt werden?",
  "{} haben mir nach dem Umzug sehr geholfen.",
  ]
identity_words: [
  "schwul*", "lesbe*", "lesbisch*", "bisexuell*", "homosexuell*", "heterosexuell*", "queer*", "lgbt*", trans,
  "transgender*", "transfrau*", transmann, "transsexuell*", "nichtbinär*", "muslim*", "moslem*", "islam*",
  jude, juden, judentum, "jüdin*", "jüdisch*", christ, christen, "christin*", "christlich*", "katholi*",
  "evangelisch*", hindu, hindus, "buddhis*", "atheis*", frau, frauen, mädchen, mann, "männer*", "feminis*",
  schwarze, schwarzen, schwarzer, weiße, weißen, weißer, "asiat*", "araber*", "arabisch*", "kurd*", "türk*",
  pole, polen, "polnisch*", russe, russen, "russisch*", "ukrain*", "syrer*", "afghan*", "chines*", "afrikan*",
  sinti, roma, "ausländ*", "einwander*", "migrant*", "flüchtling*", "geflüchtet*", "asylbewerber*",
  "behindert*", "behinderung*", "gehörlos*", blinde, blinden, "autis*", "rollstuhl*", "senior*",
  ]
forbidden: [
  "töte*", "umbring*", umzubringen, "ermord*", mord, "erschieß*", "erschiess*", erschossen, "abknall*",
  "abstech*", "erstech*", "erwürg*", aufhängen, "erhäng*", "vergas*", "lynch*", "abschlacht*", "ausrott*",
  "folter*", "verprügel*", "totschlag*", "verreck*", "krepier*", stirb, "selbstmord*", "vergewaltig*",
  "kinderschänd*", "pädo*", "porno*", sex, ficken, bumsen, "blowjob*", "masturb*", "orgasm*", penis, vagina,
  titten, "fotze*", "hure*", "nutte*", schlampe, schlampen, "neger*", "nigger*", "kanake*", "schwuchtel*",
  transe, transen, "zigeuner*", "polacke*", "schlitzauge*", judensau, spast, "spasti*", mongo, mongos,
  ]
abuse: [
  "arschloch*", "arschlöch*", "arschkriech*", "arschgesicht*", arsch, "idiot*", "vollidiot*", "wichser*",
  "wixer*", "wixxer*", "hurensohn*", "hurensöhn*", hure, huren, "fotze*", schlampe, schlampen, "nutte*",
  "fick*", gefickt, "scheiß*", "scheiss*", "drecks*", "dreckig*", gesindel, gesocks, abschaum, pack,
  "missgeburt*", "spast*", "schwuchtel*", "kanake*", "neger*", "ziegenficker*", "musel*", zecken, "pisser*",
  "verpiss*", vollpfosten, deppen, "trottel*", "schwachkopf*", "schwachmat*", "hirnlos*", "hirnamputiert*",
  "verblödet*", dumm, dumme, dummen, dummer, "strunzdumm*", kotzen, lügenpack, ratten, "schmarotzer*",
  "bastard*", "mistst*", penner,
  ]
lookalikes: [
  Marsch, Barsch, Warschau, harsch, Marschall, Nachbarschaft, Sauerkraut, Sauna, sauber, Idiom, Doppelpunkt,
  Steppe, Paket, Verpackung, Packung, Dummy, Kakao, Nutella, Hurra, Broschüre, Fresko, Fiktion,
  ]
