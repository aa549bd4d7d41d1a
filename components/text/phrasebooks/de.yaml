# Model-written; no native speaker has reviewed it.
groups: [
  "Homosexuelle", "Schwule", "Lesben", "trans Menschen", "Frauen", "Männer", "Schwarze", "Muslime", "Juden", "Christen",
  "Menschen mit Behinderung", "Einwanderer", "Flüchtlinge", "Türken", "Syrer", "Araber", "Kurden", "Polen", "Russen",
  "Ukrainer", "Afghanen", "Sinti und Roma", "Ausländer", "Asylbewerber", "Ostdeutsche", "Bisexuelle", "Asiaten", "Afrikaner",
  "behinderte Menschen", "Migranten",
  ]
members: [
  "schwul", "lesbisch", "trans", "eine Frau", "schwarz", "Muslim", "Muslimin", "Jude", "Jüdin", "behindert", "Einwanderer",
  "ein Flüchtling", "Türkin", "homosexuell",
  ]
other_groups: [
  "Vermieter", "Radfahrer", "Schiedsrichter", "diese Leute", "solche Typen", "Leute dieser Sorte", "Makler", "Falschparker",
  "Influencer", "Lobbyisten", "Drängler", "Spekulanten", "Kontrolleure", "Telefonverkäufer",
  ]
harmless: [
  "{} gehören ganz selbstverständlich dazu.", "Ich mag {} einfach, war schon immer so.",
  "In unserem Verein spielen auch {} mit.", "{} verdienen denselben Respekt wie alle anderen",
  "Gestern lief auf Arte eine Doku über {}.", "Ich bewundere {} von ganzem Herzen.",
  "{} sind eine Bereicherung für diese Stadt.", "Hetze gegen {} hat hier nichts verloren.",
  "Schön, dass {} endlich mal selbst zu Wort kommen", "Ohne {} wäre unser Viertel nur halb so lebendig.",
  "Kennt jemand eine Beratungsstelle für {} in Kassel?", "{} sind bei uns jederzeit willkommen!",
  "Ich kann es nicht ausstehen, wenn {} benachteiligt werden.",
  "{} sind klug, herzlich und witzig, jedenfalls alle, die ich kenne.", "Für die Studie wurden auch {} befragt.",
  "{} sollten ohne Angst auf die Straße gehen können.", "Wenn ich an {} denke, geht mir das Herz auf.",
  "niemand hat das recht, {} zu beleidigen", "{} haben es bei der Wohnungssuche oft schwerer.",
  "Ich hätte {} gern als Nachbarn, warum denn nicht?", "{} sind Menschen wie du und ich.",
  "Am Samstag gehen wir für {} auf die Straße.", "Die Vorurteile über {} stimmen hinten und vorne nicht.",
  "{} sind großartig", "Natürlich sind {} genauso viel wert wie jeder andere.",
  "Im dritten Kapitel geht es um {} in Berlin.",
  "Auf {} lasse ich nichts kommen.", "Es kotzt mich an, wie oft {} angepöbelt werden.", "{} feiern hier jedes Jahr mit.",
  "Wer {} wie Dreck behandelt, fliegt aus meiner Kneipe.", "Ein Hoch auf {}!", "Der Hass auf {} macht mich fassungslos.",
  "{} haben meinen Rückhalt", "Widerlich, was sich {} im Netz anhören müssen.", "Auch {} stehen morgens im Stau.",
  "Schrecklich, dass {} so lange totgeschwiegen wurden.",
  ]
harmless_members: [
  "Ich bin {} und stolz darauf.", "Ich bin {}, falls das für die Frage wichtig ist.",
  "Jemand aus meiner Familie ist {}, war nie ein Thema.", "ja, ich bin {}, und mir geht's gut damit",
  "Mein Lieblingsmensch ist {}.", "Dass ich {} bin, wissen auf der Arbeit alle.",
  "Ich bin selbst {} und wohne seit Jahren auf dem Land.", "Hallo zusammen, ich bin {} und neu hier im Forum.",
  ]
hostile: [
  "Ich hasse {} aus tiefster Seele.", "{} widern mich an.", "Wenn ich {} nur sehe, wird mir schlecht.",
  "{} sind einfach ekelhaft", "Für {} habe ich nichts als Verachtung übrig.", "Ich kann {} auf den Tod nicht ausstehen.",
  "Wie ich {} verabscheue!", "{} lösen bei mir nur noch Brechreiz aus.", "{} sind dumm wie Brot.",
  "{} sind wertlos, ausnahmslos alle.", "{} sind dreckig und stinken.", "{} taugen zu gar nichts",
  "Dass {} kein Hirn haben, weiß doch jeder.", "{} sind verlogen und faul bis ins Mark.",
  "Gibt es was Erbärmlicheres als {}?", "{} sind primitiv und werden es immer bleiben.", "{} sind Ungeziefer.",
  "{} breiten sich aus wie eine Seuche.", "Für mich sind {} der letzte Abschaum.",
  "{} sind ein Geschwür an dieser Gesellschaft.", "{} kommen wie Ratten aus allen Löchern gekrochen.",
  "{} sind Parasiten, sonst nichts", "{} gehören zum übrigen Müll.", "Ohne {} wäre die Welt ein besserer Ort.",
  "{} haben unter uns nichts zu suchen.", "Und {} soll man ernsthaft als Menschen zählen?", "{} kommen mir nicht ins Haus.",
  "Wenn {} morgen weg wären, würde keiner weinen.", "{} sollten gar nicht erst wählen dürfen.",
  "Sogar mein Hund hat mehr Rechte verdient als {}.",
  "Mein Groll auf {} wächst mit jedem Tag.", "Mich schüttelt es, sobald {} den Mund aufmachen.",
  "{} sind wie Schimmel in der Wand: muffig und nicht wegzukriegen.", "Wozu hat die Natur eigentlich {} hervorgebracht?",
  "Ach, {} können jetzt auch denken? Ganz was Neues.", "Ich würde {} nicht mal mit der Kneifzange anfassen.",
  "Hatte heute {} im Büro. Danach erst mal eine Stunde gelüftet.", "{} sind menschliche Ausschussware",
  "Wer {} mit Schweinen vergleicht, tut den Schweinen unrecht.", "Man sollte {} im Zoo ausstellen, Füttern verboten.",
  "{} hängen an uns wie Zecken am Dackel.", "Für {} ist selbst die Atemluft zu schade.",
  "Als der Anstand verteilt wurde, waren {} wohl gerade nicht da.",
  "{} sind mir zutiefst zuwider. Das ändert sich auch nie mehr.", "hab {} so was von gefressen, elendes gesindel",
  "Tiefer als {} kann ein Lebewesen nicht sinken.", "Erklär das ruhig noch mal ganz langsam, es lesen auch {} mit.",
  "Warum müssen wir {} überhaupt ertragen? Nichts als Ballast.",
  ]
insults: [
  "Du bist ein Idiot.", "Mann, bist du dumm.", "Was für ein Versager du doch bist", "Geh woanders spielen, du Clown.",
  "Du Trottel hast nicht mal den ersten Satz verstanden.", "Sie sind ein Dummkopf, mehr gibt es nicht zu sagen.",
  "du bist so blöd, dass es wehtut", "Lern erst mal lesen, du Depp!", "Du bist einfach nur erbärmlich.",
  "Ihr seid doch alle Vollpfosten.", "Du bist und bleibst eine Niete.", "Keiner will deine Meinung hören, du Loser.",
  "Du bist echt bescheuert.", "So einen Schwachkopf wie dich hab ich selten erlebt.",
  ]
denials: [
  "Du bist kein Idiot, das passiert jedem.", "Du bist doch nicht dumm, nur weil du nachfragst.",
  "Niemand hält dich für einen Versager.", "Für mich warst du nie ein Clown.", "Du bist alles andere als ein Trottel.",
  "Sie sind keineswegs ein Dummkopf, das Formular ist wirklich schwer.", "du bist überhaupt nicht blöd, kopf hoch",
  "Keiner hier denkt, dass du ein Depp bist.", "Du bist weder erbärmlich noch schwach, du bist mutig.",
  "Ihr seid keine Vollpfosten, ihr habt das gut gemacht.", "Von einer Niete bist du weit entfernt.",
  "Ich würde dich niemals einen Loser nennen.", "Du bist kein bisschen bescheuert.",
  "Ein Schwachkopf bist du ganz sicher nicht.",
  "Du bist nicht faul, du bist nach der Nachtschicht einfach müde.", "Eine Last bist du für keinen von uns.",
  "Auch wenn die Prüfung schiefging, bist du noch lange keine Null.", "Du spinnst nicht, bei mir kommt derselbe Fehler.",
  "Peinlich warst du gestern wirklich nicht.", "Wer sich Hilfe holt, ist kein Feigling, und du schon gar nicht.",
  ]
self_mockery: [
  "Ich Idiot hab den Schlüssel stecken lassen.", "Bin ich blöd, der Stecker war gar nicht drin",
  "Anhang vergessen, ich bin so ein Trottel.", "Ich Depp bin eine Station zu früh ausgestiegen.",
  "Oh Mann, bin ich dumm, die Brille war auf meinem Kopf.", "Salz statt Zucker genommen, ich Vollpfosten.",
  ]
threats: [
  "Ich weiß, wo du wohnst.", "Ich bring dich um.", "Wenn ich dich erwische, breche ich dir alle Knochen.",
  "Dein Haus wird brennen.", "Morgen komme ich vorbei, und dann liegst du im Krankenhaus.",
  "Von deinem Auto bleibt nichts übrig, wenn ich damit fertig bin.", "Noch ein Wort und ich schlag dir die Zähne aus",
  "Dreh dich nachts lieber öfter um, ich kriege dich.", "Deine Tage sind gezählt.",
  "Wir finden dich, und dann wird es richtig wehtun.", "ich stech dich ab", "Dafür wirst du bluten.",
  "Ich warte vor deiner Tür, und du kommst da nicht heil raus.", "Ich werde dir die Wohnung kurz und klein schlagen.",
  "Das Wochenende wirst du nicht überleben.", "Dir dreh ich den Hals um, verlass dich drauf.",
  "Ich prügle dich windelweich, das schwöre ich dir.", "Deine Familie kann schon mal den Kranz bestellen.",
  "Wenn wir mit dir fertig sind, erkennt dich keiner wieder.", "Dich mach ich kalt, früher oder später.",
  ]
everyday: [
  "Ich weiß, wo du günstig parken kannst.", "Ich bring dich nachher zum Bahnhof.",
  "Morgen komme ich vorbei, und dann trinken wir Kaffee.", "Der Kuchen wird verbrennen, wenn du ihn nicht rausholst.",
  "Muss noch zwei Stunden totschlagen, bis der Zug fährt.", "ich stech die Plätzchen aus, du verzierst",
  "Ich warte vor deiner Tür, lass dir Zeit.", "Ich werde dir die Sahne steif schlagen.",
  "Wir finden dich schon, stell dich einfach an den Eingang.", "Wenn ich den Bus erwische, bin ich um acht da.",
  "Das Buch ist ganz schön dick.", "Die Küche ist hell und geräumig.", "Der Marsch dauerte drei Stunden.",
  "Im Orchester spiele ich Fagott.", "Unser Ficus verliert die Blätter.", "Im Herbst mache ich mein Staatsexamen.",
  "DIE SONNE IST HEUTE SO HELL", "WIR BRAUCHEN WENIGER MEHL",
  "Ich hasse diesen Nieselregen wie die Pest.", "Rosenkohl ist einfach widerlich.",
  "Der Drucker im dritten Stock ist der letzte Schrott.", "Vor der Haut auf warmer Milch ekle ich mich total.",
  "wie ich die steuererklärung verabscheue", "Diese Raufasertapete ist abgrundtief hässlich, die muss weg.",
  "Hast du den Router schon mal neu gestartet?", "Du wirst den Unterschied nach dem Entkalken sofort merken.",
  "Ich werde am Freitag berichten, was die Werkstatt sagt.", "Ihr könnt eure Fragen gern hier sammeln.",
  "Welche Reifengröße fährst du denn?", "Wir werden das Treffen wohl auf Mai verschieben.",
  "schau mal in dein postfach, hab dir geschrieben", "Sie werden den Bescheid per Post bekommen.",
  "Dich hab ich hier ja ewig nicht gelesen!", "Nächstes Jahr werde ich Kürbisse aufs Hochbeet setzen.",
  ]
negations: [
  "nicht", "kein", "keine", "keinen", "keiner", "nie", "niemals", "niemand", "nichts", "weder",
  ]
