# `cpu` for chatty English. It flags far less polite chat, and also catches less hate speech.
extends: cpu

data:
  rated: null
  labelled:
    # On talk pages, chatty text is mostly abuse. Without these, so is any chatty text.
    en_polite:
      path: $root/rewrite/neutral_en_reddit.parquet
      label: false
      rows: 900
      seed: 1
      credit: Demszky et al., GoEmotions, 2020; picked by their emotion labels, not read for toxicity
      licence: Apache-2.0
