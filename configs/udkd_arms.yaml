# The arms of `unbarb compare` for the UD-KD paper: its baselines, Table 3 and Table 4. Other
# presets extend this one. Every arm starts from the paper's recipe, under `compare.detector`.
compare:
  detector:
    rated_batch_size: 0
    score_listed_words: false
    generated_batch_size: 0
    word_batch_size: 0
    identity_batch_size: 0
    loss: {labels: 1, logits: 1, mmd: 1, cka: 1, aid: 0.5, ubac: 0.3, retention: 0}
  arms:
    udkd: {title: UD-KD as published, seeds: 3}
    sft:
      title: Source-only fine-tuning
      seeds: 3
      detector:
        loss: &labels_only {logits: 0, mmd: 0, cka: 0, aid: 0, ubac: 0}
    ours:
      title: With our additions
      seeds: 3
      detector: &ours
        unlabelled_batch_size: 16
        generated_batch_size: 4
        word_batch_size: 32
        identity_batch_size: 8
        loss: {aid: 0, retention: 1}
    no_pairs: {title: Ours without generated pairs, detector: {<<: *ours, generated_batch_size: 0}}
    no_identity: {title: Ours without identity cases, detector: {<<: *ours, identity_batch_size: 0}}
    with_aid: {title: Ours with AID, detector: {<<: *ours, loss: {retention: 1}}}
    prompting: {title: Zero-shot prompting, classifier: "prompt:HuggingFaceTB/SmolLM2-135M-Instruct"}
    kd: {title: Logit distillation, detector: {loss: {<<: *labels_only, logits: 1}}}
    unitox: {title: UNITOX, detector: {loss: {<<: *labels_only, contrastive: 0.1}}}
    hatecheck: {title: HateCheck-style cases, detector: {identity_batch_size: 8, loss: *labels_only}}
    dacl: {title: DACL, detector: {loss: {<<: *labels_only, domain_contrastive: 0.1}}}
    no_aid: {title: Without AID, detector: {loss: {aid: 0}}}
    small_aid: {title: AID with a tenth of the step, detector: {loss: {aid_epsilon: 0.002}}}
    no_ubac: {title: Without UBAC, detector: {loss: {ubac: 0}}}
    no_dskd: {title: Without CKA and MMD, detector: {loss: {mmd: 0, cka: 0}}}
    no_mmd: {title: Without MMD, detector: {loss: {mmd: 0}}}
    no_cka: {title: Without CKA (β = 0), detector: {loss: {cka: 0}}}
    beta_02: {title: β = 0.2, detector: {loss: {cka: 0.2}}}
    beta_05: {title: β = 0.5, detector: {loss: {cka: 0.5}}}
    beta_12: {title: β = 1.2, detector: {loss: {cka: 1.2}}}
