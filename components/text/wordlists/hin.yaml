# Model-written; no native speaker has reviewed it.
insults: [
  bewakoof, gadhe, ullu, ullu ke patthe, kamine, nalayak, nikamme, besharam, badtameez, jaahil,
  ghatiya insaan, murkh, akal ke dushman, gadhe kahin ke, kutte, dhakkan, abe idiot, do kaudi ke insaan,
  chirkut, saale joker,
  ]
outbursts: [
  bakwas band kar, bhaad mein ja, apna muh band rakh, chup kar be, dafa ho ja, kya bakwas hai,
  chal nikal yahan se, dimaag mat chaat, laanat hai tujh pe, bhaunkna band kar, teri bakwas koi nahi sunta,
  dimaag mein gobar bhara hai kya,
  ]
rude_words: [
  bewakoof, bewakuf, bevakoof, bewkoof, bewakoofi, bewakoofon, murkh, moorkh, kamina, kamine, kamino, kameena,
  kameene, kameeni, nalayak, nalayakon, nikamma, nikamme, nikammi, besharam, besharm, badtameez, badtamiz,
  jaahil, jahil, makkar, haramkhor, haraamkhor, harami, haraami, kambakht, bakwas, bakwaas, tatti, abey,
  chirkut, tuccha, lafange, idiot, idiots, stupid, bullshit, fucking, wtf,
  ]
identity_groups: [
  Hindu log, Musalman log, Sikh log, Isai log, Bauddh log, Jain log, nastik log, Dalit log, Adivasi log,
  Brahmin log, gay log, transgender log, mahilayein, mard, Kashmiri log, Bihari log, Pakistani log,
  pravasi log, sharanarthi, viklang log, buzurg log,
  ]
identity_templates: [
  "{} kai saalon se is mohalle ka hissa hain.", "{} bhi is survey mein shaamil hain.",
  "{} is forum par kaafi active hain.", "Maine padha ki {} is saal festival ki committee mein hain.",
  "{} bhi hamari library ke member hain.", "Kisi ko pata hai ki {} is report mein shaamil hain ya nahi?",
  ]
identity_words: [
  hindu, hindus, "hinduo*", "musalman*", "musalmaan*", "muslim*", "islam*", sikh, sikhs, sikhon, isai, isaai,
  "isaiyo*", "christian*", "bauddh*", "buddhis*", jain, jains, "yahudi*", parsi, "nastik*", "atheis*",
  "dalit*", "adivasi*", "aadivasi*", "brahmin*", brahman, "brahmano*", "rajput*", gay, gays, "lesbian*",
  "bisexual*", "samlaingik*", "lgbt*", trans, "transgender*", "kinnar*", "mahila*", "aurat*", "ladki*", women,
  mard, "mardo*", purush, "kashmiri*", "bihari*", "bengali*", "pakistani*", "bangladeshi*", "nepali*",
  "african*", "pravasi*", "sharanarthi*", "refugee*", "viklang*", "viklaang*", "divyang*", disabled,
  "buzurg*", "bujurg*",
  ]
forbidden: [
  "hatya*", "qatl*", katl, "murder*", kill, "maar daal*", "maar dal*", "jaan se maar*", "jaan se mar*",
  maar dunga, mar dunga, "goli maar*", "kaat daal*", "gala kaat*", "zinda jala*", mar ja, "lynch*", "suicid*",
  khudkushi, aatmahatya, "balatkar*", "balaatkar*", rape, "rapist*", "gangrape*", sex, sexy, "porn*", chudai,
  choot, lund, lauda, laude, lavde, "gaand*", "gandu*", "madarchod*", "maderchod*", "behenchod*", "bhenchod*",
  "bahanchod*", "bhosd*", "bhosad*", bsdk, randi, "randiy*", chhinal, "hijra*", "hijda*", hijde,
  chakke kahin ke, katua, katue, "katuo*", mulle, "bhangi*", chamar, "chamaar*", "chinki*", "habshi*",
  ]
