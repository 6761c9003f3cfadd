import json

import pytest

from zuiming.evaluation.audit import audit

STORY = (
    "甲在夜里翻墙进入邻村的院子，撬开库房的门锁，把两台水泵和一捆电缆装上三轮车运走，"
    "次日卖给了废品收购站，得款一千二百元。"
)


def case(fact, charges=("盗窃",), articles=(264,), months=6, **flags):
    term = {"imprisonment": months, "death_penalty": False, "life_imprisonment": False} | flags
    meta = {"accusation": charges, "relevant_articles": articles, "term_of_imprisonment": term}
    return json.dumps({"fact": fact, "meta": meta}, ensure_ascii=False)


@pytest.fixture
def findings(tmp_path):
    """Audit these lines as train and test files; gives the line numbers that each check lists."""

    def run(train, test=None):
        for name, lines in (("train", train), ("test", test or [case("别的事")])):
            (tmp_path / f"{name}.jsonl").write_text("\n".join(lines), encoding="utf-8")
        run.result = audit([tmp_path] if test else [tmp_path / "train.jsonl"])
        return {
            check: [int(finding.place.rpartition(":")[2]) for finding in found]
            for check, found in run.result.findings.items()
            if found
        }

    return run


def test_clean_cases_have_no_findings(findings):
    assert not findings(
        [
            case("一", ["危险驾驶"], [133]),
            case("二", ["受贿"], [385, 386, 383, 67]),
            case("三", ["[走私、贩卖、运输、制造]毒品"], [347, 357], months=0, life_imprisonment=True),
            case("四", articles=[]),
        ]
    )


def test_broken_and_blank_lines_leave_the_line_numbers_right(findings):
    lines = [case("一"), "", "{broken", case(""), '{"fact": "二"}', case("一")]
    assert findings(lines) == {"unreadable": [3, 4], "unlabelled": [5], "duplicate": [6]}


def test_copies_across_splits_and_their_conflicts(findings):
    test = [case(STORY, ["诈骗"], [266], 12), case(STORY.replace("甲", "乙"))]
    assert findings([case("一"), case(STORY)], test) == {
        "duplicate_across_splits": [1],
        "near_duplicate_across_splits": [2],
        "near_duplicate": [2],
        "conflicting_labels": [1],
        "conflicting_term": [1],
        "unseen_label": [1],
    }
    assert findings.result.findings["duplicate_across_splits"][0].original.endswith("train.jsonl:2")


def test_only_the_cases_own_charge_is_a_leak(findings):
    lines = [
        case("其行为构成盜竊罪"),
        case("曾因犯抢劫罪被判刑，又实施盗窃"),
        case("应以贩卖毒品罪论处", ["走私、贩卖、运输、制造毒品"], [347]),
        case("涉嫌合同诈骗罪", ["诈骗"], [266]),
    ]
    assert findings(lines) == {"names_own_charge": [1, 3]}


def test_charges_and_articles_that_do_not_fit(findings):
    lines = [
        case("一", ["危险驾驶", "盗窃"], [133]),
        case("二", articles=[264, 266]),
        case("三", ["走私"], [153]),
        case("四", ["乱写"]),
    ]
    assert findings(lines) == {"charge_without_article": [1], "article_without_charge": [2], "unknown_charge": [3, 4]}


def test_conflicting_terms(findings):
    lines = [
        case("一", months=120, life_imprisonment=True),
        case("二", months=0, life_imprisonment=True, death_penalty=True),
        case("三", months=301),
        case("四", months=300),
    ]
    assert findings(lines) == {"conflicting_term": [1, 2, 3]}


def test_distribution_joins_the_spellings_of_a_charge(findings):
    findings([case(f"第{number}", ["盗窃罪"]) for number in range(10)] + [case("末", ["盗窃", "诈骗"], [264, 266])])
    (split,) = findings.result.splits
    charges = split.distributions["charges"]
    assert (split.cases, split.terms, charges.several) == (11, {"months": 11}, 1)
    assert charges.counts == {"盗窃罪": 11, "诈骗罪": 1}
    assert charges.bands == {"low": 1, "medium": 1, "high": 0}
