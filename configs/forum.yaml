# What `unbarb init` extends: `cpu`, with your comments in place of its Turkish, Russian and
# Italian ones. Its public tests would say little about yours, so `unbarb review` measures it.
extends: cpu

data:
  rated: null
  unlabelled: {tr: null, ru: null, it: null, tr_social: null, ru_social: null, it_social: null}
  test: null
  hatecheck: null
  test_pairs: null

# If you name an LLM, it rates your comments.
llm: {roles: {rate: {}}}

# For time. These make little but the drafts of --best-effort.
corpus: {comments: 2000}
rewriter: {steps: 80, batch_size: 8}
editor: {steps: 200}

with_ratings:
  # Your ratings set the thresholds. Public labels follow other rules.
  data:
    development:
      en_jigsaw: {sets_threshold: false}
      es_jigsaw: null
      es_textdetox: null
      de_germeval: null
      de_textdetox: null
