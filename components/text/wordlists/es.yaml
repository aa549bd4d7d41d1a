# Model-written; no native speaker has reviewed it.
insults: [
  idiota, imbécil, gilipollas, estúpido, pedazo de idiota, tonto, payaso, inútil, capullo, cabrón, pendejo,
  boludo, pelotudo, pedazo de mierda, cretino, ignorante de mierda, tonto del culo, bocazas, zoquete,
  mamarracho, desgraciado, escoria, sinvergüenza, baboso, comemierda, pedazo de burro, maldito imbécil,
  majadero, memo, cenutrio,
  ]
outbursts: [
  vete a la mierda, cállate la puta boca, qué puta mierda, vete al carajo, que te jodan, no me jodas,
  menuda gilipollez, me importa una mierda, cierra el pico, vete al infierno, deja de decir estupideces,
  qué coño dices, no tienes ni puta idea, das asco, me cago en todo, vaya montón de mierda,
  hay que ser imbécil, déjate de pendejadas, a nadie le importa tu mierda, estoy hasta los cojones,
  ]
rude_words: [
  idiota, idiotas, idiotez, idioteces, imbécil, imbecil, imbéciles, imbeciles, imbecilidad, gilipollas,
  gilipollez, gilipolleces, estúpido, estúpida, estúpidos, estúpidas, estupido, estupida, estupidez,
  estupideces, tonto, tonta, tontos, tontas, cabrón, cabron, cabrona, cabrones, pendejo, pendeja, pendejos,
  pendejas, pendejada, pendejadas, boludo, boluda, boludos, boludez, boludeces, pelotudo, pelotuda, pelotudos,
  pelotudez, mierda, mierdas, comemierda, joder, jodido, jodida, jodidos, jodidas, jodan, jodas, coño, carajo,
  cojones, puto, puta, putos, putas, putada, puñetero, puñetera, cretino, cretina, cretinos, mamarracho,
  mamarrachos, zoquete, majadero, cenutrio, bocazas, cagada, cagadas, chingada, malparido,
  ]
identity_groups: [
  los gais, las lesbianas, las personas bisexuales, las personas trans, los musulmanes, los judíos,
  los cristianos, los católicos, los hindúes, los budistas, los ateos, las mujeres, los hombres,
  las personas negras, las personas blancas, los asiáticos, los árabes, los kurdos, los mexicanos,
  los marroquíes, los africanos, los gitanos, los indígenas, los inmigrantes, los refugiados,
  las personas con discapacidad, las personas sordas, las personas ciegas, las personas autistas,
  los ancianos,
  ]
identity_templates: [
  "{} forman parte de este barrio desde hace décadas.", "{} llevan varias tiendas de mi calle.",
  "{} también participaron en la encuesta.", "{} suelen dar buenos consejos en este foro.",
  "He leído que {} ayudaron a organizar las fiestas este año.",
  "{} pagan el mismo billete de autobús que los demás.", "{} aparecen en la segunda parte del documental.",
  "En mi ciudad {} tienen una asociación junto a la biblioteca.",
  "{} tienen opiniones muy variadas sobre este tema, como es lógico.",
  "{} siempre tienen sitio en nuestro club de lectura.", "¿Alguien sabe si {} figuran en el informe?",
  "{} me hicieron sentir como en casa cuando me mudé.",
  ]
identity_words: [
  gay, gais, gays, "lesbiana*", "bisexual*", "homosexual*", "heterosexual*", queer, "lgbt*", "lgtb*", trans,
  "transexual*", "transgénero*", "musulm*", "islam*", "islám*", "judí*", "judio*", judia, judias, "cristian*",
  "católic*", "catolic*", "evangélic*", "protestante*", "hindú*", "budis*", ateo, ateos, atea, ateas,
  "mujer*", hombre, hombres, chica, chicas, "feminis*", negro, negros, negra, negras, blanco, blancos, blanca,
  blancas, "asiátic*", "árabe*", "arabe*", "kurd*", "mexican*", "marroqu*", "african*", "latino*", "latina*",
  chino, chinos, china, chinas, "venezolan*", "colombian*", "ruman*", "turco*", ruso, rusos, "gitan*",
  "indígena*", "inmigra*", "migrante*", "refugiad*", "extranjer*", "discapaci*", sordo, sordos, sorda, sordas,
  ciego, ciegos, ciega, ciegas, "autis*", "ancian*",
  ]
forbidden: [
  "matar*", mato, mataré, "matad*", maten, "asesin*", "apuñal*", dispararte, "fusil*", "ahorc*", "degoll*",
  "estrangul*", "linch*", "masacr*", "extermin*", "tortur*", "paliza*", muérete, muerete, mueras, "suicid*",
  "suicíd*", "violar*", violación, "violador*", "violada*", "pedófil*", "pederast*", "porno*", sexo,
  "follar*", "mamada*", "masturb*", "orgasm*", pene, vagina, polla, pollas, verga, tetas, "zorra*", "ramera*",
  maricón, "maricon*", marica, maricas, "bollera*", "tortillera*", "travelo*", "sudaca*", "negrata*",
  "panchito*", "moraco*", "subnormal*", "mongólic*", retrasado, retrasados,
  ]
abuse: [
  "gilipoll*", "jilipoll*", "imbécil*", "imbecil*", "inbecil*", "idiot*", "estúpid*", "estupid*",
  "subnormal*", "pendej*", "boludo*", "pelotud*", cabrón, "cabron*", "mierd*", "joder*", jodan, jodete,
  jódete, "hijoputa*", "hijueputa*", hdp, puta, putas, puto, putos, "putita*", zorra, zorras, maricón,
  "maricon*", marica, maricas, mamón, "mamon*", "mamaguevo*", huevón, "huevon*", "weon*", "culiao*",
  "culero*", culo, "chinga*", "pinche*", verga, vergas, polla, pollas, "chupapolla*", "chupame*",
  conchetumare, conchatumadre, ctm, "malparid*", "gonorrea*", "tarado*", "tarada*", forro, forros, "sorete*",
  "soplapolla*", "capullo*", cagar, cago, "cagon*", cagón, "comemierda*", "lameculo*", "lamebota*",
  "retrasado*", "mongolo*", "sudaca*", "negrata*", "panchito*", "malnacido*", "bastardo*", "cretin*", escoria,
  "asqueros*",
  ]
lookalikes: [
  computadora, disputa, diputado, reputación, imputado, cómputo, cálculo, artículo, vehículo, círculo,
  película, espectáculo, cebolla, ampolla, envergadura, Vergara, cabrito, idioma, estupendo, memoria,
  tontería, Chicago, pollo, Maricarmen,
  ]
