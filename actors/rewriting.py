"""Actors that rewrite each row's `toxic`."""

import pyarrow as pa

from actors.base import ModelActor
from components.rewriting.drafts import ROUTES
from components.rewriting.generator import Generator
from components.rewriting.rewriter import EDITOR, GENERATOR, load_draft_models, load_rewriter
from components.rewriting.settings import RewriterSettings
from components.runs.folder import RunFolder
from components.runs.remote import local_copy


class RewriterActor(ModelActor):
    def __init__(self, folder: str, threads: int) -> None:
        super().__init__(threads)
        self.rewriter = load_rewriter(folder, threads)

    def __call__(self, table: pa.Table) -> pa.Table:
        texts, langs = table["toxic"].to_pylist(), table["lang"].to_pylist()
        results = self.rewriter.rewrite(texts, langs, best_effort=True)
        table = table.append_column("output", pa.array([result["rewrite"] for result in results]))
        return table.append_column("status", pa.array([result["status"] for result in results]))


class GeneratorActor(ModelActor):
    def __init__(self, settings: RewriterSettings, threads: int) -> None:
        super().__init__(threads)
        self.generator = Generator(settings)

    def __call__(self, table: pa.Table) -> pa.Table:
        proposals = self.generator.propose(
            [(row["toxic"], row["lang"]) for row in table.to_pylist()]
        )
        return pa.table({"output": [texts[0] if texts else "" for texts in proposals]})


class RouteActor(ModelActor):
    """Adds each route's first proposal under its name, or None if the language lacks the route."""

    def __init__(self, folder: str, threads: int) -> None:
        super().__init__(threads)
        self.draft_models = load_draft_models(RunFolder(local_copy(folder, [GENERATOR, EDITOR])))

    def __call__(self, table: pa.Table) -> pa.Table:
        draft_models, editor = self.draft_models, self.draft_models.editor
        sentences = editor.tag(
            [(r["toxic"], draft_models.language(r["lang"])) for r in table.to_pylist()]
        )
        generated = draft_models.generated(sentences)
        for name, route in ROUTES.items():
            outputs: list[str | None] = [editor.edit(sentence, route.cut) for sentence in sentences]
            if route.generator_first:
                both = zip(sentences, outputs, strict=True)
                outputs = [[*generated[s], edit][0] if s in generated else None for s, edit in both]
            table = table.append_column(name, pa.array(outputs, pa.string()))
        return table
