"""Finding the texts that are spelled most like another."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.feature_extraction.text import TfidfVectorizer


class SpellingIndex:
    def __init__(self, texts: Iterable[str], **tfidf: Any) -> None:
        self.grams = TfidfVectorizer(analyzer="char_wb", **tfidf)
        self.known = self.grams.fit_transform(texts).T.tocsr()

    def nearness(self, text: str) -> NDArray[np.float64]:
        """The cosine with each known text."""
        return (self.grams.transform([text]) @ self.known).toarray()[0]
