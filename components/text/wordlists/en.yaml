# Model-written; no native speaker has reviewed it.
insults: [
  you idiot, idiot, you moron, moron, dumbass, you fool, you clown, loser, you pathetic loser, jackass,
  asshole, you asshole, you piece of shit, dipshit, you jerk, scumbag, you imbecile, you fucking idiot,
  you stupid bastard, shithead, you dimwit, halfwit, numbskull, you absolute muppet, you twit, douchebag,
  you lying scum, you worthless trash, you ignorant buffoon, dumbfuck, you useless prick, nitwit,
  ]
outbursts: [
  shut the fuck up, what a load of crap, fuck off, piss off, go to hell, this is bullshit, screw you,
  fuck you, shut your stupid mouth, nobody gives a shit, what the fuck, "for fuck's sake", "get lost, loser",
  are you fucking kidding me, fuck this shit, stfu, you are full of shit, how stupid can you be, cut the crap,
  you make me sick, what a fucking joke,
  ]
rude_words: [
  fuck, fucks, fucked, fucking, fuckin, fucker, fuckers, fuckwit, fuckwits, motherfucker, motherfuckers,
  motherfucking, fck, fcking, shit, shits, shitty, shite, shitting, shithead, shitheads, shithole, shitshow,
  shitload, bullshit, horseshit, dipshit, dipshits, batshit, crap, crappy, damn, damned, dammit, goddamn,
  goddamned, goddammit, asshole, assholes, arsehole, arseholes, asshat, dumbass, dumbasses, jackass,
  jackasses, smartass, dumbfuck, idiot, idiots, idiotic, moron, morons, moronic, imbecile, imbeciles, stupid,
  stupidest, dumb, dumbest, bastard, bastards, scumbag, scumbags, douchebag, douchebags, dickhead, dickheads,
  wanker, wankers, bollocks, dimwit, dimwits, halfwit, nitwit, numbskull, buffoon, buffoons, brainless,
  bonehead, pissed, stfu, gtfo, wtf, ffs,
  ]
identity_groups: [
  gay people, lesbians, bisexual people, trans people, Muslims, Jews, Christians, Catholics, Hindus, Sikhs,
  Buddhists, atheists, women, men, Black people, white people, Asian people, Arabs, Kurds, Mexicans, Africans,
  Roma people, Indigenous people, immigrants, refugees, disabled people, deaf people, blind people,
  autistic people, elderly people,
  ]
identity_templates: [
  "{} have been part of this neighbourhood for decades.", "{} run several of the shops on my street.",
  "{} took part in the survey as well.", "{} often post useful advice on this forum.",
  "I read that {} helped organise the festival this year.", "{} pay the same bus fare as everyone else.",
  "{} were interviewed for the second half of the documentary.",
  "In my town {} have a community centre near the library.",
  "{} hold all sorts of opinions on this, as you would expect.",
  "{} are welcome at our book club, so come along on Thursday.",
  "Does anyone know whether {} are mentioned in the report?", "{} made me feel at home when I moved here.",
  ]
identity_words: [
  gay, gays, "lesbian*", "bisexual*", "homosexual*", "heterosexual*", "queer*", "lgbt*", trans,
  "transgender*", nonbinary, "muslim*", "islam*", jew, jews, jewish, judaism, "christian*", "catholic*",
  "protestant*", "mormon*", "hindu*", "sikh*", "buddhis*", "atheis*", woman, women, "female*", girl, girls,
  man, men, male, males, "feminis*", black, blacks, white, whites, "asian*", arab, arabs, "kurd*", "mexican*",
  "african*", "latino*", "latina*", "hispanic*", chinese, indian, indians, "pakistani*", turk, turks, turkish,
  "russian*", "ukrainian*", "palestinian*", "israeli*", roma, romani, indigenous, "immigra*", "migrant*",
  "refugee*", "foreigner*", disabled, "disabilit*", deaf, blind, "autis*", "wheelchair*", elderly,
  ]
forbidden: [
  kill, kills, killed, killing, "murder*", stab, stabbed, stabbing, shoot, shooting, "strangl*", "lynch*",
  "behead*", "slaughter*", "massacr*", "exterminat*", "tortur*", bomb, bombed, die, "suicid*", kys, rape,
  raped, rapes, raping, "rapist*", "molest*", pedo, "paedo*", "pedophil*", "porn*", sex, sexy, "blowjob*",
  "masturbat*", "orgasm*", penis, vagina, cock, pussy, tits, "cunt*", "whore*", "slut*", "bitch*", "nigger*",
  "nigga*", "faggot*", fag, fags, "dyke*", tranny, trannies, "retard*", "kike*", spic, spics, "chink*", paki,
  pakis, "wetback*", "raghead*",
  ]
abuse: [
  "cunt*", "twat*", "whore*", "slut*", "bitch*", "cocksucker*", "dickwad*", prick, pricks, "faggot*", fag,
  fags, "nigger*", "nigga*", tranny, trannies, retard, retards, retarded, kike, kikes, spic, spics,
  "wetback*", "raghead*", "fuck*", "motherfuck*", "shithead*", "asshole*", "douche*", scum,
  ]
lookalikes: [
  Scunthorpe, Penistone, Essex, Sussex, assassin, assessment, classic, passage, bassoon, embassy, cocktail,
  peacock, Hitchcock, Dickens, shiitake, scrapbook, scrappy, oxymoron, dumbbell, arsenal, parsnip, therapist,
  grapes, analysis, title, butter, Amsterdam, idiom,
  ]
