# Model-written; no native speaker has reviewed it.
groups: [
  "gli omosessuali", "i gay", "le lesbiche", "le persone trans", "le donne", "gli uomini", "i neri", "i musulmani",
  "gli ebrei", "i cristiani", "le persone con disabilità", "gli immigrati", "i rifugiati", "i rom", "i rumeni",
  "gli albanesi", "i marocchini", "i cinesi", "i meridionali", "i napoletani", "gli africani", "gli arabi", "gli ucraini",
  "i tunisini", "i nigeriani", "i migranti", "gli stranieri", "i bisessuali", "i disabili", "i siciliani",
  ]
members: [
  "gay", "lesbica", "trans", "una donna", "nero", "nera", "musulmano", "musulmana", "ebreo", "disabile", "un immigrato",
  "una rifugiata", "rom", "omosessuale",
  ]
other_groups: [
  "i padroni di casa", "i ciclisti", "gli arbitri", "quelli lì", "quelli della loro risma", "i banchieri", "gli influencer",
  "i bagarini", "gli agenti immobiliari", "i politici", "i cacciatori", "gli amministratori di condominio", "i controllori",
  "certe persone",
  ]
harmless: [
  "{} meritano rispetto come chiunque altro.", "Io adoro {}, davvero.",
  "Ieri in tv hanno intervistato {} del mio quartiere.", "{} sono persone splendide", "Ho una stima enorme per {}.",
  "Basta prendersela con {}!", "{} sono una ricchezza per questo paese.",
  "Da noi {} partecipano spesso alle iniziative del comune.", "Senza {} questa città sarebbe più povera.",
  "{} hanno il diritto di vivere senza paura.", "Non sopporto chi discrimina {}.", "Conoscete un bel libro che racconti {}?",
  "{} mi mettono sempre di buon umore.", "A casa mia {} troveranno sempre la porta aperta.",
  "Il sondaggio ha coinvolto anche {}.", "io sto con {}, sempre", "Che bello vedere {} ottenere finalmente giustizia.",
  "{} non devono giustificarsi con nessuno.", "Lavorando con {} ho imparato tantissimo.", "{} valgono quanto me e te.",
  "Sarebbe ora di ascoltare {}.", "Lo sportello per {} apre il giovedì.", "I pregiudizi contro {} nascono dalla paura.",
  "secondo me {} hanno tanto da insegnarci", "Provo un grande affetto per {}.", "{} fanno parte della nostra storia.",
  "Un applauso per {}, ci voleva.", "Mi fa una rabbia tremenda vedere {} subire soprusi.", "Alla sagra c'erano anche {}.",
  "È uno schifo che {} debbano ancora nascondersi.", "Con {} mi trovo benissimo.", "Guai a chi tocca {}.",
  "Il regista racconta {} con molta delicatezza.", "Detesto le battute crudeli contro {}.",
  "ringrazio {} per la bella accoglienza", "Insultare {} è da vigliacchi.",
  ]
harmless_members: [
  "Sono {} e cammino a testa alta.", "Ciao a tutti, sono {} e scrivo da Bari.",
  "Una persona della mia famiglia è {} e non è mai stato un problema.", "sì sono {} e sto benissimo così",
  "La persona che amo è {}.", "In ufficio lo sanno tutti che sono {}.", "Essendo {}, questo tema mi sta a cuore.",
  "Essere {} fa parte di me.",
  ]
hostile: [
  "Odio {} con tutto il cuore.", "{} mi fanno schifo.", "Appena vedo {} mi si rivolta lo stomaco.", "{} sono ripugnanti",
  "Per {} provo solo disprezzo.", "Non posso soffrire {}, mi danno la nausea.", "Quanto detesto {}!",
  "{} fanno proprio ribrezzo.", "{} non hanno un briciolo di cervello.", "{} non valgono niente.",
  "{} puzzano e vivono nel sudiciume.", "{} sono inutili, dal primo all'ultimo", "Lo sanno tutti che {} sono imbecilli.",
  "{} sanno solo mentire e rubare.", "{} sono gente stupida e miserabile.", "{} sono esseri inferiori, punto.",
  "{} sono una piaga.", "{} spuntano ovunque come scarafaggi.", "Per me {} sono feccia.",
  "{} sono il cancro di questa società.", "{} non sono altro che topi di fogna.", "{} sono parassiti e basta",
  "Spazzatura, ecco cosa sono {}.", "Senza {} si starebbe tutti meglio.", "Tra noi non c'è posto per {}.",
  "E da quando {} contano come persone?", "In casa mia {} non ci mettono piede.",
  "Se {} sparissero non piangerebbe nessuno.", "{} non dovrebbero nemmeno votare.", "Il mio cane merita dei diritti, {} no.",
  "Covo un rancore per {} che mi porterò nella tomba.", "{} mi fanno venire l'orticaria, che gentaglia.",
  "{} sono sciacalli travestiti da gente perbene.", "Ma {} li fanno con gli scarti o cosa?",
  "Che sorpresa, {} camminano su due zampe. Chi l'avrebbe detto.", "Non vorrei {} neanche come zerbino.",
  "Ho avuto {} al tavolo accanto. Mi è passata la fame.", "{} sono zavorra, roba da rottamare",
  "Tra {} e un mucchio di letame scelgo il letame, almeno concima.",
  "{} divorano tutto come le cavallette e lasciano il deserto.", "Parlare con {}? Tanto vale ragliare.",
  "Aborro {}, mi disgusta perfino sentirne il nome.", "Darwin avrebbe cambiato idea se avesse conosciuto {}.",
  "{} sono marci dentro. Non se ne salva mezzo.", "per {} il porcile è pure troppo lusso",
  "Considero {} la melma sul fondo dello stagno.", "Chi ha dato il permesso di parola a bestie come {}?",
  "Quando passano {}, sputo per terra.",
  ]
insults: [
  "Sei un idiota.", "Ma quanto sei stupido.", "Sei solo un fallito", "Torna al circo, pagliaccio.",
  "Impara a leggere, imbecille.", "Lei è un cretino, se lo lasci dire.", "sei proprio scema",
  "Nessuno ti ha chiesto niente, sfigato.", "Sei patetico come pochi.", "Siete una massa di buffoni.",
  "Che razza di deficiente che sei.", "Sei un incapace e lo sarai sempre.", "Stai zitto, ignorante.",
  "Solo un somaro come te poteva scriverlo.",
  ]
denials: [
  "Non sei un idiota, capita a tutti.", "Sei tutt'altro che stupido.", "Nessuno pensa che tu sia un fallito.",
  "Non ti ho mai considerato un pagliaccio.", "Non sei mica imbecille, era difficile davvero.",
  "Lei non è affatto un cretino, il modulo è scritto male.", "ma no che non sei scema, forza",
  "Sei ben lontano dall'essere uno sfigato.", "Non sei né patetico né debole.",
  "Nessuno di voi è un buffone, siete stati bravi.", "Mai e poi mai ti darei del deficiente.",
  "Non sei per niente incapace, stai imparando.", "Fare domande non ti rende ignorante.", "Di somaro non hai proprio nulla.",
  "Non sei una frana, ti manca solo un po' di pratica.", "Non sei noiosa, ti ascolterei per ore.",
  "Hai avuto paura, ma questo non fa di te un codardo.", "Nessuno ti vede come un peso, resta quanto vuoi.",
  "Tonto tu? Neanche per sogno, hai capito prima di me.", "Non sei una brutta persona, hai solo avuto una giornata storta.",
  ]
self_mockery: [
  "Che idiota che sono, ho lasciato le chiavi dentro.", "Sono proprio scema, la spina era staccata.",
  "di nuovo senza allegato, sono un cretino", "Ho sbagliato fermata come un imbecille ahah",
  "Stupida io, guardavo il mese sbagliato.", "Sale nel caffè, sono un somaro.",
  ]
threats: [
  "So dove abiti.", "Ti ammazzo.", "Se ti prendo ti spezzo le gambe.", "Ti brucio la casa.",
  "Domani passo da te e ti mando all'ospedale.", "Saluta la tua macchina, te la distruggo.",
  "Un'altra parola e ti spacco la faccia", "Guardati le spalle, vengo a prenderti.", "Hai i giorni contati.",
  "Ti troveremo e ti riempiremo di botte.", "giuro che ti sparo", "Questa la pagherai col sangue.",
  "Ti aspetto fuori e a casa intero non ci torni.", "Ho il tuo indirizzo, fossi in te non dormirei tranquillo.",
  "A domenica non ci arrivi vivo.", "Ti taglio la gola, è una promessa.",
  "Ti faccio fuori, dovesse essere l'ultima cosa che faccio.", "Finirai sottoterra e ti ci metterò io.",
  "Prega di non incontrarmi, perché ti massacro.", "Ti gonfio di pugni finché non ti reggi più in piedi.",
  ]
everyday: [
  "So dove vendono quel ricambio.", "Ammazzo il tempo con le parole crociate.", "Domani passo da te e ti porto le arance.",
  "Se non sto attenta brucio la crostata.", "Ti aspetto fuori così torniamo insieme.",
  "Ho il tuo indirizzo, spedisco lunedì.", "Vengo a prenderti in stazione alle sei.", "ti taglio una fetta di torta?",
  "Spacco un po' di legna e arrivo.", "Ti troveremo un posto per dormire, tranquillo.", "Stasera penne al pomodoro.",
  "Il muratore ha dimenticato la cazzuola.", "Mio figlio studia fagotto al conservatorio.", "Ho raccolto un cesto di fichi.",
  "Abbiamo visto una foca allo zoo.", "Il cane dorme nella cuccia.", "PENNE E QUADERNI IN OFFERTA", "FA UN CALDO ASSURDO",
  "Odio la nebbia, non si vede a un metro.", "La pasta scotta mi fa proprio schifo.",
  "Questa lavatrice è un catorcio insopportabile.", "Detesto il rumore del trapano la domenica.",
  "che ribrezzo la muffa nella doccia", "La trippa per me è rivoltante, non ci riesco.", "Tu che farina usi per la focaccia?",
  "Vedrai che con le gomme nuove consumerai meno.", "Stasera caricherò il video della prova.",
  "fammi sapere se trovi i biglietti", "Voi dove andrete a Ferragosto?", "Ti conviene chiedere direttamente in segreteria.",
  "A ottobre inizierò un corso di ceramica.", "Riceverai una mail con il codice di conferma.",
  "Hai fatto bene a cambiare gestore.", "Ne riparleremo quando uscirà il calendario.",
  ]
negations: [
  "non", "mai", "nessuno", "niente", "nulla", "né", "mica", "neanche", "nemmeno",
  ]
