"""What users run today, each from raw text to records with five ranked charges. They give no articles and no term."""

import pickle
from collections.abc import Callable, Iterable
from pathlib import Path

import rjieba

from zuiming.cases import Case, Prediction, RankedCharge

Peer = Callable[[list[str]], list[Prediction]]

LABEL = "__label__"


def words(text: str, cut: Callable[[str], Iterable[str]] = rjieba.cut) -> str:
    return " ".join(cut(text)).replace("\n", " ")


def train_peers(cases: list[Case], folder: Path) -> None:
    """Those that an earlier run left in the folder are kept."""
    import fasttext
    from sklearn.feature_extraction.text import TfidfVectorizer
    from sklearn.multiclass import OneVsRestClassifier
    from sklearn.preprocessing import MultiLabelBinarizer
    from sklearn.svm import LinearSVC

    folder.mkdir(parents=True, exist_ok=True)
    texts = [words(case.text) for case in cases]
    if not (folder / "fasttext.bin").exists():
        lines = (
            " ".join([*(LABEL + name for name in case.charges), text]) for case, text in zip(cases, texts, strict=True)
        )
        (folder / "train.txt").write_text("\n".join(lines), encoding="utf-8")
        model = fasttext.train_supervised(str(folder / "train.txt"), loss="ova", epoch=100, lr=0.5, thread=2, verbose=0)
        model.save_model(str(folder / "fasttext.bin"))
    if not (folder / "svm.pickle").exists():
        vectoriser, labels = TfidfVectorizer(analyzer=str.split, min_df=2, sublinear_tf=True), MultiLabelBinarizer()
        svm = OneVsRestClassifier(LinearSVC(C=0.5, class_weight="balanced"))
        svm.fit(vectoriser.fit_transform(texts), labels.fit_transform([case.charges for case in cases]))
        lines = [(each.coef_[0], each.intercept_[0]) for each in svm.estimators_]
        (folder / "svm.pickle").write_bytes(pickle.dumps((vectoriser, labels.classes_, lines)))


def record(names: Iterable[str], probabilities: Iterable[float]) -> Prediction:
    charges = [RankedCharge(name, chance, chance >= 0.5) for name, chance in zip(names, probabilities, strict=True)]
    charges[0].selected = True
    return Prediction(None, "answered", charges, [], None, [])


def with_fasttext(folder: Path, cut: Callable[[str], Iterable[str]] = rjieba.cut) -> Peer:
    import fasttext

    model = fasttext.load_model(str(folder / "fasttext.bin"))

    def predict(texts: list[str]) -> list[Prediction]:
        labels, chances = model.predict([words(text, cut) for text in texts], k=5)
        return [
            record([name[len(LABEL) :] for name in row], each.tolist())
            for row, each in zip(labels, chances, strict=True)
        ]

    return predict


def with_jieba(folder: Path) -> Peer:
    import jieba

    jieba.setLogLevel("ERROR")
    return with_fasttext(folder, jieba.cut)


def with_svm(folder: Path) -> Peer:
    import numpy as np
    from scipy.special import expit

    vectoriser, names, lines = pickle.loads((folder / "svm.pickle").read_bytes())
    weights, biases = np.column_stack([line[0] for line in lines]), np.array([line[1] for line in lines])

    def predict(texts: list[str]) -> list[Prediction]:
        chances = expit(vectoriser.transform(map(words, texts)) @ weights + biases)
        order = np.argsort(-chances)[:, :5]
        return list(map(record, names[order].tolist(), np.take_along_axis(chances, order, axis=1).tolist()))

    return predict
