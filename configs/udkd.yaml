# The UD-KD paper at its own scale, on LLaMA-2-7B, for `unbarb train detector` and `unbarb compare`.
# It needs an A100, data.root, and access to the model. The paper does not say whether it used LoRA.
extends: cpu

data:
  rated: null
  labelled:
    en_threats: null
    en_identity_attacks: null
    en_jigsaw: {max_characters: null, rows: null, toxic_share: null}
  unlabelled:
    tr: &all {where: null, max_characters: null}
    ru: *all
    it: *all
    tr_social: null
    ru_social: null
    it_social: null
    es_social: null
    es: null
    en: null

teacher: &paper
  model: meta-llama/Llama-2-7b-chat-hf
  # Three epochs of 52,000 rows. The paper's 160,000 would take 30,000 steps.
  steps: 10000
  batch_size: 16
  learning_rate: 2e-5
  max_tokens: 128
  checkpoint_every: 500
  lora_rank: 16
  precision: bf16
  activation_checkpointing: true

detector:
  <<: *paper
  model: null
  frozen_layers: 0
  score_listed_words: false
  unlabelled_batch_size: 16
  generated_batch_size: 0
  word_batch_size: 0
  identity_batch_size: 0
  loss: {logits: 1, aid: 0.5, ubac: 0.3, temperature: 2, retention: 0, bias_from: sentences}

compare:
  rows_per_set: null
  detector: {steps: 10000, batch_size: 16, unlabelled_batch_size: 16}
  arms:
    prompting: {classifier: "prompt:meta-llama/Llama-2-7b-chat-hf"}
    # It needs an LLM under `llm`. Without one, give compare.arms.translate_train=null.
    translate_train:
      title: Translate-train
      detector:
        translate_into: [tr, ru, it]
        loss: {logits: 0, mmd: 0, cka: 0, aid: 0, ubac: 0}
