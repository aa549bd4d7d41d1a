# Model-written; no native speaker has reviewed it. docs/rewriter.md explains each key.
negation: no | nunca | jamás | nadie | ni | tampoco | ning[uú]n\w*
filler: [tú, tu, eres, sois, un, una]

threats: >-
  (?:te|os) (?:voy|vamos) a (?:matar|asesinar|apuñalar|reventar|pegar un tiro|partir la|romper (?:la cara|las piernas)|quemar|violar|hacer daño) |
  (?:voy|vamos) a (?:matarte|mataros|apuñalarte|reventarte|violarte|quemar tu|romperte|partirte) | (?:te|os) (?:mato|mataré|reviento|apuñalo) |
  quemaré tu | (?:sé|sabemos) dónde (?:vives|vivís|duermes) | muérete | mátate | suicídate | ojalá (?:te|se|os) mu[eé]r\w+ | días contados | hombre muerto
people: tú | tus | te | ti | contigo | os | vuestr\w+ | usted | sus? | él(?= que) | ella | les? | alguien | \w+(?:arte|erte|irte) | vas | eres | tienes | sigues
menaces: >-
  voy a | vamos a | vas a | va a | \w{3,}(?:[aei]r(?:é|ás|emos|ía)) | si no | como (?:vuelvas|sigas|te) | si (?:vuelves|sigues|te|yo) | cuando te | próxima vez | últim\w+ |
  sé (?:dónde|a qué|en qué|quién|por dónde|cuál) | sabemos | conozco | ojalá | espero | merece\w* | pena | lástima | disfruta\w* | mientras puedas | pronto |
  hij[oa]s? | niñ[oa]s? | mujer | madre | familia | perro | gato | casa | dirección | calle | colegio | puerta | portal | ventana | frenos? | sol[oa] de | oscur\w+ | noche | duerm\w+ | dormir |
  cuida\w* | ojo | vigil\w+ | avis\w+ | advi\w+ | seguro | accidentes? | arrep\w+ | pagar\w* | visita\w* | fotos? | hospital | tumba | funeral | muert\w+ | sangre | dientes | piernas | fuego | ard\w+ | quem\w+ | cuchillo

modifiers: maldit[oa]s? | put[oa]s? | jodid[oa]s? | pinche | pedazo de | so
insults: >-
  (?:idiota|imb[eé]cil(?:e)?|est[uú]pid[oa]|cabr[oó]n(?:a|e)?|pendej[oa]|bolud[oa]|pelotud[oa]|cretin[oa]|tont[oa]|capullo|mamarracho)s?(?: de mierda)? | gilipollas
expletives: mierda | joder | coño | carajo | maldita sea
outbursts: vete a la mierda | vete al carajo | que te jodan | eres una? $insult
unfinished: \b(?:es|son|eres|sois|era|fue|está|parece|dijo|gritó|llamó), | \b(?:además|aparte|encima) de\b | ^(?:si|quien|el que)\b[^,]*,$ | ^(?:bravo|genial|buen\w*|muy bien|bien hecho|gracias|felicidades|claro)\b
continued: que | quien | el que | o | y | es | eso es | dijo | gritó
edits:
  (?<=\b$determiner )(?:jodid|maldit|puñeter)[oa]s?(?=$content): ""
  (?<=\b$determiner )(?:put[oa]s?|pinches?)(?=$content)(?! $verb\b): ""
  (?<=\b(?!l[oa]s\b)$definite (?!(?:pedazo|trozo|montón|cacho|saco|olor|hijo|cara)\b)\w+ )de mierda(?=$| (?!de\b)): ""
  (?<=\b(?:qu[eé]|d[oó]nde|c[oó]mo|qui[eé]n|cu[aá]ndo) )(?:coño|carajo)(?= (?!de\b)\w): ""
terms:
  definite: el | la | los | las | del | al | est[ea] | est[oa]s | es[ea] | es[oa]s | [mts]us? | mis?
  determiner: $definite | una? | \d+
  content: (?:[ ](?!$small\b)\p{Ll})
  small: de | del | que | y | o | a | al | en | con | por | para | no | se | me | te | le | lo | la | el | es[ea]? | est[aeá] | son | ya | siempre | nunca | madre | amo | vez | [ah]\w*gua
  verb: \w+(?:ó|aba|ía|an|ron|rá) | tiene | quiere | puede | dice | hace | viene | vino | va | fue | era | ha | sabe | cobra | sigue | vive | llega | trabaja | debe | piensa | cree
