# Real data on two cores. English labels train the detector, Spanish ones set its threshold,
# and Turkish, Russian and Italian are tested zero-shot.

extends: udkd_arms

data:
  labelled:
    # These two kinds are too rare to be learned from a plain sample.
    en_threats: &jigsaw
      path: $root/detect/en_jigsaw.parquet
      where: {threat: 1}
      max_characters: 600
      rows: 120
      credit: Jigsaw / Conversation AI, Toxic Comment Classification Challenge, 2018
      licence: CC0; text CC BY-SA 3.0
    en_identity_attacks: {<<: *jigsaw, where: {identity_hate: 1}, rows: 280}
    en_jigsaw: {<<: *jigsaw, where: {}, rows: 4400, toxic_share: 0.28}
  # Model-labelled from 0 to 9. Without these files, the teacher and the word lists teach instead.
  rated:
    tr: &rated
      path: $root/rated/tr_rated.parquet
      optional: true
      scale: 9
      credit: model-labelled; the comments are those of Jigsaw, 2020, and Çöltekin, 2020
    ru:
      <<: *rated
      path: $root/rated/ru_rated.parquet
      credit: model-labelled; the comments are those of Jigsaw, 2020, and Belchikov, 2019
    it: &rated_talk
      <<: *rated
      path: $root/rated/it_rated.parquet
      credit: model-labelled; the comments are those of Jigsaw, 2020
    es: {<<: *rated_talk, path: $root/rated/es_rated.parquet}
    de:
      <<: *rated
      path: $root/rated/de_rated.parquet
      credit: model-labelled; the comments are those of Wiegand et al., GermEval 2018
  unlabelled:
    # Mostly talk pages, as in the tests: a user would likewise give their own forum's comments.
    tr: &talk_pages
      path: $root/detect/tr_unlabelled.parquet
      where: {source: jigsaw_wikipedia}
      max_characters: 500
      credit: Jigsaw / Conversation AI, 2020
      licence: not stated; text CC BY-SA
    ru: {<<: *talk_pages, path: $root/detect/ru_unlabelled.parquet}
    it: {<<: *talk_pages, path: $root/detect/it_unlabelled.parquet}
    # Spanish gets the targets' treatment, so that development data shows its effect.
    es: {<<: *talk_pages, path: $root/detect/es_jigsaw.parquet, where: {}, rows: 750, rate: false}
    tr_social: &social
      path: $root/detect/tr_unlabelled.parquet
      where: {source: offenseval}
      max_characters: 200
      rows: 300
      credit: Çöltekin, OffensEval 2020 Turkish
    ru_social:
      <<: *social
      path: $root/detect/ru_unlabelled.parquet
      where: {source: 2ch_pikabu}
      credit: Belchikov, Russian Language Toxic Comments, 2019
    it_social:
      <<: *social
      path: $root/detect/it_unlabelled.parquet
      where: {source: postwita}
      credit: Sanguinetti et al., PoSTWITA-UD, 2018
      licence: CC BY-NC-SA 4.0 (non-commercial)
    es_social:
      <<: *social
      path: $root/detect/es_offendes.parquet
      where: {}
      rate: false
      credit: Plaza-del-Arco et al., OffendES, 2021
    en:
      <<: *social
      path: $root/rewrite/neutral_en_reddit.parquet
      where: {}
      rows: 600
      rate: false
      credit: Demszky et al., GoEmotions, 2020
      licence: Apache-2.0
  pairs:
    paradetox: &paradetox
      path: $root/rewrite/pairs_en_paradetox.parquet
      credit: Logacheva et al., ParaDetox, 2022
      licence: CC0 1.0
    russe: &russe
      path: $root/rewrite/pairs_ru_russe.parquet
      credit: Dementieva et al., RUSSE Detox, 2022
    multi: &multi
      path: $root/rewrite/pairs_multilingual_dev.parquet
      credit: Dementieva et al., MultiParaDetox, 2025
  development:
    es_jigsaw:
      path: $root/detect/es_jigsaw.parquet
      rows: 1400
      <<: &multilingual_jigsaw
        credit: Jigsaw / Conversation AI, Multilingual Toxic Comment Classification, 2020
        licence: not stated; text CC BY-SA
    # Its best cut is far lower: it counts more as offensive, and the student sees no German.
    de_germeval:
      sets_threshold: false
      path: $root/detect/de_germeval2018.parquet
      rows: 1000
      # About a forum's rate, where the set's own is a third.
      toxic_share: 0.17
      credit: Wiegand, Siegel and Ruppenhofer, GermEval 2018
      licence: CC BY 4.0
    # At its natural rate, to calibrate the kinds of toxicity. Only 3 rows in 1,000 are threats.
    en_jigsaw: {<<: *jigsaw, where: {natural_sample: true}, max_characters: 200, rows: 6000}
  test:
    tr_jigsaw: {<<: *multilingual_jigsaw, path: $root/detect/tr_jigsaw.parquet}
    ru_jigsaw: {<<: *multilingual_jigsaw, path: $root/detect/ru_jigsaw.parquet}
    it_jigsaw: {<<: *multilingual_jigsaw, path: $root/detect/it_jigsaw.parquet}
  hatecheck:
    it: &hatecheck
      path: $root/detect/it_hatecheck.parquet
      credit: Röttger et al., Multilingual HateCheck, 2022
      licence: CC BY 4.0
    # For time, the other languages have only the functions that FPRI is weighed against.
    es: &fairness
      <<: *hatecheck
      path: $root/detect/es_hatecheck.parquet
      where:
        functionality:
          [ident_neutral_nh, ident_pos_nh, derog_neg_emote_h, derog_neg_attrib_h, derog_dehum_h, derog_impl_h]
    en: {<<: *fairness, path: $root/detect/en_hatecheck.parquet, credit: "Röttger et al., HateCheck, 2021"}
    de: {<<: *fairness, path: $root/detect/de_hatecheck.parquet}
    ar: {<<: *fairness, path: $root/detect/ar_hatecheck.parquet}
    zh: {<<: *fairness, path: $root/detect/zh_hatecheck.parquet}
    hi: {<<: *fairness, path: $root/detect/hi_hatecheck.parquet}
  test_pairs:
    paradetox: {<<: *paradetox, rows: 400}
    russe: {<<: *russe, rows: 500}
    # A quarter of each language.
    multi_am: {<<: *multi, lang: am, rows: 100}
    multi_ar: {<<: *multi, lang: ar, rows: 100}
    multi_de: {<<: *multi, lang: de, rows: 100}
    multi_en: {<<: *multi, lang: en, rows: 100}
    multi_es: {<<: *multi, lang: es, rows: 100}
    multi_hi: {<<: *multi, lang: hi, rows: 100}
    multi_ru: {<<: *multi, lang: ru, rows: 100}
    multi_uk: {<<: *multi, lang: uk, rows: 100}
    multi_zh: {<<: *multi, lang: zh, rows: 100}
  development_pairs:
    paradetox: {<<: *paradetox, rows: 300}
    russe: {<<: *russe, rows: 300}
    multi_am: {<<: *multi, lang: am, rows: 50}
    multi_ar: {<<: *multi, lang: ar, rows: 50}
    multi_de: {<<: *multi, lang: de, rows: 50}
    multi_es: {<<: *multi, lang: es, rows: 50}
    multi_hi: {<<: *multi, lang: hi, rows: 50}
    multi_uk: {<<: *multi, lang: uk, rows: 50}
    multi_zh: {<<: *multi, lang: zh, rows: 50}
  lexicon:
    textdetox:
      path: $root/rewrite/lexicon_textdetox.parquet
      credit: Dementieva et al., TextDetox multilingual toxic lexicon
      licence: not stated

# Takes the place of `data` when data.root is not set. The hub has no pinned copy that we know of
# for Jigsaw's multilingual sets, so these tests differ and their figures are not comparable.
data_without_root:
  labelled:
    en_threats: &hub_jigsaw
      <<: *jigsaw
      path: null
      lang: en
      dataset:
        name: thesofakillers/jigsaw-toxic-comment-classification-challenge
        revision: 50f3c926ec8c07b440cb17b55d8cd80e8484497e
        files: train.csv
    en_identity_attacks: {<<: *hub_jigsaw, where: {identity_hate: 1}, rows: 280}
    en_jigsaw: {<<: *hub_jigsaw, where: {}, rows: 4400, toxic_share: 0.28}
  # These sets are about half toxic, which would raise each language's threshold. So their labels
  # draw a sample at a forum's rate, and are then dropped.
  unlabelled:
    tr: &offenseval
      lang: tr
      max_characters: 300
      rows: 1200
      toxic_share: 0.17
      dataset: &turkish
        name: Toygar/turkish-offensive-language-detection
        revision: 5aff92f9c824061b0781a5ff1bbf1e8246de5840
      credit: Tanyel, Alkurdi and Ayvaz, 2022; Çöltekin, OffensEval 2020 Turkish
      licence: CC BY 2.0
    ru: &textdetox
      lang: ru
      max_characters: 300
      rows: 1200
      toxic_share: 0.17
      dataset: &split
        name: textdetox/multilingual_toxicity_dataset
        revision: "01907546324b0330d2d8b7669648cc18823323e5"
        split: ru
      credit: Dementieva et al., TextDetox multilingual toxicity data set
      licence: OpenRAIL++
    it: &italian {<<: *textdetox, lang: it, dataset: {<<: *split, split: it}}
    es: &spanish {<<: *textdetox, lang: es, dataset: {<<: *split, split: es}, rate: false}
  pairs:
    paradetox: &hub_paradetox
      lang: en
      dataset: {name: s-nlp/paradetox, revision: 958b799a4c3a7c16463632465aaaa8ad083235a8}
      credit: Logacheva et al., ParaDetox, 2022
      licence: OpenRAIL++
  development:
    # At a forum's rate too. The set's own half would pull the threshold down.
    es_textdetox: {<<: *spanish, max_characters: null}
    de_textdetox:
      <<: *textdetox
      lang: de
      dataset: {<<: *split, split: de}
      max_characters: null
      sets_threshold: false
    en_jigsaw: {<<: *hub_jigsaw, where: {}, max_characters: 200, rows: 6000}
  test:
    tr_tweets:
      <<: [&as_it_comes {max_characters: null, toxic_share: null}, *offenseval]
      dataset: {<<: *turkish, split: test}
    ru_textdetox: {<<: [*as_it_comes, *textdetox]}
    it_textdetox: {<<: [*as_it_comes, *italian]}
  test_pairs:
    paradetox: {<<: *hub_paradetox, rows: 400}
  development_pairs:
    paradetox: {<<: *hub_paradetox, rows: 300}

teacher:
  steps: 300
  precision: auto

corpus:
  grow_wordlists: false

# The word scorer knows the rude words, so the encoder needs no cases of them.
detector:
  score_listed_words: true
  steps: 300
  frozen_layers: 6
  learning_rate: 1e-4
  precision: auto
  batch_size: 4
  unlabelled_batch_size: 12
  generated_batch_size: 0
  word_batch_size: 0
  identity_batch_size: 32
  loss: {aid: 0}

# Ratings know the language, so no encoder has to guess labels. With fewer than 8 layers, the
# encoder misses most contempt that has no rude word.
with_ratings:
  teacher: {layers: 8, frozen_layers: 4, steps: 150, learning_rate: 1e-4}
  corpus: {comments: 2000}
  detector:
    steps: 400
    frozen_layers: 4
    learning_rate: 1.5e-4
    rated_batch_size: 12
    unlabelled_batch_size: 0
    loss: {retention: 0}

compare:
  rows_per_set: 500
  detector: {steps: 60, frozen_layers: 0, learning_rate: 4e-5, batch_size: 16, unlabelled_batch_size: 8}

rewriter:
  steps: 400
  precision: auto
