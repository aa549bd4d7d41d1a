"""The whole config of a run. Each section is defined beside the code that it sets."""

from pydantic import NonNegativeInt, PositiveInt, model_validator

from components.corpus.settings import CorpusSettings
from components.corpus.sources import DataSettings
from components.detection.settings import DetectorSettings, TeacherSettings
from components.llm.settings import LLMSettings
from components.metrics.settings import EvaluationSettings
from components.rewriting.settings import RewriterSettings
from components.runs.references import split_label
from components.settings import Settings


class RaySettings(Settings):
    address: str | None = None
    """A cluster to join. By default, a private Ray is started on this machine."""
    workers: PositiveInt = 1
    """Training workers, and actors in each pool."""
    threads: PositiveInt | None = None
    """For each worker. By default they share this machine's cores, or take 2 on a cluster."""
    use_gpu: bool | None = None
    """By default, whether this machine has a GPU."""


class Config(Settings):
    demonstration: bool = False
    seed: NonNegativeInt = 0
    data: DataSettings = DataSettings()
    teacher: TeacherSettings = TeacherSettings()
    corpus: CorpusSettings = CorpusSettings()
    llm: LLMSettings = LLMSettings()
    detector: DetectorSettings = DetectorSettings()
    rewriter: RewriterSettings = RewriterSettings()
    evaluation: EvaluationSettings = EvaluationSettings()
    ray: RaySettings = RaySettings()

    @model_validator(mode="after")
    def _every_worker_gets_rows(self) -> "Config":
        for section in ("teacher", "detector", "rewriter"):
            for key, size in getattr(self, section):
                if key.endswith("batch_size") and 0 < size < self.ray.workers:
                    raise ValueError(f"{section}.{key} must be at least ray.workers")
        return self

    @property
    def independent_judge(self) -> str | None:
        """A classifier that shapes the models would flatter them as their judge."""
        judge = self.evaluation.judge
        parts = {split_label(m)[0] for m in (self.teacher.model, self.corpus.classifier or "")}
        return None if judge is None or split_label(judge)[0] in parts else judge
