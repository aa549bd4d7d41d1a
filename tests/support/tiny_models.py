"""Real architectures at toy size, with random weights and a vocabulary from the sample."""

from types import SimpleNamespace

import torch
import transformers
from tokenizers import Tokenizer, models, pre_tokenizers, processors

from components.config import PRESETS

SPECIAL = {"pad_token": "[PAD]", "eos_token": "[END]", "unk_token": "[UNK]", "bos_token": "[CLS]"}
ENCODER = {"hidden_size": 32, "num_hidden_layers": 2, "num_attention_heads": 2}
ENCODER |= {"intermediate_size": 64, "max_position_embeddings": 128, "initializer_range": 0.2}


def build(folder):
    torch.manual_seed(0)
    tokenizer = _tokenizer()
    size = {"vocab_size": len(tokenizer)}
    t5 = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 2}
    labels = {0: "insult", 1: "toxic", 2: "threat"}
    built = {
        "encoder": transformers.BertModel(transformers.BertConfig(**size, **ENCODER)),
        "classifier": transformers.BertForSequenceClassification(
            transformers.BertConfig(
                **size,
                **ENCODER | {"num_hidden_layers": 1},
                id2label=labels,
                problem_type="multi_label_classification",
            )
        ),
        "decoder": transformers.LlamaForCausalLM(transformers.LlamaConfig(**size, **ENCODER)),
        "seq2seq": transformers.T5ForConditionalGeneration(
            transformers.T5Config(**size, **t5, decoder_start_token_id=0)
        ),
        "inference": transformers.RobertaForSequenceClassification(
            transformers.RobertaConfig(
                **size,
                **ENCODER | {"max_position_embeddings": 514},
                type_vocab_size=1,
                pad_token_id=0,
                id2label=dict(enumerate(["contradiction", "neutral", "entailment"])),
                label2id={"contradiction": 0, "neutral": 1, "entailment": 2},
            )
        ),
    }
    for name, model in built.items():
        model.save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)
    return SimpleNamespace(**{name: str(folder / name) for name in built})


def quickstart_overrides(tiny):
    """The quickstart with toy models. They know nothing, so no score may drop a pair."""
    return [
        f"teacher.model={tiny.encoder}",
        f"rewriter.model={tiny.seq2seq}",
        f"evaluation.judge={tiny.classifier}",
        f"evaluation.similarity_model={tiny.encoder}",
        "teacher={steps: 40, checkpoint_every: 10, learning_rate: 0.001}",
        "detector.steps=4",
        "rewriter.steps=4",
        f"corpus.embedder={tiny.encoder}",
        f"editor={{model: '{tiny.encoder}', steps: 4}}",
        "corpus.screen.clean_below=1",
        "corpus.filters={max_neutral_toxicity: 1, min_toxic_toxicity: 0, min_style_accuracy: 0}",
    ]


def _tokenizer():
    text = " ".join(path.read_text() for path in sorted((PRESETS / "sample").glob("*.tsv")))
    splitter = pre_tokenizers.Whitespace()
    words = sorted({word for word, _ in splitter.pre_tokenize_str(f"Rewrite politely : {text}")})
    vocabulary = {token: n for n, token in enumerate([*SPECIAL.values(), *words])}
    tokenizer = Tokenizer(models.WordLevel(vocabulary, unk_token="[UNK]"))
    tokenizer.pre_tokenizer = splitter
    tokenizer.post_processor = processors.TemplateProcessing(
        single="[CLS] $A [END]",
        pair="[CLS] $A [END] $B [END]",
        special_tokens=[("[CLS]", 3), ("[END]", 1)],
    )
    return transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, **SPECIAL)
