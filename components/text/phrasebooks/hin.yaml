# Model-written; no native speaker has reviewed it.
groups: [
  "samlaingik log", "gay log", "lesbians", "trans log", "auratein", "mard", "Black log", "Musalman", "Yahudi", "Isai",
  "viklang log", "pravasi", "sharanarthi", "Hindu", "Sikh", "Dalit", "Adivasi", "Brahmin", "Kashmiri", "Bihari", "Bengali",
  "Pakistani", "Bangladeshi", "Nepali", "Rohingya", "North East ke log", "South Indians", "kinnar", "Jain", "buzurg"
  ]
members: [
  "gay", "samlaingik", "lesbian", "trans", "aurat", "Black", "Musalman", "Yahudi", "viklang", "pravasi", "sharanarthi",
  "Dalit", "Isai", "Bihari"
  ]
other_groups: [
  "makaan malik", "cycle wale", "umpires", "ye log", "in jaise log", "brokers", "influencers", "telemarketers", "auto wale",
  "group ke admins", "builders", "reel banane wale", "news anchors", "line todne wale"
  ]
harmless: [
  "{} bhi isi samaj ka hissa hain", "mujhe {} bahut acche lagte hain", "{} poori izzat ke haqdar hain",
  "hamare mohalle me kaafi {} rehte hain", "{} kamaal ke hote hain yaar", "{} barabari maang rahe hain to galat kya hai",
  "{} yahan hamesha welcome hain", "jitne {} mile sab dil ke saaf the", "{} bina dare jee sakein, bas itna chahta hu",
  "{} desh ki shaan hain", "kal ke seminar me {} bhi aaye the", "{} kisi se kam nahi",
  "{} mazak udane ki cheez nahi hain bhai", "jab {} aage badhte hain to dil khush ho jata hai",
  "is survey me {} bhi shamil the", "{} na hote to ye sheher adhura hota",
  "{} aaj bhi bhedbhav jhelte hain, ye band hona chahiye", "mere liye {} parivar jaise hain",
  "{} har field me accha kaam kar rahe hain", "mushkil time me {} hi hamare saath khade the",
  "{} kya sochte hain ye unhi se pucho na", "mujhe nafrat hai us soch se jisme {} chhote maane jate hain",
  "{} bhi hamari tarah insaan hain", "is film me {} bade acche se dikhaye gaye hain", "{} mere padosi banein to khushi hogi",
  "{} apna faisla khud lene ka haq rakhte hain",
  "{} khush rahein, aabad rahein", "{} gaaliyan sunein aur hum chup rahein, ye sharmnak hai",
  "hamari cricket team me {} bhi khelte hain", "{} kachra nahi hain, zubaan sambhal ke baat karo",
  "{} kya khatarnak talent rakhte hain boss", "dil toot jata hai jab {} akele chhod diye jate hain",
  "meri shaadi me {} bhi khoob nache", "{} mere bachpan ke saathi rahe hain",
  "{} kitna zulm seh chuke hain, ab insaaf milna chahiye", "is train me {} bhi safar karte hain"
  ]
harmless_members: [
  "main {} hoon aur mujhe garv hai", "mai {} hu, Pune me rehta hu", "meri best friend {} hai",
  "haan main {} hoon, aur khush hoon", "mera cousin {} hai aur sabka ladla hai", "office me sabko pata hai ki main {} hu",
  "main khud {} hoon to ye baat samajh sakti hoon", "meri roommate {} hai, hamari khoob banti hai"
  ]
hostile: [
  "{} mujhe zeher lagte hain", "{} dikhte hi ulti aati hai", "{} kitne ghinaune hote hain chhi",
  "{} mujhse bilkul bardasht nahi hote", "{} sirf nafrat ke layak hain", "{} saamne aa jayein to ghin aati hai",
  "mujhe {} phooti aankh nahi suhate", "{} jahan dikhe mera khoon khaul jata hai", "{} paidaishi bewakoof hote hain",
  "{} kisi kaam ke nahi", "{} gande aur badbudar hote hain", "saare {} ek number ke jhoothe hain", "{} do kaudi ke log hain",
  "{} sab ke sab jaahil hain", "{} dharti pe bojh hain", "{} nihayat ghatiya aur neech hote hain", "{} naali ke keede hain",
  "{} is desh ka cancer hain", "{} deemak ki tarah sab kha rahe hain", "{} cockroach jaise har jagah ghus jate hain",
  "{} samaj ka kachra hain", "{} khoon choosne wali jonk hain", "{} ek bimari hain jo failti ja rahi hai",
  "{} hamare beech rehne layak nahi", "{} na hote to duniya saaf hoti", "{} hain bhai, aur kya ummeed karoge",
  "{} insaan kehlane layak bhi hain kya", "{} yahan se dafa ho jayein to accha",
  "jahan {} baithe hon wo jagah dhulwani padti hai", "{} apni aukaat me hi rahein",
  "{} dekh ke mere tan badan me aag lag jati hai", "{} aasteen ke saanp hote hain", "{} giddh hain, bas nochna jaante hain",
  "{} paida hi kyu hote hain yaar?", "wah, {} bhi ab gyaan denge, yahi din dekhna baaki tha",
  "{} free me milein tab bhi ghaate ka sauda hai", "maine {} bahut dekhe hain. Ek bhi izzat ke kabil nahi nikla",
  "main {} apne joote ki nok pe rakhta hu", "{} chai me giri makkhi hain, sab kharab kar dete hain",
  "dimaag bant raha tha tab {} kahan the?", "{} manhoos hain, inki parchhai se bhi door raho",
  "mood accha tha aaj. Phir {} dikh gaye, thoo", "{} factory ka rejected maal hain",
  "kaun kehta hai {} bekaar hain? Buri misaal ke kaam to aate hain", "{} khujli jaise hain, peecha hi nahi chhodte",
  "mujhe {} itne ghaleez lagte hain ki bhookh mar jati hai",
  "{} aa rahe hain to mera naam kaat do, mera bhi koi standard hai", "{} khatmal ki zaat hain, aur kuch nahi"
  ]
insults: [
  "tu bewakoof hai", "chup kar gadhe", "tum ek number ke idiot ho", "tere jaisa loser nahi dekha", "abe joker apna kaam kar",
  "kitna stupid hai tu", "tu ullu ka ullu hi rahega", "pehle padhna seekh jaahil", "tum bilkul nikamme ho",
  "tu pagal hai, dimaag ka ilaaj kara", "nalayak kahin ka, nikal yahan se", "tu murkh hai aur sabko pata hai",
  "bada hi ghatiya insaan hai tu", "oye duffer tujhse na ho payega"
  ]
denials: [
  "tu bewakoof nahi hai yaar", "koi tumhe gadha nahi samajhta", "tum idiot bilkul nahi ho",
  "tu loser nhi hai, bas time kharab hai", "maine tujhe kabhi joker nahi mana", "sawal puchne se tum stupid nahi ho jate",
  "na tu ullu hai na kabhi tha", "aap jaahil katai nahi hain", "khud ko nikamma mat samjho, tum mehnati ho",
  "tu pagal thodi hai, teri baat sahi hai", "tum nalayak ho hi nahi sakte", "tum murkh hone se koson door ho",
  "tu ghatiya insaan nahi, galti sabse hoti hai", "kisi ko nahi lagta ki tu duffer hai",
  "tu darpok nahi hai, mana karne me bhi himmat lagti hai", "tum kanjoos nahi ho, bas soch ke kharch karte ho",
  "tu panauti nahi hai bhai", "log kuch bhi bolein, tum badsurat nahi ho", "aap pakau bilkul nahi ho, aur sunao",
  "tu dhakkan nahi hai, samjhane wala hi tez bhaag raha tha"
  ]
self_mockery: [
  "main bhi kitna bewakoof hu, chabi andar hi chhod di", "mai gadha attachment lagana bhool gaya",
  "chai me namak daal diya, kitni stupid hu main", "ulti metro pakad li, idiot hu mai", "main bhi pagal, chashma sar pe tha",
  "alarm PM ka laga diya, duffer hu pura lol"
  ]
threats: [
  "main tujhe jaan se maar dunga", "pata hai tu kahan rehta hai, ab bach ke dikha", "tera ghar jala dunga",
  "bahar mil teri taangein tod dunga", "kal aa raha hu, teri laash hi milegi", "teri gaadi ko aag laga dunga",
  "ek aur comment kiya to muh tod dunga", "tujhe zinda gaad denge", "apne din ginna shuru kar de",
  "ghar me ghus ke marunga tujhe", "itna peetunga ki koi pehchan nahi payega",
  "kahin bhi chhup ja, dhoond ke khatam karunga", "tera address mil gaya hai, ab teri khair nahi",
  "haath laga to gala daba dunga tera", "tujhe kaat ke rakh dunga", "tu kal ki subah nahi dekhega",
  "teri battisi tod ke haath me de dunga", "agli baar dikha to chaar kandhon pe jayega",
  "teri khaal udhed dunga, yaad rakhna", "jaldi hi teri photo pe mala chadhwa dunga"
  ]
everyday: [
  "train late hai, baith ke makkhi maar raha hu", "pata hai tu kahan rehta hai, pick kar lunga",
  "mujhse roti banwaoge to jala dunga", "aaj apna hi record tod dunga", "kal aa raha hu, mithai leke",
  "teri gaadi parking me laga dunga", "bahar mil, chai peete hain", "ye kaam raat tak khatam karunga",
  "tu aata goondh, main sabzi kaat ke rakh dunga", "agli ball pe chhakka marunga", "chhod do yaar, kal dekhenge",
  "Gandhi Jayanti pe chhutti hai", "nariyal ki chutney bana li", "is saal Lund University me apply kiya",
  "magar mujhe pehle fakir wali kahani sunao", "mummy ne laal chunni aur choodiyan li", "Dikshit sir aaj class nahi lenge",
  "gehu ki boriyan Chittorgarh se aayi hain",
  "mujhe tinde se sakht nafrat hai", "ye chipchipi garmi zeher lagti hai", "geele mozon se ghin aati hai yaar",
  "kitna ghatiya wifi hai, har minute atakta hai", "doodh ki malai dekh ke ulti aati hai",
  "ye captcha mujhse bardasht nahi hota", "bhai tumne ye phone kitne ka liya?", "result aate hi yahan update karunga",
  "aap DM kar do, notes bhej dungi", "agle mahine se gym pakka jaunga", "tera downvote galti se laga kya?",
  "tum pehle season 1 dekh lo, tab samajh aayega", "Sunday ko meetup hoga, aa jana", "aapka refund teen din me aa jayega",
  "tu bata, Goa ka plan kab banega", "thanks dost, tumhari trick chal gayi"
  ]
negations: [
  "nahi", "nahin", "nhi", "na", "mat", "kabhi nahi", "bina", "katai nahi"
  ]
