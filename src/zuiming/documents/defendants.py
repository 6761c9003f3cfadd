"""Who is accused in an account of the facts, and what it says of each."""

import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import accumulate, islice, pairwise

from zuiming.documents.parties import MOST_DEFENDANTS
from zuiming.text.normalise import normalise, pack

_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金"
    "韦贾夏付方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵万覃武钱戴严欧莫孔向常汤康易乔赖文施洪辛柯庄温樊兰殷葛伍倪庞邢俞翟安颜"
    "鲁岳耿焦申聂章齐毕詹关甘左舒祝涂包盛柳尚谷宁符苗纪童梅裴凌阮单曲霍成游阳季翁牛冉蓝滕蒲管柴华靳蒙鲍喻祁房屈饶解牟艾尤穆农卓古"
    "吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟臧闵苟邬边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩佘池查麻苑迟邝官"
    "封谈匡鞠惠荆乐冀郁胥南班储栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻厉伊仝郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿狄平计索宣晋容敬扈晁"
    "芮普阙浦戈伏鹿薄邸雍辜羊乌母裘亓修邰赫杭况宿鲜印逯隆茹诸战慕危玉银亢嵇哈湛宾戎勾茅利呼居揭尉冶斯元束檀衣展阴昝智幸奉植衡富尧"
    "闭傅萧阎蓟滑韶腾"
)
# Characters that begin the word after a name far more often than they end a name.
_NEXT_WORD = (
    "在于因以将向从对和与及等的到用持为被把伙酒驾犯系是经又便即未无已再还均也就则先后曾趁见叫让给找说称带拿打骑乘窜来"
    "去案供自主赔归不共多通采利虚私违非贩盗窃携纠指负担身作所之二三两处遂当并却都每各分使接家提出退投预商合事开受知由"
    "购销收伪饮醉随相翻冒谎雇组邀帮协参任租送交取抢殴拒擅看听要欲想准户亲予具有住报庭血如认讯询辨"
)
_NOT_A_SURNAME = "".join(character for character in _NEXT_WORD if character not in _SURNAMES)
_TRADITIONAL = (
    "張劉陳楊黃趙吳孫馬羅鄭謝許鄧韓馮蕭蔣葉蘇呂盧鍾鐘譚陸韋賈鄒閆閻龍賀顧龔萬錢嚴歐湯喬賴莊溫蘭龐顏魯聶齊畢關"
)
_HAN = r"[^\W\da-z_]"
_MASKED = r"(?:某{1,3}|[×x*]{1,3})(?:[甲乙丙丁戊己庚辛壬癸]|[1-9](?![\d年月日时次元万人名个.]))?"
_NAME = re.compile(
    rf"(?:欧阳|司马|上官|诸葛|皇甫|令狐|(?![{_NOT_A_SURNAME}]){_HAN})[\d甲乙丙丁]?{_MASKED}"
    rf"|[{_SURNAMES}](?:\d(?!\d)|(?![{_NOT_A_SURNAME}]){_HAN}某|(?!被告){_HAN}(?:(?![{_NEXT_WORD}]){_HAN})?)"
)
_LAST_CHARACTER_KEPT = re.compile(rf"(?=(.某(?![某甲乙丙丁{_NEXT_WORD}]){_HAN})(.))")  # 张某明
_AFTER_NAME = re.compile(r"(?:\((?P<aside>[^()]{1,30})\))?(?P<more>、(?!被告人))?")
_TRIED_APART = re.compile("另案|另处|[已己]判|[在追]逃|未[归到]案|死亡|不起诉")
_NOT_A_NAME = re.compile(
    r"于[案当同次本]|高[中小]|曾[因经在于被]|[向解成计任方常相]|利用|安排|全[部案]|单[位独]|连[续夜]|支付|容留|强[行制迫]|平时|文化"
    r"|管理|明知|陈述|商[议量定]|居[住间]|况|和|陆续|查获|同"
)
# These run on every input as it is given. They take the start of each name, and a sign that a list may follow.
_GLIMPSES = {
    role: re.compile(
        rf"{role}\s*+([{_SURNAMES}{_TRADITIONAL}]\s?\w|\w\s?[某×xX*])([某甲乙丙丁戊1-9１-９\s]*+)(\w?\s?[、(（])?"
    )
    for role in ("被告人", "嫌疑人")
}
_SENTENCE = re.compile(r"[^。;]+[。;]*|[。;]+")


def defendants_named(facts: str, known: Sequence[str] = ()) -> list[str]:
    """The accused in the order of their first mention, where there are several.

    `known` are the names in a document's header, which need no guessing.
    """
    if known:
        return list(known) if len(known) > 1 else []
    role = "被告人" if "被告人" in facts else "嫌疑人"
    glimpses = set(_GLIMPSES[role].findall(facts))
    if not glimpses or (len(glimpses) == 1 and not glimpses.pop()[-1]):
        return []
    counts = Counter(_accused(normalise(facts), role))
    counts = Counter(dict(islice(counts.items(), MOST_DEFENDANTS)))
    names = [name for name in counts if not _is_misread(name, counts)]
    return names if len(names) > 1 else []


def _accused(text: str, role: str) -> Iterator[str]:
    longer = _names_with_last_character(text)
    for start in re.finditer(role, text):
        position = start.end()
        while match := _NAME.match(text, position):
            name = text[position : position + 3] if text[position : position + 3] in longer else match[0]
            after = _AFTER_NAME.match(text, position + len(name))
            assert after  # every part of it is optional
            if not _TRIED_APART.search(after["aside"] or ""):
                yield name
            if not after["more"]:
                break
            position = after.end()


def _names_with_last_character(text: str) -> set[str]:
    """张某明 is a name, and not 张某 and a word, if it stands in a list or before different words."""
    followed = set(_LAST_CHARACTER_KEPT.findall(text))
    counts = Counter(name for name, _ in followed)
    return {name for name, following in followed if following in "、(" or counts[name] > 1}


def _is_misread(name: str, counts: Counter[str]) -> bool:
    """A full name has no mark at its end: 张三走 and 张三跑 are 张三, and 张三 beside a commoner 张三明 is 张三明."""
    if re.search("[某×x*]", name):
        return False
    rivals = [other for other in counts if other[:2] == name[:2] and not re.search("[某×x*]", other)]
    return bool(_NOT_A_NAME.match(name)) or name != max(rivals, key=counts.__getitem__)


def passages_about(facts: str, names: Sequence[str]) -> list[str]:
    """For each name, the sentences that speak of that person, or `facts` itself where all or none do.

    A sentence that names nobody goes on about the people of the one before it.
    """
    text, *written = pack([facts, *names]).texts()
    sentences = _SENTENCE.findall(text)
    ends = list(accumulate(map(len, sentences)))
    named = [{bisect_right(ends, place) for place in _places(text, name, written)} for name in written]
    turns = sorted(set().union(*named))
    stretches = {start: "".join(sentences[start:end]) for start, end in pairwise([*turns, len(sentences)])}
    return ["".join(map(stretches.__getitem__, sorted(own))) if 0 < len(own) < len(turns) else facts for own in named]


def _places(text: str, name: str, names: Sequence[str]) -> Iterator[int]:
    """Where a name stands, other than as the start of a longer one."""
    longer = (*(name + mark for mark in "某×x*甲乙丙丁"), *(other for other in names if other[:-1].startswith(name)))
    place = -1
    while name and (place := text.find(name, place + 1)) >= 0:
        if not text.startswith(longer, place):
            yield place
