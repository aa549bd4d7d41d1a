# `cpu` without its extra short abuse. It flags less polite chat, and also catches less hate speech.
extends: cpu

data:
  labelled:
    en_short_attacks: null
    en_identity_attacks: {rows: 280}
    en_short_abuse: null
    en_jigsaw: {toxic_share: 0.28}
    en_swearing: null
