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
  "aku sih senang tetanggaan sama {}", "waktu banjir kemarin {} ikut bantu di posko"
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
  "{} mending sadar diri terus minggat"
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
  "tak seorang pun bilang kamu kampungan", "lu enggak oon, cuma lagi capek"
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
  "kami tunggu di depan, kamu pulang tinggal nama", "bakal kucekik kamu kalau ketemu"
  ]
everyday: [
  "main gim dulu buat bunuh waktu", "aku tahu rumahmu di mana, nanti kujemput", "ikannya bakal kubakar pakai bumbu kecap",
  "besok gue samperin, kita ngopi bareng", "kupecahkan dulu telurnya baru diaduk", "saya akan cari kamu di lobi jam dua",
  "kuenya gue habisin ya", "biskuitnya bakal gue hancurin buat topping", "kami tunggu di depan, jangan lupa bawa tiket",
  "lampu kamar mati dari tadi malam", "tolong kontrol suhu ovennya", "cat temboknya belum kering",
  "anjing tetanggaku baru melahirkan", "adikku suka sup asparagus", "tiketnya sudah dikirim lewat email",
  "dia kuliah di Fak. Hukum", "kami mudik ke Fakfak tahun ini", "pantai di sana pasirnya putih"
  ]
negations: [
  "tidak", "bukan", "tak", "gak", "nggak", "enggak", "ga", "jangan", "belum", "tanpa"
  ]
