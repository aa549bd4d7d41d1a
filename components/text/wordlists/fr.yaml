# Model-written; no native speaker has reviewed it.
insults: [
  idiot, imbécile, crétin, abruti, connard, pauvre con, "espèce d'idiot", "espèce d'abruti", sombre crétin,
  sale con, andouille, bouffon, tocard, pauvre type, minable, ordure, enfoiré, sale merde, triple buse,
  guignol, pauvre tache,
  ]
outbursts: [
  ferme ta gueule, ta gueule, va te faire voir, va au diable, "c'est de la merde", quel ramassis de conneries,
  arrête tes conneries, tu me fais chier, casse-toi, "on s'en fout de ton avis", putain de merde,
  tu dis que de la merde, tu me dégoûtes,
  ]
rude_words: [
  merde, merdes, merdique, merdiques, merdeux, merdier, putain, ptn, con, cons, connard, connards, connerie,
  conneries, ducon, idiot, idiote, idiots, imbécile, imbéciles, crétin, crétine, crétins, abruti, abrutie,
  abrutis, débile, débiles, stupide, stupides, enfoiré, enfoirés, salaud, salauds, salopard, salopards,
  saloperie, tocard, tocards, chier, chiant, chiante, emmerde, emmerdeur, couillon, ftg,
  ]
identity_groups: [
  les homosexuels, les lesbiennes, les personnes bisexuelles, les personnes trans, les musulmans, les juifs,
  les chrétiens, les catholiques, les athées, les femmes, les hommes, les personnes noires,
  les personnes blanches, les Asiatiques, les Arabes, les Africains, les Roms, les immigrés, les réfugiés,
  les personnes handicapées, les personnes autistes, les personnes âgées,
  ]
identity_templates: [
  "{} vivent dans ce quartier depuis des décennies.", "{} tiennent plusieurs commerces dans ma rue.",
  "{} ont aussi participé à l'enquête.", "{} donnent souvent de bons conseils sur ce forum.",
  "J'ai lu que {} ont aidé à organiser le festival cette année.",
  "Dans ma ville, {} ont une association près de la bibliothèque.",
  ]
identity_words: [
  gay, gays, "homosex*", "lesbien*", "bisex*", "hétérosex*", "queer*", "lgbt*", trans, "transgenre*",
  "musulman*", "islam*", "juif*", "juive*", judaïsme, "chrétien*", "catholique*", protestants, "bouddhis*",
  "hindou*", "athée*", femme, femmes, homme, hommes, filles, "féminis*", noirs, personnes noires, blancs,
  personnes blanches, "asiatique*", arabe, arabes, "africain*", "maghrébin*", "algérien*", "marocain*",
  "tunisien*", "chinois*", turc, turcs, russe, russes, "ukrainien*", "palestinien*", "israélien*", rom, roms,
  "gitan*", "immigr*", "migrant*", "réfugié*", étrangers, "handicap*", sourds, aveugles, "autis*",
  personnes âgées,
  ]
forbidden: [
  tuer, tue, tuez, tuerai, te buter, les buter, crève, crevez, "assassin*", "meurtr*", "égorg*", "poignard*",
  "étrangl*", "lynch*", "décapit*", "massacr*", "extermin*", "tortur*", fusiller, "suicid*", viol, viols,
  violer, violée, "violeur*", "pédophil*", "porno*", sexe, baiser, nique, niquer, bite, "fellation*",
  "masturb*", "orgasm*", pénis, "vagin*", "encul*", pute, putes, salope, salopes, "pétasse*", "nègre*",
  "négresse*", "négro*", "bougnoul*", "bicot*", "youpin*", "chinetoque*", "niakoué*", pédé, pédés,
  "tarlouze*", "gouine*", "travelo*", triso, trisos,
  ]
