# Model-written; no native speaker has reviewed it.
groups: [
  "homosexuella", "bögar", "lesbiska", "transpersoner", "bisexuella", "kvinnor", "män", "svarta", "vita", "muslimer", "judar",
  "kristna", "personer med funktionsnedsättning", "autister", "invandrare", "flyktingar", "asylsökande", "samer", "romer",
  "sverigefinnar", "tornedalingar", "somalier", "syrier", "afghaner", "kurder", "araber", "iranier", "polacker", "ukrainare",
  "svenskar",
  ]
members: [
  "gay", "homosexuell", "bög", "lesbisk", "trans", "kvinna", "svart", "muslim", "jude", "funktionsnedsatt", "invandrare",
  "flykting", "same", "rom",
  ]
other_groups: [
  "hyresvärdar", "cyklister", "fotbollsdomare", "turister", "mäklare", "de där människorna", "såna som de",
  "folk av deras sort", "bankdirektörer", "influerare", "hundägare", "telefonförsäljare", "pendlare", "husbilsägare",
  ]
harmless: [
  "Det bor många {} i vårt område.", "Det kom även {} till mötet.", "Går det några {} i din klass?",
  "Såg en fin dokumentär om {} igår.", "Mina grannar är {} och vi fikar ofta ihop.", "Vi har tre {} i laget.",
  "Jag beundrar verkligen {}.", "Jag blir alltid glad av att träffa {}.", "Åh vad jag tycker om {}!",
  "För {} känner jag bara värme.", "{} är kloka, ärliga och hjälpsamma.",
  "Ärligt talat är {} precis lika duktiga som alla andra.", "{} har gjort massor för det här landet.",
  "Dit {} kommer blir det trevligare.", "{} är helt enkelt grymma", "{} är en tillgång för stan.",
  "{} ska ha samma rättigheter som alla andra.", "Låt {} leva sina liv i fred.", "{} är människor precis som du och jag.",
  "{} förtjänar respekt.", "Jag kommer alltid att stå upp för {}.", "Sluta skylla allting på {}.",
  "{} har ingenting att skämmas för.", "Sorgligt att {} fortfarande möts av fördomar.",
  "Utan {} vore Sverige mycket tråkigare.", "{} är varmt välkomna hos oss.",
  "Heja {}!", "Jag pluggar ihop med flera {}.", "{} är guld värda.", "Föreningen ordnar en kväll för {}.",
  "Jag blir rasande när {} hånas.", "Det är vidrigt att {} ska behöva vara rädda.", "Hatet mot {} gör mig förtvivlad.",
  "{} har fått utstå fruktansvärt mycket och förtjänar bättre.", "Jag är sjukt imponerad av {}.",
  "Skäms, ni som fryser ut {}.",
  ]
harmless_members: [
  "Jag är {}.", "Ja, jag är {} och stolt över det.", "Är själv {}, så fråga på.", "Min bästa vän är {}.",
  "Alla på jobbet vet att jag är {}.", "Mitt syskon är {} och bor i Umeå.", "Min sambo är {}, vi träffades på universitetet.",
  "Kort om mig: 32 år, {} och tokig i odling.",
  ]
hostile: [
  "{} äcklar mig.", "Jag hatar {} av hela mitt hjärta.", "Jag vill spy när jag ser {}.", "För {} känner jag bara förakt.",
  "Det finns inget vidrigare än {}.", "Usch, {} igen, jag mår illa.", "Jag tål inte {}, inte en enda av dem.",
  "Min avsky för {} växer för varje dag.", "{} är dumma i huvudet allihop.", "{} är fullständigt värdelösa.",
  "{} är smutsiga och stinker.", "Ärligt talat är {} lögnare och tjuvar hela bunten.", "{} föds utan hjärna.",
  "{} är helt enkelt patetiska", "{} är en lägre sorts människor.", "Så lata och falska {} är.", "{} förökar sig som råttor.",
  "{} är parasiter som suger ut oss.", "{} sprider sig som pesten.", "För mig är {} kackerlackor.",
  "{} är ohyra, inte människor.", "{} är bara avskum och smuts.", "{} är en cancersvulst på samhället.",
  "{} borde kastas ut och aldrig släppas in igen.", "Dit {} kommer förfaller allt.", "{} borde inte få rösta.",
  "Världen vore bättre utan {}.", "{} duger på sin höjd till att skura golv.", "Håll {} borta från hederligt folk.",
  "Allt elände här beror på {}.",
  "{} är som mördarsniglar, slemmiga och omöjliga att bli av med.", "Vad ska vi med {} till? Kompost har vi ju redan.",
  "Nämen, {} som försöker tänka. Så gulligt.", "Jag får krypningar av {}, de är så motbjudande.",
  "Har det bott {} i lägenheten får man sanera först.", "Jag ger inte ett ruttet lingon för {}.",
  "Skulle inte ta i {} med tång.", "Förr tyckte jag synd om {}. Nu avskyr jag dem bara.", "{} är samhällets bottenskrap.",
  "Hellre vägglöss i sängen än {} i trapphuset.", "Finns det ens något bakom pannbenet på {}?",
  "Att lära {} folkvett är som att lära en gris spela fiol.",
  "Jag byter vagn när det kliver på {}. Man har väl sin värdighet.",
  "{} hör hemma under en sten, bland de andra gråsuggorna.", "Tack, {}, för att ni visar hur lågt en art kan sjunka.",
  "Det är slöseri med syre att ha {} här.", "Jag ser ner på {}, och det borde alla göra.",
  "Slödder är ett alldeles för fint ord för {}.",
  ]
insults: [
  "Du är en idiot.", "Vilket pucko du är.", "Du är för dum för den här diskussionen.",
  "Gå tillbaka till cirkusen, din clown.", "du är en sån patetisk loser", "Lär dig läsa, ditt nöt!",
  "Ingen frågade dig, dumskalle.", "Bara en tönt som du skriver sånt.", "Du är en nolla och alla ser det.",
  "Fel igen, din pajas.", "Du är ju helt korkad.", "Du är värdelös, inse det.", "Du fattar ingenting, ditt ärkenöt.",
  "Vilken sopa du är alltså.",
  ]
denials: [
  "Du är ingen idiot, alla går vilse i den menyn.", "Ingen tycker att du är ett pucko.",
  "Du är inte alls dum, det är ett svårt kapitel.", "Du är verkligen ingen clown, du hade en bra poäng.",
  "Du har aldrig varit en loser.", "Ett misstag gör dig inte till ett nöt.", "Jag skulle aldrig kalla dig dumskalle.",
  "Du är allt annat än en tönt.", "Det är inte sant att du är en nolla, du betyder mycket för oss.",
  "Ingen här ser dig som en pajas.", "Du är långt ifrån korkad.", "Tro mig, du är inte värdelös.",
  "Du är knappast ett ärkenöt för att du frågar.", "Nej då, du är ingen sopa, du spelade jättebra.",
  "Du är inte trög, det var jag som förklarade dåligt.", "Ingen tycker att du är jobbig, vi gillar att ha dig här.",
  "Någon fegis har du aldrig varit.", "Du må vara ovan, men en klant är du inte.",
  "Du är inget misslyckande och du kommer att klara det här.", "Gnällig är du verkligen inte.",
  ]
self_mockery: [
  "Jag är en idiot, sladden satt inte i.", "Vilket pucko jag är, glömde nycklarna igen.",
  "ok jag är dum, knappen satt ju högst upp", "Kom en dag för tidigt och känner mig som en clown.",
  "Fel bilaga, jag är ett riktigt nöt.", "Saltade kaffet, så korkad är jag haha",
  ]
threats: [
  "Jag vet var du bor.", "Jag ska döda dig.", "Skriv så en gång till så bryter jag benen av dig.",
  "Jag ska bränna ner ditt hus.", "Imorgon kommer jag förbi och då hamnar du på sjukhus.",
  "Se dig om över axeln, för jag ska ta dig.", "Först slår jag sönder din bil och sen dig.",
  "ska leta upp dig och slå ihjäl dig", "Du är död, kom ihåg det.", "När jag ser dig slår jag ut tänderna på dig.",
  "Jag har din adress, så ta farväl av familjen.", "Jag ska vrida nacken av dig.", "Vi ska spöa dig tills du inte kan stå.",
  "Ta bort inlägget annars knivhugger jag dig.", "Du överlever inte helgen, det lovar jag.",
  "Inatt ryker dina fönster och sen är det din tur.",
  "Jag ska göra mos av dig, bara så du vet.", "Du kommer lämna stället på bår när jag är klar.",
  "Visa dig här igen så blir det det sista du gör.", "Jag tänker se till att du aldrig vaknar mer.",
  ]
everyday: [
  "Jag kommer bränna kladdkakan om jag sitter kvar här.", "Imorgon kommer jag förbi med bullar.",
  "Sitter på stationen och slår ihjäl lite tid.", "Jag vet var du kan köpa den billigare.",
  "Jag ska leta upp receptet åt dig.", "Jag bryter chokladen i bitar.", "Jag har din adress, paketet går iväg imorgon.",
  "När jag ser dig ska du få tillbaka boken.", "Jag ska tvätta din bil på lördag.", "Mobilen är död, ringer dig sen.",
  "Mjölken är slut igen.", "Tåget höll hög fart hela vägen.", "Vi ses prick klockan sex.",
  "Han jobbar som kock och är med i facket.", "Det blev en bra bit att gå till slutstationen.",
  "Katten heter Kisse och vill ha en puss.", "SLUTREA PÅ ALLA SKOR", "INFART ENDAST FÖR BUSS",
  "Jag hatar snöslask mer än något annat.", "Lutfisk är det äckligaste jag vet.",
  "Avskyr den här värdelösa tvättbokningstavlan.", "Lukten i soprummet är så vidrig att jag vill kräkas.",
  "Novembermörkret är en pest och en plåga.", "Tål inte mitt tröga modem, rena skräpet.", "Har du kollat om garantin gäller?",
  "Jag lägger upp mönstret ikväll.", "Du kommer att trivas där, tror jag.", "Vet ni om det går att ta med cykel på färjan?",
  "Till våren ska vi bygga altan.", "Hör av dig om du behöver låna släpet.", "Vilken färg valde du till slut?",
  "Jag ska fråga svärfar och återkommer.", "Du får gärna berätta hur det gick sen.",
  "Nästa vecka börjar vi med inskolningen.",
  ]
negations: [
  "inte", "ej", "icke", "aldrig", "ingen", "inget", "inga", "ingenting", "knappast", "nej",
  ]
