"""The whole config of a run. Each section is defined beside the code that it sets."""

from typing import Annotated, Literal

from pydantic import NonNegativeInt, PositiveInt, model_validator

from components.corpus.settings import CorpusSettings
from components.corpus.sources import DataSettings
from components.detection.settings import AdviserSettings, DetectorSettings, TeacherSettings
from components.llm.settings import LLMSettings
from components.metrics.settings import EvaluationSettings
from components.rewriting.settings import EditorSettings, RewriterSettings
from components.runs.comparing import CompareSettings
from components.runs.references import split_label
from components.settings import NULL_REMOVES, Name, Settings
from components.training.settings import Parallel
from components.transfer.settings import LanguageSettings, TransferSettings


class RaySettings(Settings):
    address: str | None = None
    """A cluster to join. By default, a private Ray is started on this machine."""
    workers: PositiveInt = 1
    """Training workers, and actors in each pool."""
    threads: PositiveInt | None = None
    """For each worker. By default they share this machine's cores, or take 2 on a cluster."""
    use_gpu: bool | None = None
    """By default, whether this machine has a GPU."""
    parallel: Parallel = "ddp"
    """With `fsdp`, each training worker holds a slice of the weights, and not all of them."""


class Config(Settings):
    demonstration: bool = False
    seed: NonNegativeInt = 0
    data: DataSettings = DataSettings()
    sources: Literal["all", "auto"] = "all"
    """Which languages of `data.labelled` the detector learns from."""
    languages: LanguageSettings = LanguageSettings()
    teacher: TeacherSettings = TeacherSettings()
    advisers: Annotated[dict[Name, AdviserSettings], NULL_REMOVES] = {}
    """More teachers, which only give their opinion of the unlabelled text."""
    corpus: CorpusSettings = CorpusSettings()
    llm: LLMSettings = LLMSettings()
    detector: DetectorSettings = DetectorSettings()
    rewriter: RewriterSettings = RewriterSettings()
    editor: EditorSettings = EditorSettings()
    evaluation: EvaluationSettings = EvaluationSettings()
    compare: CompareSettings = CompareSettings()
    transfer: TransferSettings = TransferSettings()
    ray: RaySettings = RaySettings()

    @model_validator(mode="after")
    def _every_arm_is_whole(self) -> "Config":
        for name in self.compare.arms:
            self.compare.detector_of(name, self.detector)
        for name in self.compare.rewriters:
            self.compare.rewriter_of(name, self.rewriter)
        return self

    @property
    def withheld_languages(self) -> list[str]:
        """Those whose rows in `data.labelled` are left out."""
        return self.languages.targets if self.sources == "auto" else []

    @property
    def independent_judge(self) -> str | None:
        """A classifier that shapes the models would flatter them as their judge."""
        judge = self.evaluation.judge
        teachers = [teacher.model for teacher in (self.teacher, *self.advisers.values())]
        parts = {split_label(m)[0] for m in (*teachers, self.corpus.classifier or "")}
        return None if judge is None or split_label(judge)[0] in parts else judge
