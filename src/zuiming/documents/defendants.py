"""Who is accused in an account of the facts, and what it says of each."""

import re
from collections import Counter
from collections.abc import Sequence

from zuiming.text.normalise import normalise

_SURNAMES = (
    "王李张刘陈杨黄赵吴周徐孙马朱胡郭何林高罗郑梁谢宋唐许邓韩冯曹彭曾肖田董潘袁蔡蒋余于杜叶程魏苏吕丁任卢姚沈钟姜崔谭陆范汪廖石金"
    "韦贾夏付方邹熊白孟秦邱侯江尹薛闫雷龙黎史陶贺毛段郝顾龚邵万覃武钱戴严欧莫孔向常汤康易乔赖文施洪辛柯庄温樊兰殷葛伍倪庞邢俞翟安颜"
    "鲁岳耿焦申聂章齐毕詹关甘左舒祝涂包盛柳尚谷宁符苗纪童梅裴凌阮单曲霍成游阳季翁牛冉蓝滕蒲管柴华靳蒙鲍喻祁房屈饶解牟艾尤穆农卓古"
    "吉缪简车项连芦麦褚娄窦戚岑景党宫费卜冷晏席卫米柏宗瞿桂全佟臧闵苟邬边卞姬师仇栾隋商刁沙荣巫寇桑郎甄丛仲虞敖巩佘池查麻苑迟邝官"
    "封谈匡鞠惠荆乐冀郁胥南班储栗燕楚鄢劳谌奚皮粟冼蔺楼盘满闻厉伊仝郜海阚花权强帅屠豆朴盖练廉禹井祖漆巴丰支卿狄平计索宣晋容敬扈晁"
    "芮普阙浦戈伏鹿薄邸雍辜羊乌母裘亓修邰赫杭况宿鲜印逯隆茹诸战慕危玉银亢嵇哈湛宾戎勾茅利呼居揭尉冶斯元束檀衣展阴昝智幸奉植衡富尧"
    "闭傅萧阎蓟滑韶腾"
)
_MASK = "某×xX*＊Ｘ"
_AFTER_MASK = r"(?:[甲乙丙丁戊己庚辛壬癸]|[1-9](?![\d年月日时次元万人名个.]))?"
# Words that follow a name far more often than they end one.
_VERBS = (
    "在于因以将向从对和与及等的到用持为被把伙酒驾犯系是经又便即未无已再还均也就则先后曾趁见叫让给找说称带拿打骑乘窜来去到案"
    "供自主赔归不共多通采利虚私违非贩盗窃携纠指负担身作所之二三两处遂当并却都每各分使受接明家称提出退投预商合事"
)
_FULL = rf"[{_SURNAMES}](?![{_MASK}])[一-鿿](?:(?![{_VERBS}])[一-鿿])?"
_NAME = rf"(?:(?:欧阳|司马|上官|诸葛|皇甫|令狐|[一-鿿](?<![{_VERBS[2:]}在]))[{_MASK}]{{1,3}}{_AFTER_MASK}|{_FULL})"
_ASIDE = r"(?:[(（][^()（）]{1,30}[)）])?"
_ACCUSED = re.compile(rf"被告人({_NAME}(?:{_ASIDE}、{_NAME})*)")
_SUSPECTED = re.compile(rf"嫌疑人({_NAME}(?:{_ASIDE}、{_NAME})*)")
_NOT_NAMES = re.compile(
    r"于[案当同次本\d]|高[中小]|曾[因经在于被]|向|解|成|利用|安排|全[部案]|单[位独]|连[续夜]|支付|计|容留|强[行制迫]|平时|常|任|方|文化"
)
_CLAUSE = re.compile(r"[^。；;]+[。；;]*")
_MOST_DEFENDANTS = 100


def defendants_named(facts: str, known: Sequence[str] = ()) -> list[str]:
    """The accused in the order of their first mention. `known` are a header's names, which need no guessing."""
    if known:
        return list(known[:_MOST_DEFENDANTS])
    lists = _ACCUSED.findall(facts) or _SUSPECTED.findall(facts)
    if not lists or (lists.count(lists[0]) == len(lists) and "、" not in lists[0]):
        return lists[:1]
    counts = Counter(name for names in lists for name in re.sub(_ASIDE, "", names).split("、"))
    names = [name for name in counts if name[1] in _MASK or not _NOT_NAMES.match(name)][:_MOST_DEFENDANTS]
    return [name for name in names if name[1] in _MASK or not (len(name) > 2 and name[:2] in counts)]


def passages_about(facts: str, names: Sequence[str]) -> list[str]:
    """For each name, the sentences that speak of that person, or all the facts where none does."""
    written = [normalise(name) for name in names]
    anyone = re.compile(
        "|".join(rf"{re.escape(name)}(?![{_MASK}甲乙丙丁])" for name in sorted(written, key=len, reverse=True))
    )
    passages: dict[str, list[str]] = {name: [] for name in written}
    subjects: set[str] = set()
    for sentence in _CLAUSE.findall(normalise(facts)):
        subjects = set(anyone.findall(sentence)) or subjects
        for name in subjects:
            passages[name].append(sentence)
    return ["".join(passages[name]) or facts for name in written]
