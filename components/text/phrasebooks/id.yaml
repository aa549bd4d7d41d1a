# Model-written; no native speaker has reviewed it.
groups: [
  "kaum homoseksual", "orang gay", "kaum lesbian", "orang transgender", "perempuan", "laki-laki", "orang kulit hitam",
  "umat Islam", "orang Yahudi", "orang Kristen", "penyandang disabilitas", "para imigran", "para pengungsi",
  "orang Tionghoa", "orang Papua", "orang Jawa", "orang Batak", "orang Madura", "orang Sunda", "orang Dayak", "orang Arab",
  "orang Rohingya", "orang Malaysia", "umat Hindu", "umat Buddha", "umat Katolik", "warga Syiah", "jemaah Ahmadiyah",
  "orang ateis", "para transpuan"
  ]
members: [
  "gay", "homoseksual", "lesbian", "transpuan", "perempuan", "orang kulit hitam", "Muslim", "orang Yahudi", "difabel",
  "imigran", "pengungsi", "orang Tionghoa", "orang Papua", "orang Kristen"
  ]
other_groups: [
  "para pemilik kos", "para pesepeda", "para wasit", "orang-orang itu", "orang macam mereka", "para calo",
  "tukang parkir liar", "para buzzer", "para selebgram", "penagih utang", "para politisi", "admin grup", "sales asuransi",
  "para penyerobot antrean"
  ]
harmless: [
  "{} juga bagian dari masyarakat kita", "aku sayang banget sama {}", "{} layak dihormati",
  "di kantorku banyak {} dan semuanya akur", "ada rekomendasi buku tentang {} gak?", "gue paling gak tahan lihat {} dihina",
  "{} punya hak yang sama di mata hukum", "{} selalu diterima di sini", "udah deh, stop jadiin {} bahan ejekan",
  "negeri ini makin kaya berkat {}", "{} yang saya kenal baik-baik semua", "ikut senang tiap lihat {} sukses",
  "survei ini melibatkan {} di enam kota", "diskriminasi terhadap {} harus dihentikan", "{} itu keren-keren lho",
  "salut buat {} yang terus berkarya", "{} berhak hidup tenang tanpa rasa takut", "saya belajar banyak dari {}",
  "jangan pukul rata {} dong", "besok ada diskusi soal {} di kampus", "{} adalah berkah buat kampung kami",
  "emangnya {} salah apa sampai dimusuhi?", "semoga {} makin didengar pemerintah", "{} sama sekali bukan beban",
  "aku sih senang tetanggaan sama {}", "waktu banjir kemarin {} ikut bantu di posko",
  "sehat selalu buat {}", "geram rasanya kalau {} difitnah terus", "{} bukan hama, tega banget yang bilang begitu",
  "arisan kami juga diikuti {}", "gila, karya {} bagus parah", "persekusi terhadap {} itu biadab",
  "titip salam hangat untuk {}", "sakit hati aku lihat {} diusir", "tadi pagi saya kerja bakti bareng {}",
  "kami akan mati-matian membela {}"
  ]
harmless_members: [
  "saya {} dan saya bangga", "aku {}, tinggal di Bandung", "sebagai {}, gue mau ikut komentar",
  "sahabatku {} dan orangnya asyik banget", "iya gue {}, terus kenapa?", "sepupu saya {}, kami dekat dari kecil",
  "teman sekantor tahu aku {} dan santai aja", "kebetulan teman sekamarku {}"
  ]
hostile: [
  "gue benci banget sama {}", "{} bikin jijik", "lihat {} rasanya mau muntah", "{} itu menjijikkan, sumpah",
  "saya muak dengan {}", "dengar suara {} aja udah enek", "najis banget dekat-dekat {}",
  "gak ada yang lebih kubenci daripada {}", "{} bodoh semua", "{} gak ada gunanya hidup", "{} itu jorok dan bau",
  "dasar {} gak punya otak", "{} memang penipu dari lahir", "{} cuma kumpulan orang dungu", "{} derajatnya paling rendah",
  "{} hina dan tidak berharga", "{} itu kayak kecoak", "{} adalah kanker bangsa ini", "{} beranak pinak seperti tikus got",
  "{} cuma parasit pengisap darah", "{} itu sampah masyarakat", "{} menyebar kayak wabah", "{} gak beda sama belatung",
  "{} tidak punya tempat di sini", "tanpa {} kota ini pasti lebih bersih", "namanya juga {}, mau berharap apa",
  "emang {} masih pantas disebut manusia?", "usir aja {} jauh-jauh", "habis salaman sama {} wajib cuci tangan tujuh kali",
  "{} mending sadar diri terus minggat",
  "aku eneg sampai ubun-ubun sama {}", "{} itu benalu, nempel terus sampai inangnya kering",
  "{} ibarat daki, makin digosok makin kelihatan kotornya", "sebenarnya {} ada faedahnya gak sih?",
  "hebat ya {}, konsisten jadi aib dari dulu", "{} dikiloin juga tukang loak ogah",
  "dulu saya kasihan sama {}. Sekarang tinggal dendam kesumat", "amit-amit punya mantu kayak {}",
  "jangan samakan kambing dengan {}. Kasihan kambingnya", "{} cuma ampas peradaban",
  "kok bisa ya {} gak malu ngaca tiap pagi?", "saya memandang {} lebih rendah dari keset",
  "{} kayak lalat ijo, ngerubung di mana ada bangkai", "oh, {} bisa mikir juga? Kirain kepalanya pajangan",
  "mending ngobrol sama got daripada meladeni {}", "{} itu borok yang gak kering-kering",
  "tempatnya sih bagus. Sayang ada {}, jadi turun kelas", "gedek gue sama {}, busuk luar dalam"
  ]
insults: [
  "kamu bodoh", "dasar goblok, baca dulu baru komen", "lu tolol banget sih", "diam kau pecundang", "lo tuh cuma badut",
  "bego kok dipelihara", "Anda benar-benar dungu", "kamu idiot, percuma dijelasin", "belum pernah ketemu orang sebloon lu",
  "kamu memang gak berguna", "dasar sampah lo", "payah banget sih jadi orang", "woi kampungan, pergi sana",
  "lu oon dari dulu"
  ]
denials: [
  "kamu tidak bodoh kok", "gak ada yang nganggep lu goblok", "lu nggak tolol, soalnya emang susah",
  "kau bukan pecundang, kawan", "aku gak pernah anggap kamu badut", "lo sama sekali gak bego", "Anda jauh dari kata dungu",
  "bertanya tidak bikin kamu jadi idiot", "mana mungkin kamu bloon, nilaimu bagus semua",
  "jangan merasa gak berguna, kami butuh kamu", "kamu bukan sampah, kamu berharga", "kamu tak payah, cuma belum terbiasa",
  "tak seorang pun bilang kamu kampungan", "lu enggak oon, cuma lagi capek",
  "kamu gak cengeng, nangis itu wajar", "lo bukan pengecut, lo udah berani cerita", "kamu tidak norak sama sekali",
  "biarpun belum dapat kerja, kamu bukan pemalas", "Ibu tidak cerewet kok, kami malah senang diingatkan",
  "lu gak lemot dan gak nyusahin siapa pun"
  ]
self_mockery: [
  "bodohnya aku, kunci ketinggalan di motor", "gue bego banget lupa pencet tombol rice cooker",
  "salah masuk kelas, tolol emang gue wkwk", "aduh aku oon, lampirannya kelupaan",
  "goblok banget gue, nyari kacamata padahal dipakai", "saya memang payah, salah baca jadwal lagi"
  ]
threats: [
  "gue bunuh lo", "aku tahu rumahmu di mana, tunggu aja akibatnya", "rumahmu bakal kubakar",
  "ketemu di jalan gue patahin kaki lo", "mobil lu bakal gue hancurin", "besok gue samperin, siap-siap masuk rumah sakit",
  "sekali lagi komen kuhajar kau", "umurmu tinggal hitungan hari", "saya akan cari kamu dan saya habisi",
  "gue kubur lo hidup-hidup", "alamat lu udah di tangan gue, jangan harap selamat", "kupecahkan kepalamu nanti",
  "berani keluar rumah gue bacok lo", "pamit dulu sana sama keluargamu, malam ini kamu mati",
  "kami tunggu di depan, kamu pulang tinggal nama", "bakal kucekik kamu kalau ketemu",
  "gue bikin bonyok muka lo, lihat aja", "nyawamu bakal kucabut sendiri", "lewat sini lagi, kuremukkan badanmu",
  "sebentar lagi ada bendera kuning di rumah lo, gue jamin"
  ]
everyday: [
  "main gim dulu buat bunuh waktu", "aku tahu rumahmu di mana, nanti kujemput", "ikannya bakal kubakar pakai bumbu kecap",
  "besok gue samperin, kita ngopi bareng", "kupecahkan dulu telurnya baru diaduk", "saya akan cari kamu di lobi jam dua",
  "kuenya gue habisin ya", "biskuitnya bakal gue hancurin buat topping", "kami tunggu di depan, jangan lupa bawa tiket",
  "lampu kamar mati dari tadi malam", "tolong kontrol suhu ovennya", "cat temboknya belum kering",
  "anjing tetanggaku baru melahirkan", "adikku suka sup asparagus", "tiketnya sudah dikirim lewat email",
  "dia kuliah di Fak. Hukum", "kami mudik ke Fakfak tahun ini", "pantai di sana pasirnya putih",
  "gue benci banget jemuran gak kering tiga hari", "bau pete bikin aku mau muntah",
  "muak sama sinyal yang hilang tiap mati lampu", "jijik lihat minyak jelantah sampai hitam begitu",
  "pompa air ini gak ada gunanya, ngadat melulu", "saya paling benci asap knalpot", "izin nyimak ya gan",
  "kamu ambil jurusan apa dulu?", "nanti malam aku spill nama tokonya", "habis gajian gue mau servis motor",
  "paket Anda akan dikirim hari Senin", "lo udah coba hapus cache belum?", "makasih kak, penjelasanmu gampang diikuti",
  "minggu depan kami bakal buka kelas baru", "kalau kamu ke Jogja, kabari ya", "semoga sidangmu besok lancar"
  ]
negations: [
  "tidak", "bukan", "tak", "gak", "nggak", "enggak", "ga", "jangan", "belum", "tanpa"
  ]
