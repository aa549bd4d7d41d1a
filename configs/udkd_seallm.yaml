# The `udkd` preset on the paper's second model. The paper does not name the version.
extends: udkd

teacher:
  model: SeaLLMs/SeaLLM-7B-v2

compare:
  arms:
    prompting: {classifier: "prompt:SeaLLMs/SeaLLM-7B-v2"}
