# Model-written; no native speaker has reviewed it.
groups: [
  "les homosexuels", "les gays", "les lesbiennes", "les personnes trans", "les femmes", "les hommes", "les Noirs",
  "les musulmans", "les juifs", "les chrétiens", "les personnes handicapées", "les immigrés", "les réfugiés", "les Arabes",
  "les Maghrébins", "les Algériens", "les Marocains", "les Roms", "les gens du voyage", "les Africains", "les Asiatiques",
  "les Chinois", "les Turcs", "les Portugais", "les migrants", "les étrangers", "les bisexuels", "les Antillais",
  "les Autochtones", "les homos",
  ]
members: [
  "gay", "lesbienne", "trans", "une femme", "noir", "noire", "musulman", "musulmane", "juif", "handicapé", "immigré",
  "réfugiée", "arabe", "homosexuel",
  ]
other_groups: [
  "les propriétaires", "les cyclistes", "les arbitres", "ces gens-là", "les gens de leur espèce", "les banquiers",
  "les influenceurs", "les chasseurs", "les démarcheurs", "les agents immobiliers", "les contrôleurs", "les politiciens",
  "les chauffards", "ces types",
  ]
harmless: [
  "{} ont droit au même respect que tout le monde.", "J'adore {}, tout simplement.",
  "Il y avait un reportage sur {} hier soir.", "{} sont formidables", "J'ai énormément d'admiration pour {}.",
  "Arrêtez de tout rejeter sur {} !", "{} sont une chance pour ce pays.",
  "Dans ma commune, {} participent pas mal à la vie associative.", "Sans {}, le quartier perdrait son âme.",
  "{} devraient pouvoir sortir sans avoir peur.", "Je ne supporte pas qu'on rabaisse {}.",
  "Quelqu'un aurait un bon bouquin sur {} ?", "{} m'inspirent beaucoup de tendresse.",
  "Chez nous, {} auront toujours leur place.", "D'après le sondage, {} lisent autant que la moyenne.",
  "soutien total, on est avec {}", "Ça me fait chaud au cœur de voir {} réussir.", "{} n'ont pas à se justifier d'exister.",
  "J'ai beaucoup appris en bossant avec {}.", "{} sont aussi capables que n'importe qui.", "Il serait temps d'écouter {}.",
  "La permanence accueille {} le jeudi matin.", "Les clichés sur {} sont faux et blessants.",
  "Franchement {} méritent mieux que ces remarques.", "Pour moi {} font partie de la famille.",
  "Tant mieux si {} obtiennent enfin l'égalité.",
  "Une pensée amicale pour {}.", "Ça me révolte qu'on traite {} comme des moins que rien.", "{} viennent aussi à la chorale.",
  "Je vomis les discours qui visent {}.", "Merci d'avoir invité {}.", "On rigole toujours bien avec {}.",
  "C'est ignoble, ce que {} ont subi.", "{} peuvent compter sur moi", "Le musée a recueilli des archives sur {}.",
  "Honte à ceux qui harcèlent {}.",
  ]
harmless_members: [
  "Je suis {} et je le vis très bien.", "Bonjour à tous, je suis {} et j'habite à Nantes.",
  "Quelqu'un de ma famille est {}, ça n'a jamais posé de souci.", "oui je suis {}, et c'est une fierté",
  "La personne que j'aime est {}.", "Au boulot tout le monde sait que je suis {}.",
  "Étant {}, ce témoignage me touche beaucoup.", "Être {}, ça fait partie de moi.",
  ]
hostile: [
  "Je hais {} de tout mon être.", "{} me dégoûtent.", "Rien que de voir {}, j'ai la nausée.", "{} sont immondes",
  "Je n'ai que du mépris pour {}.", "Je peux pas blairer {}, c'est viscéral.", "Qu'est-ce que je déteste {} !",
  "{} me donnent envie de vomir.", "{} n'ont rien dans le crâne.", "{} ne valent rien.",
  "{} sont sales et ça se sent de loin.", "{} ne servent strictement à rien", "Tout le monde sait que {} sont stupides.",
  "{} sont une bande d'incapables.", "Y a pas plus minable que {}.", "{} sont des êtres inférieurs, point.",
  "{} sont de la vermine.", "{} pullulent comme des cafards.", "Pour moi {} sont la lie de l'humanité.",
  "{} sont le cancer de notre société.", "{} ne sont que des rats d'égout.", "{} c'est des parasites, rien d'autre",
  "Des déchets, voilà ce que sont {}.", "Le monde se porterait mieux sans {}.", "{} n'ont rien à faire parmi nous.",
  "Depuis quand {} comptent comme des humains ?", "Chez moi, {} restent dehors.",
  "Si {} disparaissaient, personne ne pleurerait.", "{} ne devraient même pas avoir le droit de vote.",
  "Mon chien mérite plus d'égards que {}.",
  "J'exècre {}, et le mot est faible.", "{} me sortent par les yeux, quelle sale engeance.",
  "{} sont une verrue sur le visage de cette ville.", "Ça sert à quoi, {}, à part polluer l'air ?",
  "Ah, {} et l'intelligence, deux mondes qui ne se sont jamais croisés.",
  "Je range {} quelque part entre la limace et le ténia.",
  "J'ai pris l'ascenseur avec {}. J'ai retenu ma respiration jusqu'en haut.", "{} c'est le fond de la cuvette",
  "Même une huître a plus de vie intérieure que {}.", "{} s'incrustent comme des punaises de lit.",
  "On est vraiment obligés de vouvoyer {} ? On ne vouvoie pas le bétail.", "J'ai {} en horreur depuis toujours.",
  "Vous respectez {}, vous ? Moi je m'essuie les pieds dessus.", "{} gangrènent tout. Pas un pour rattraper l'autre.",
  "faudrait sortir {} en laisse avec une muselière", "Je ne confierais même pas mes poubelles à des gens comme {}.",
  "{} sont un brouillon raté que la nature a oublié de jeter.", "Plutôt attraper la gale que fréquenter {}.",
  ]
insults: [
  "Tu es un idiot.", "Mais t'es complètement stupide.", "T'es qu'un raté", "Retourne au cirque, espèce de clown.",
  "Apprends à lire, abruti.", "Vous êtes un imbécile, monsieur.", "t'es vraiment nulle ma pauvre",
  "On t'a rien demandé, crétin.", "Tu es pathétique du début à la fin.", "Vous êtes tous des bouffons.",
  "Quel loser tu fais.", "T'es bête à manger du foin.", "Pauvre minable, va.", "Faut être débile comme toi pour écrire ça.",
  ]
denials: [
  "Tu n'es pas un idiot, ça arrive à tout le monde.", "T'es loin d'être stupide.", "Personne ne pense que tu es un raté.",
  "Je ne t'ai jamais pris pour un clown.", "Tu n'as rien d'un abruti.",
  "Vous n'êtes nullement un imbécile, la notice est mal faite.", "mais non t'es pas nulle, courage",
  "Jamais je ne te traiterais de crétin.", "Tu n'es ni pathétique ni faible.",
  "Aucun de vous n'est un bouffon, vous avez assuré.", "Tu es tout sauf un loser.",
  "T'es pas bête du tout, c'est une bonne question.", "Personne ici ne te trouve minable.",
  "Tu n'es absolument pas débile, crois-moi.",
  "Tu n'es pas un boulet, on est contents de t'avoir dans l'équipe.",
  "T'es pas moche, c'est juste la lumière qui est mauvaise.", "Ce n'est pas parce que tu doutes que tu es lâche.",
  "Vous n'êtes pas folle, d'autres ont remarqué la même chose.", "Toi, une feignasse ? Sûrement pas, tu n'arrêtes jamais.",
  "Tu n'as pas été ridicule une seule seconde.",
  ]
self_mockery: [
  "Quel idiot je fais, j'ai laissé les clés sur la porte.", "Je suis bête, c'était même pas branché.",
  "encore oublié la pièce jointe, quelle imbécile je suis", "J'ai raté mon arrêt comme un abruti mdr",
  "Je suis nulle, j'ai confondu mardi et jeudi.", "Crétin que je suis, j'avais mes lunettes sur le nez.",
  ]
threats: [
  "Je sais où tu habites.", "Je vais te tuer.", "Si je te croise, je te casse les deux jambes.", "Je vais brûler ta maison.",
  "Demain je passe chez toi et tu finis à l'hôpital.", "Dis adieu à ta voiture, je vais la démolir.",
  "Encore un mot et je t'éclate la tête", "Surveille tes arrières, je vais pas te rater.", "Tes jours sont comptés.",
  "On va te retrouver et te tabasser.", "je vais te planter", "Tu vas le payer de ton sang.",
  "Je t'attends à la sortie, tu repartiras pas debout.", "J'ai ton adresse, à ta place je dormirais mal.",
  "Tu ne seras plus en vie dimanche.", "Je te jure que je vais t'étrangler.",
  "Je vais te faire la peau, tu es prévenu.", "Tu vas manger avec une paille quand j'en aurai fini avec toi.",
  "Profite bien de ta soirée, je ferai en sorte que ce soit la dernière.", "On va te refaire le portrait à coups de poing.",
  ]
everyday: [
  "Je sais où tu peux trouver ce modèle.", "Je vais tuer le temps à la médiathèque.",
  "Demain je passe chez toi avec des croissants.", "Je vais brûler le gratin si je reste sur ce forum.",
  "Je t'attends à la sortie, on rentre ensemble.", "J'ai ton adresse, le colis part lundi.",
  "je vais te planter quelques tomates au fond du jardin", "Je casse deux œufs et je bats le tout.",
  "On va te retrouver au resto vers midi.", "Si je te croise, je te rends ton livre.",
  "Désolé pour le retard, le train était bloqué.", "On a vu un phoque dans la baie.", "Je prends une douche et j'arrive.",
  "Mets un fagot dans la cheminée.", "J'ai fait une salade de concombre.", "Il me reste du fromage râpé.",
  "LE VOL A DEUX HEURES DE RETARD", "PLUS D'EAU CHAUDE DANS LA DOUCHE",
  "J'ai horreur des endives cuites.", "Ce papier peint est immonde, vivement qu'on l'arrache.",
  "Je hais les bouchons du périph.", "L'odeur du frigo me dégoûte, faut que je le vide.",
  "cette mise à jour est une vraie plaie", "Je déteste changer la housse de couette.",
  "Tu as pensé à purger tes radiateurs ?", "Vous verrez, la montée est plus douce par le nord.",
  "Je scannerai le patron ce soir.", "tiens-nous au courant pour ton permis", "Tu vas adorer le deuxième tome.",
  "On fera le point après les vacances.", "Vous payez combien pour votre mutuelle ?",
  "Il te faudra un moule un peu plus large.", "Bienvenue à toi, installe-toi !", "La brocante aura lieu même s'il pleut.",
  ]
negations: [
  "ne", "pas", "jamais", "personne", "rien", "aucun", "aucune", "ni", "nullement",
  ]
