# What `unbarb init` extends: `cpu`, with your comments in place of its Turkish, Russian and
# Italian ones. Its public tests would say little about yours, so `unbarb review` measures it.
extends: cpu

data:
  unlabelled: {tr: null, ru: null, it: null, tr_social: null, ru_social: null, it_social: null}
  test: null
  test_pairs: null
