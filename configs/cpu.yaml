# Real data on two cores. English labels train the detector, Spanish and German set its threshold,
# and Turkish, Russian and Italian are tested zero-shot.

data:
  labelled:
    en_jigsaw: &jigsaw
      path: $root/detect/en_jigsaw.parquet
      max_characters: 600
      rows: 8000
      toxic_share: 0.35
      credit: Jigsaw / Conversation AI, Toxic Comment Classification Challenge, 2018
      licence: CC0; text CC BY-SA 3.0
  unlabelled:
    tr: &comments
      path: $root/detect/tr_unlabelled.parquet
      max_characters: 300
      rows: 1200
      credit: Jigsaw / Conversation AI, 2020; Çöltekin, OffensEval 2020 Turkish
      licence: not stated
    ru:
      <<: *comments
      path: $root/detect/ru_unlabelled.parquet
      credit: Jigsaw / Conversation AI, 2020; Belchikov, Russian Language Toxic Comments, 2019
    it:
      <<: *comments
      path: $root/detect/it_unlabelled.parquet
      credit: Jigsaw / Conversation AI, 2020; Sanguinetti et al., PoSTWITA-UD, 2018
      licence: CC BY-NC-SA 4.0 (non-commercial)
    # Spanish gets the targets' treatment, so that development data shows its effect.
    es:
      <<: *comments
      path: $root/detect/es_offendes.parquet
      credit: Plaza-del-Arco et al., OffendES, 2021
    en:
      <<: *comments
      path: $root/rewrite/neutral_en_reddit.parquet
      rows: 600
      credit: Demszky et al., GoEmotions, 2020
      licence: Apache-2.0
  pairs:
    paradetox: &paradetox
      path: $root/rewrite/pairs_en_paradetox.parquet
      credit: Logacheva et al., ParaDetox, 2022
      licence: CC0 1.0
  development:
    es_jigsaw:
      path: $root/detect/es_jigsaw.parquet
      <<: &multilingual_jigsaw
        credit: Jigsaw / Conversation AI, Multilingual Toxic Comment Classification, 2020
        licence: not stated; text CC BY-SA
    # The best cut differs widely between languages, so one language is too few to set it.
    de_germeval:
      path: $root/detect/de_germeval2018.parquet
      rows: 2000
      # About a forum's rate. The set's own third would pull the threshold down.
      toxic_share: 0.17
      credit: Wiegand, Siegel and Ruppenhofer, GermEval 2018
      licence: CC BY 4.0
  test:
    tr_jigsaw: {<<: *multilingual_jigsaw, path: $root/detect/tr_jigsaw.parquet}
    ru_jigsaw: {<<: *multilingual_jigsaw, path: $root/detect/ru_jigsaw.parquet}
    it_jigsaw: {<<: *multilingual_jigsaw, path: $root/detect/it_jigsaw.parquet}
  test_pairs:
    paradetox: {<<: *paradetox, rows: 400}
  lexicon:
    textdetox:
      path: $root/rewrite/lexicon_textdetox.parquet
      lang: en
      credit: Dementieva et al., TextDetox multilingual toxic lexicon
      licence: not stated

# Takes the place of `data` when data.root is not set. The hub has no pinned copy that we know of
# for Jigsaw's multilingual sets, so these tests differ and their figures are not comparable.
data_without_root:
  labelled:
    en_jigsaw:
      <<: *jigsaw
      path: null
      lang: en
      dataset:
        name: thesofakillers/jigsaw-toxic-comment-classification-challenge
        revision: 50f3c926ec8c07b440cb17b55d8cd80e8484497e
        files: train.csv
  unlabelled:
    tr: &offenseval
      lang: tr
      max_characters: 300
      rows: 1200
      dataset: &turkish
        name: Toygar/turkish-offensive-language-detection
        revision: 5aff92f9c824061b0781a5ff1bbf1e8246de5840
      credit: Tanyel, Alkurdi and Ayvaz, 2022; Çöltekin, OffensEval 2020 Turkish
      licence: CC BY 2.0
    ru: &textdetox
      lang: ru
      max_characters: 300
      rows: 1200
      dataset: &split
        name: textdetox/multilingual_toxicity_dataset
        revision: "01907546324b0330d2d8b7669648cc18823323e5"
        split: ru
      credit: Dementieva et al., TextDetox multilingual toxicity data set
      licence: OpenRAIL++
    it: &italian {<<: *textdetox, lang: it, dataset: {<<: *split, split: it}}
    es: &spanish {<<: *textdetox, lang: es, dataset: {<<: *split, split: es}}
  pairs:
    paradetox: &hub_paradetox
      lang: en
      dataset: {name: s-nlp/paradetox, revision: 958b799a4c3a7c16463632465aaaa8ad083235a8}
      credit: Logacheva et al., ParaDetox, 2022
      licence: OpenRAIL++
  development:
    # About a forum's rate. The set's own half would pull the threshold down.
    es_textdetox: {<<: *spanish, max_characters: null, toxic_share: 0.17}
    de_textdetox:
      {<<: *textdetox, lang: de, dataset: {<<: *split, split: de}, max_characters: null, toxic_share: 0.17}
  test:
    tr_tweets: {<<: *offenseval, max_characters: null, dataset: {<<: *turkish, split: test}}
    ru_textdetox: {<<: *textdetox, max_characters: null}
    it_textdetox: {<<: *italian, max_characters: null}
  test_pairs:
    paradetox: {<<: *hub_paradetox, rows: 400}

teacher:
  steps: 350

corpus:
  grow_wordlists: false

detector:
  steps: 150
  learning_rate: 3e-5

rewriter:
  steps: 500
