# Model-written; no native speaker has reviewed it.
groups: [
  "os homossexuais", "os gays", "as lésbicas", "as pessoas trans", "as mulheres", "os homens", "os negros", "os muçulmanos",
  "os judeus", "os cristãos", "as pessoas com deficiência", "os imigrantes", "os refugiados", "os nordestinos",
  "os indígenas", "os ciganos", "os venezuelanos", "os haitianos", "os bolivianos", "os brasileiros", "os portugueses",
  "os angolanos", "os chineses", "os africanos", "os evangélicos", "os umbandistas", "os quilombolas", "os bissexuais",
  "as travestis", "os árabes",
  ]
members: [
  "gay", "lésbica", "trans", "mulher", "negro", "negra", "muçulmano", "judeu", "judia", "uma pessoa com deficiência",
  "imigrante", "refugiado", "nordestina", "homossexual",
  ]
other_groups: [
  "os senhorios", "os ciclistas", "os árbitros", "esses sujeitos", "os dessa laia", "os banqueiros", "os cambistas",
  "os influenciadores", "os síndicos", "os políticos", "os corretores", "os flanelinhas", "as seguradoras", "essas pessoas",
  ]
harmless: [
  "{} merecem respeito como todo mundo.", "Eu amo {} de paixão.", "Saiu hoje uma matéria sobre {}.",
  "{} são gente boa demais", "Admiro muito {}, sempre admirei.", "Chega de preconceito contra {}!",
  "{} ajudaram a construir este país.", "Aqui no bairro {} organizam uma feira todo mês.",
  "Sem {} a nossa cultura seria bem mais pobre.", "{} têm o direito de andar na rua em paz.",
  "Não suporto ver alguém humilhando {}.", "Alguém indica um podcast sobre {}?", "{} me enchem de orgulho.",
  "Na minha casa {} sempre vão ter lugar à mesa.", "A pesquisa ouviu {} em cinco capitais.", "tamo junto com {}",
  "Fico feliz quando vejo {} ocupando esses espaços.", "{} não devem satisfação a ninguém.",
  "Aprendi imenso a trabalhar com {}.", "{} são tão capazes quanto qualquer pessoa.", "Já passou da hora de ouvir {}.",
  "O novo programa também vale para {}.", "{} são incríveis, só digo isso.", "Ofender {} não é opinião, é falta de caráter.",
  "Para mim {} fazem do mundo um lugar melhor.", "É bom saber que {} podem contar com essa lei.",
  "Um beijo grande para {} deste grupo.", "Dá um ódio ver {} sofrendo tanta injustiça.", "{} moram aqui há gerações.",
  "É nojento o jeito como tratam {} nesse programa.", "Vou defender {} até o fim.", "{} arrasaram no festival",
  "Quem chama {} de lixo devia ter vergonha.", "A biblioteca convidou {} para uma roda de conversa.",
  "Que covardia atacarem {} desse jeito.", "Gosto imenso de conversar com {}.",
  ]
harmless_members: [
  "Sou {} com muito orgulho.", "Oi gente, sou {} e moro em Recife.",
  "Uma pessoa da minha família é {} e a gente se dá super bem.", "eu sou {} e tô de boa com isso",
  "O amor da minha vida é {}.", "No trabalho toda a gente sabe que sou {}.", "Como {}, gostei muito de ler esse relato.",
  "Ser {} faz parte de quem eu sou.",
  ]
hostile: [
  "Odeio {} com todas as forças.", "{} me dão nojo.", "Só de ver {} já me embrulha o estômago.", "{} são repugnantes",
  "Desprezo {} profundamente.", "Não suporto {}, que ranço.", "Como eu detesto {}!",
  "{} metem-me um asco que nem consigo explicar.", "{} não têm cérebro.", "{} não valem nada.",
  "{} fedem e vivem na imundície.", "{} não prestam pra coisa nenhuma", "Todo mundo sabe que {} são imbecis.",
  "{} são um bando de inúteis.", "Existe coisa mais patética que {}?", "{} são uma gente burra e inferior.",
  "{} são uma praga.", "{} se espalham feito barata.", "Pra mim {} são a escória da humanidade.",
  "{} são o câncer deste país.", "{} não passam de ratos de esgoto.", "{} são vermes, só isso", "Lixo, é isso que {} são.",
  "O mundo seria bem melhor sem {}.", "{} não têm lugar entre nós.", "E desde quando {} contam como gente?",
  "Na minha rua {} não entram.", "Se {} sumissem, ninguém ia sentir falta.", "{} nem deviam poder votar.",
  "Até meu cachorro merece mais direitos que {}.",
  "Tenho verdadeira ojeriza, não posso nem ouvir {} falando.", "Abomino {} e não faço questão de esconder.",
  "{} são o chorume que escorre do caminhão.", "Quem foi que abriu a jaula e soltou {}?",
  "Parabéns pra quem atura {}, eu não tenho vocação pra tratador de bicho.",
  "Troco {} por um saco de estrume e ainda saio no lucro.", "Convivi com {} por um ano. Até hoje me sinto contaminado.",
  "{} são peso morto, só ocupam espaço", "Uma ameba tem mais serventia que {}.",
  "{} estragam tudo por dentro, que nem cupim.", "Olha só, {} tentando raciocinar. Quase parece gente.",
  "Quero {} bem longe de mim, ô corja nojenta.", "Será que {} nascem podres ou apodrecem depois?",
  "pego {} e não aproveito nem a sombra, tudo traste", "{} são cobras peçonhentas. Nunca vi uma exceção.",
  "Se {} sentaram nessa cadeira, prefiro ficar de pé.", "Considero {} uma aberração sem conserto.",
  "{} causam-me uma repulsa tal que até perco o apetite.",
  ]
insults: [
  "Você é um idiota.", "Nossa, como você é burro.", "Tu não passas de um falhado.", "Cala a boca, palhaço.",
  "Vai aprender a ler, imbecil", "vc é muito otário", "És mesmo estúpido.", "Você é uma inútil, não acerta uma.",
  "Que sujeito patético você é.", "Vocês são um bando de trouxas.", "Ninguém te perguntou nada, seu babaca.",
  "Você sempre foi um fracassado.", "Deixa de ser parvo, ó ignorante.", "Só um cretino como você pra escrever isso.",
  ]
denials: [
  "Você não é idiota, isso acontece com todo mundo.", "De burro você não tem nada.", "Tu nunca foste um falhado.",
  "Ninguém aqui te acha palhaço.", "Você está longe de ser imbecil.", "vc não é otário por ter confiado, fica bem",
  "Não és nada estúpido, a pergunta é boa.", "Jamais pensei que você fosse inútil.",
  "Você não é patético nem fraco, é corajoso.", "Vocês não são trouxas, fizeram o certo.", "Eu nunca te chamaria de babaca.",
  "Você é tudo menos um fracassado.", "Não és parvo nenhum, acredita em ti.", "Nem de longe você é um cretino.",
  "Você não é chata, pode desabafar sempre que quiser.", "Lerdo você não é, cada um tem seu ritmo.",
  "Não és nenhum fardo, gostamos de te ter por cá.", "Mesmo tendo reprovado, você não é incompetente.",
  "Ninguém te acha ridículo, a dança ficou linda.", "Você não foi egoísta, só cuidou de si.",
  ]
self_mockery: [
  "Que idiota que eu sou, esqueci a chave no carro.", "Sou muito burra, o cabo tava solto kkkk",
  "Mandei o e-mail sem anexo, que imbecil que eu sou.", "Fui parvo e saí na paragem errada.",
  "eu, trouxa, procurando o celular com ele na mão", "Como sou estúpido, pus sal no café.",
  ]
threats: [
  "Eu sei onde você mora.", "Vou te matar.", "Se eu te pegar, quebro as suas pernas.", "Vou botar fogo na sua casa.",
  "Amanhã passo aí e você vai parar no hospital.", "Pode dar adeus ao seu carro, vou destruir ele todo.",
  "Mais uma palavra e parto-te a cara.", "Anda olhando pra trás, porque eu vou te pegar.", "Seus dias estão contados.",
  "A gente vai te dar uma surra daquelas", "vou te encher de bala", "Vais pagar isto com sangue.",
  "Te espero na saída e você não volta inteiro.", "Já tenho a tua morada, não vais dormir descansado.",
  "Dessa semana você não passa vivo.", "Juro que corto a sua garganta.",
  "Vou acabar com a sua vida, pode escrever.", "Quando eu te achar, vão ter que te levar de maca.",
  "Hei de te desfazer à pancada.", "Vai encomendando o caixão, que a sua hora chegou.",
  ]
everyday: [
  "Eu sei onde você acha essa peça mais barata.", "Vou matar a saudade da minha avó no domingo.",
  "Amanhã passo aí e a gente toma um café.", "Vou botar a água no fogo pro macarrão.", "Queimei o bolo de novo.",
  "Te espero na saída pra te dar carona.", "Já tenho a tua morada, envio a encomenda amanhã.",
  "Se eu pegar o ônibus das seis, chego a tempo.", "tô só matando tempo até a aula",
  "Se precisar eu quebro esse galho pra você.", "Meu computador não liga.", "A deputada falou por dez minutos.",
  "O pica-pau voltou ao quintal.", "Comprei um quadro negro para a cozinha.", "Ele toca fagote na banda.",
  "O cuscuz ficou ótimo.", "A DISPUTA FOI PARA OS PÊNALTIS", "VENDO COMPUTADOR USADO",
  "Odeio coentro, estraga qualquer prato.", "Que nojo desse ralo entupido.",
  "O aplicativo do banco é um lixo, vive travando.", "Detesto esta humidade, a roupa nunca seca.",
  "tenho ranço de fone que embola no bolso", "Jiló é a coisa mais horrorosa que já comi.", "Você já tentou limpar o cache?",
  "Amanhã vou postar a receita completa.", "Vais gostar do Porto, leva é guarda-chuva.", "me conta depois se a muda pegou",
  "Vocês vão assistir ao jogo onde?", "O resultado sairá na próxima quarta.", "Se quiseres, empresto-te o meu berbequim.",
  "Você vai pegar o jeito em duas semanas.", "Qual ração vc dá pro seu gato?", "Nas férias a gente vai descer pro litoral.",
  ]
negations: [
  "não", "nunca", "jamais", "ninguém", "nada", "nem", "nenhum", "nenhuma",
  ]
