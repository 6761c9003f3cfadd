"""The sentences that a record's `notes` can hold, each with its Chinese."""

import re
from enum import Enum


class Note(Enum):
    EMPTY = "The text is empty.", "文本为空。"
    NOT_TEXT = "The input is not a text.", "输入不是文本。"
    TOO_LONG = "The text is over the limit of {} characters.", "文本超过{}个字符的上限。"
    NO_FACTS = "No facts were found: {}.", "文书中没有找到犯罪事实。"
    NOT_CHINESE = "The text is not in Chinese.", "文本不是中文。"
    OUT_OF_SCOPE = "This does not read as the facts of a criminal case.", "这段文字不像刑事案件的事实。"
    UNSURE = "No answer is clear: read the ranking as a shortlist.", "没有把握确定答案，请把排序当作候选清单。"
    SELF_DEFENCE = (
        "The facts raise self-defence (Article 20), under which there may be no crime.",
        "事实涉及正当防卫（刑法第20条），可能不构成犯罪。",
    )
    UNDER_AGE = (
        "The accused may be below the age of criminal responsibility (Article 17).",
        "行为人可能未达到刑事责任年龄（刑法第17条）。",
    )
    NOT_YET_LAW = (
        "{} applies from {}, after the date of these facts (Article 12).",
        "{}自{}起施行，晚于本案事实发生的时间（刑法第12条）。",
    )
    NEW_LAW = "Since {}, such conduct is {} rather than {}.", "自{}起，此类行为定{}，不再定{}。"
    SEVERAL_DEFENDANTS = (
        "The text names {} defendants. The result is for the case as a whole, not for each person.",
        "文中有{}名被告人。结果针对全案，不针对个人。",
    )

    def __call__(self, *details: object) -> str:
        return self.value[0].format(*details)


def in_chinese(note: str) -> str:
    """A note that has no translation, such as the cause of an unreadable file, is returned as it is."""
    for english, chinese in (each.value for each in Note):
        if match := re.fullmatch("(.+?)".join(map(re.escape, english.split("{}"))), note):
            return chinese.format(*match.groups())
    return note
