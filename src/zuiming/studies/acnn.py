"""The studies of the BERT-ACNN paper, with its figures for CAIL2018-Small."""

from zuiming.cases import Task
from zuiming.studies.study import Claim, Row, Study

# Micro-F1, macro-F1 and their mean: for charges, then for articles.
_PUBLISHED = {
    "acnn-lstm": ("LSTM", (86.06, 72.61, 79.34), (82.47, 65.51, 73.99)),
    "acnn-gru": ("GRU", (86.40, 74.93, 80.67), (83.55, 68.53, 76.04)),
    "bilstm": ("BiLSTM", (86.63, 75.95, 81.29), (83.52, 68.66, 76.09)),
    "bigru": ("BiGRU", (86.88, 75.32, 81.10), (83.65, 68.96, 76.31)),
    "acnn-cnn": ("CNN", (86.77, 76.00, 81.39), (84.00, 71.39, 77.70)),
    "acnn1": ("ACNN1", (87.26, 77.44, 82.35), (84.09, 71.85, 77.97)),
    "acnn2": ("ACNN2", (87.34, 78.01, 82.68), (84.54, 73.33, 78.94)),
    "acnn3": ("ACNN3", (87.21, 77.52, 82.37), (84.24, 71.26, 77.75)),
    "word2vec-average": ("word2vec average", (82.71, 69.41, 76.06), (80.76, 65.93, 73.35)),
    "bert-average": ("BERT average", (82.67, 70.29, 76.48), (80.64, 66.17, 73.41)),
    "bert-word2vec-average": ("BERT-word2vec average", (84.81, 73.18, 79.00), (82.88, 68.80, 75.84)),
    "bert-acnn1": ("BERT-ACNN1", (87.55, 77.66, 82.61), (84.90, 74.09, 79.50)),
    "bert-acnn2": ("BERT-ACNN2", (87.84, 78.51, 83.18), (85.03, 74.03, 79.53)),
    "bert-acnn3": ("BERT-ACNN3", (87.43, 77.81, 82.62), (84.76, 73.71, 79.24)),
    "bert-acnn2-oversampled": ("BERT-ACNN2, oversampled", (87.82, 79.94, 83.88), (84.91, 75.68, 80.30)),
    "bert-acnn2-two-conv": ("BERT-ACNN2, oversampled, two layers", (88.54, 81.07, 84.81), (85.10, 76.17, 80.64)),
}
_CLAIMS = (
    *(("acnn-cnn", rnn) for rnn in ("acnn-lstm", "acnn-gru", "bilstm", "bigru")),
    *((f"acnn{number}", "acnn-cnn") for number in (1, 2, 3)),
    ("bert-word2vec-average", "word2vec-average"),
    ("bert-word2vec-average", "bert-average"),
    *((f"bert-acnn{number}", f"acnn{number}") for number in (1, 2, 3)),
    *(("bert-acnn2", other) for other in ("bert-average", "bert-acnn1", "bert-acnn3")),
    ("bert-acnn2-oversampled", "bert-acnn2"),
    ("bert-acnn2-two-conv", "bert-acnn2-oversampled"),
)


def _study(task: Task) -> Study:
    rows = {
        recipe: Row(title, recipe, charges) if task == "charges" else Row(title, recipe, articles, task)
        for recipe, (title, charges, articles) in _PUBLISHED.items()
    }
    claims = tuple(Claim(rows[better].key, rows[worse].key) for better, worse in _CLAIMS)
    measures = ("micro_f1", "macro_f1", "score")
    return Study(f"BERT-ACNN, {task}", "CAIL2018-Small", measures, "score", tuple(rows.values()), claims)


STUDIES = {"acnn-charges": _study("charges"), "acnn-articles": _study("articles")}
