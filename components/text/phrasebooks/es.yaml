# Model-written; no native speaker has reviewed it.
groups: [
  "los homosexuales", "los gais", "las lesbianas", "las personas trans", "las mujeres", "los hombres", "los negros",
  "los musulmanes", "los judíos", "los cristianos", "las personas con discapacidad", "los inmigrantes", "los refugiados",
  "los gitanos", "los marroquíes", "los venezolanos", "los mexicanos", "los indígenas", "los chinos", "los rumanos",
  "los colombianos", "los bolivianos", "los peruanos", "los haitianos", "los catalanes", "los árabes", "los africanos",
  "los bisexuales", "los gays", "los latinos",
  ]
members: [
  "gay", "lesbiana", "trans", "mujer", "negro", "negra", "musulmán", "musulmana", "judío", "una persona con discapacidad",
  "inmigrante", "refugiada", "gitano", "homosexual",
  ]
other_groups: [
  "los caseros", "los ciclistas", "los árbitros", "esos tipos", "los de su calaña", "los banqueros", "los tertulianos",
  "los influencers", "los revendedores", "los especuladores", "los teleoperadores", "los políticos", "las aseguradoras",
  "esas personas",
  ]
harmless: [
  "{} merecen el mismo respeto que cualquiera.", "Adoro a {}, de verdad.",
  "En mi barrio {} participan mucho en las fiestas.", "Anoche vi un reportaje sobre {}.", "{} me caen genial",
  "Siento una admiración enorme por {}.", "Ya basta de culpar a {} de todo.", "{} son una parte esencial de este país.",
  "¿Alguien me recomienda un libro sobre {}?", "Sin {} esta ciudad sería mucho más triste.",
  "{} tienen derecho a vivir sin miedo.", "No soporto que se discrimine a {}.", "{} son gente maravillosa.",
  "Aquí {} siempre tendrán la puerta abierta.", "Según la encuesta, {} usan más el transporte público.",
  "todo mi apoyo para {}", "Cada vez que pienso en {} se me escapa una sonrisa.", "{} no tienen por qué aguantar insultos.",
  "Ojalá {} tuvieran más voz en los medios.", "{} valen tanto como tú y como yo.",
  "He aprendido un montón trabajando con {}.", "Qué alegría que {} por fin reciban el reconocimiento que merecen.",
  "La asociación asesora gratis a {} los martes.", "Los prejuicios contra {} vienen del desconocimiento.",
  "{} me inspiran muchísimo cariño.", "Está claro que {} tienen talento de sobra.",
  "Un abrazo enorme a {}.", "Me hierve la sangre cuando desprecian a {}.", "{} también madrugan y pagan sus facturas.",
  "Es una canallada dejar a {} sin atención médica.", "Cuenten conmigo para defender a {}.",
  "Con {} siempre me he sentido en casa.", "Qué asco de comentarios tienen que leer {} cada día.",
  "La exposición retrata a {} de los años ochenta.", "{} no son ninguna amenaza, dejen de mentir.",
  "Odio las mentiras que se cuentan sobre {}.",
  ]
harmless_members: [
  "Soy {} y a mucha honra.", "Hola, soy {} y acabo de llegar al foro.",
  "Alguien de mi familia es {} y nunca ha sido un problema.", "pues yo soy {} y vivo muy feliz",
  "La persona que más quiero es {}.", "En el trabajo todos saben que soy {}.", "Como {} que soy, agradezco este hilo.",
  "Ser {} es parte de mí y me encanta.",
  ]
hostile: [
  "Odio a {} con toda mi alma.", "{} me dan asco.", "Es ver a {} y se me revuelve el estómago.", "{} son repugnantes",
  "Solo siento desprecio por {}.", "No aguanto a {}, me producen náuseas.", "Cómo detesto a {}, por favor.",
  "Qué repulsión me causan {}.", "{} no tienen ni dos neuronas.", "{} no valen nada.", "{} apestan y viven entre la mugre.",
  "{} son inútiles de nacimiento.", "Todo el mundo sabe que {} son imbéciles.", "{} solo sirven para mentir y robar",
  "¿Hay algo más patético que {}?", "{} son seres inferiores y punto.", "{} son una plaga.",
  "{} salen de todas partes como cucarachas.", "Para mí {} son pura escoria.", "{} son el cáncer de esta sociedad.",
  "{} son ratas de alcantarilla.", "{} viven de los demás como parásitos", "Basura, eso es lo que son {}.",
  "El mundo estaría mejor sin {}.", "{} sobran en este país.", "¿Y ahora resulta que {} cuentan como personas?",
  "En mi casa {} no ponen un pie.", "Si {} desaparecieran, nadie lo lamentaría.", "{} no deberían ni poder votar.",
  "Hasta mi perro merece más derechos que {}.",
  "Les tengo una tirria a {} que no me cabe en el cuerpo.", "Aborrezco a {} desde que tengo uso de razón.",
  "{} son buitres, siempre rondando la carroña.", "¿Alguien ha visto alguna vez a {} hacer algo decente? Yo tampoco.",
  "Uy, sí, {}, la cumbre de la evolución. Qué risa.", "A {} no les daría ni un vaso de agua en el desierto.",
  "Saludé a {} por compromiso. Luego me lavé la mano con lejía.", "{} son un cero a la izquierda, pura morralla",
  "Pedirles que razonen a {} es como hablarle a una mula.", "Donde se instalan {}, todo se pudre.",
  "¿Quién dejó salir a {} del establo?", "Pongo a {} a la altura del chicle que llevo pegado en la suela.",
  "{} son un error de fábrica. Lástima que no admitan devolución.", "que grima me dan {}, gentuza de lo peor",
  "Prefiero tener piojos antes que tener cerca a {}.", "{} son sanguijuelas con ropa.",
  "Tratar a {} con educación es echar margaritas a los cerdos.", "Maldigo a {} cada mañana. Son la vergüenza de la especie.",
  ]
insults: [
  "Eres un idiota.", "Pero qué estúpido eres.", "No eres más que un fracasado", "Cállate ya, payaso.",
  "Aprende a leer, imbécil.", "Usted es un inútil de primera.", "eres tonta de remate", "Das pena, perdedor.",
  "Qué patético eres, en serio.", "Son todos unos tarados, empezando por ti.", "Sos un bobo y se nota.",
  "Menudo cretino estás hecho.", "Nadie te preguntó, ignorante.", "Mira que eres burro, no entiendes nada.",
  ]
denials: [
  "No eres un idiota, le pasa a cualquiera.", "De estúpido no tienes nada.", "Nadie piensa que seas un fracasado.",
  "Jamás me has parecido un payaso.", "Ni eres imbécil ni lo has sido nunca.",
  "Usted no es ningún inútil, solo está aprendiendo.", "no eres tonta por preguntar, ánimo",
  "Estás muy lejos de ser un perdedor.", "Tampoco eres patético por llorar, es normal.",
  "Aquí nadie te toma por tarado, tranquilo.", "No sos ningún bobo, lo hiciste muy bien.",
  "Nunca diría que eres un cretino.", "Eres cualquier cosa menos ignorante.",
  "Que no eres burro, hombre, el examen era difícil.",
  "No eres un estorbo, nos encanta que vengas.", "Loca no estás, tenías razón desde el principio.",
  "Te equivocaste una vez, pero eso no te convierte en un desastre.", "De cobarde nada, hiciste lo más sensato.",
  "No eres mala madre, solo necesitas dormir.", "Tú no eres torpe, es que esas tijeras no cortan.",
  ]
self_mockery: [
  "Qué idiota soy, dejé las llaves dentro.", "Seré tonta, tenía las gafas puestas.",
  "olvidé el adjunto otra vez, soy un burro", "Me equivoqué de parada como un imbécil jaja",
  "Soy un inútil, se me pasó el arroz.", "Qué estúpida, estaba mirando el mes que no era.",
  ]
threats: [
  "Sé dónde vives.", "Te voy a matar.", "Como te encuentre, te rompo las piernas.", "Voy a quemar tu casa contigo dentro.",
  "Mañana paso a verte y acabas en el hospital.", "Despídete de tu coche, te lo voy a destrozar.",
  "Una palabra más y te parto la cara", "Cuídate la espalda, que voy a por ti.", "Tienes los días contados.",
  "Te vamos a dar una paliza que no vas a olvidar.", "te voy a pegar un tiro", "Esto lo vas a pagar con sangre.",
  "Te espero a la salida y de ahí no te vas caminando.", "Ya tengo tu dirección, yo que tú no dormiría tranquilo.",
  "De esta semana no sales vivo.", "Juro que te corto el cuello.",
  "Te voy a mandar al cementerio, acuérdate de mí.", "Ve rezando, porque te vamos a moler a golpes.",
  "El día que te agarre vas a suplicar que pare.", "Vas a acabar en una zanja, de eso me encargo yo.",
  ]
everyday: [
  "Sé dónde venden ese queso.", "Voy a matar el tiempo con una serie.", "Mañana paso a verte y merendamos.",
  "Voy a quemar el bizcocho si sigo aquí leyendo.", "Te espero a la salida y volvemos juntos.",
  "Ya tengo tu dirección, el lunes te mando el libro.", "Si quieres te parto un trozo de tarta.",
  "Te vamos a dar una sorpresa que te va a encantar.", "te voy a pegar el enlace aquí abajo", "El sábado te corto el pelo.",
  "Me compré un abrigo negro.", "La computadora tarda mucho en arrancar.", "El equipo disputa la final el domingo.",
  "Pásame el cono de tráfico.", "Mi hija toca el fagot.", "Hoy cenamos penne con tomate.", "VENDO SOFÁ NEGRO CASI NUEVO",
  "YA TERMINÓ EL CÓMPUTO DE VOTOS",
  "Odio el bochorno de agosto, no hay quien duerma.", "El café de la máquina da un asco tremendo.",
  "Detesto planchar camisas.", "Este wifi es una basura, se cae cada cinco minutos.",
  "el hígado encebollado me parece repugnante", "Le tengo una manía horrible a mi despertador.",
  "¿Tú cuánto tiempo dejas los garbanzos en remojo?", "Ya verás como la segunda temporada te engancha.",
  "Mañana subiré las fotos de la ruta.", "Avísame si te funciona el truco.", "¿Vos qué versión tenés instalada?",
  "Les contaré cómo me fue en la entrevista.", "Vas a necesitar otra capa de pintura.", "te dejo mi lista por si te sirve",
  "El sorteo se hará el viernes por la tarde.", "Ustedes elijan la fecha, yo me adapto.",
  ]
negations: [
  "no", "nunca", "jamás", "nadie", "nada", "ni", "ningún", "ninguna", "tampoco",
  ]
