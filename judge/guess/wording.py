"""The words by which statements promise things, in English and then in Russian.

Each constant is a regular expression, to be searched for in any letter case. `¤` stands for a
formula that has been understood.
"""


def either(*patterns: str) -> str:
    return "|".join(patterns)


GUARANTEE = r"(?<!not )guaranteed|we guarantee|(?<!не )гарантир\w+"
ASSUMPTION = r"(may|can) assume|можно считать"
NO_PROMISE = r"not (necessarily|guaranteed)|не ?обязательно|не гарантир"
PERMISSION = either(
    NO_PROMISE,
    r"\b(may|can|might)\b(?! (not|assume))",
    r"(is|'s) (also )?possible that|are (allowed|possible)|possibly",
    r"(?<!не )(могут|может)|возможны|допуска|разреш",
)
DENIAL = either(
    r"\b(no|never|cannot|without|not(?! necessarily| guaranteed))\b|n't",
    r"никак\w*|\b(нет?|ни|без)\b(?! обязат| гарант)",
)
CONDITION = r"\b(if|when|possible|may|can|means?)\b|\b(если|при)\b|означа"
LINE = r"\blines?\b|строк"

# These stand right before a name, or right after one.
NUMBER_CALLED = r"(integers?|numbers?|числ\w+) (\w(,| and| и) )*"
WORD_CALLED = r"([Ss]trings?|[Ww]ords?|[Сс]трок[аиу]|[Сс]лово) (\w+(,| and| и) )?"
LENGTH_CALLED = r"length |длины "
ANYTHING_COUNTED = r"( \([^()]*\))? (?!(and|or|is|are|in|of|to|on|the|и|на|в|это)\b)\w"
LINES_COUNTED = r" (\w+ )?(lines|rows|строк)"
NUMBERS_COUNTED = r" (?!pairs|triples|пар|тро)([\w-]+ ){0,3}(integers|numbers|чис[ел])"
LETTERS_COUNTED = r" (\w+ ){0,2}(characters|letters|символ|букв)"

SUM = r"\b(sum|total|combined)\b|сумм|\bобщ(ее|ая)"
LENGTH = r"length|\blong|characters|letters|длин|символ|букв|знак"
EQUAL_LENGTHS = r"(equal|same) lengths?|одинаков\w+ длин\w+|равн\w+ длин\w+"
ABSOLUTE = r"absolute|magnitude|модул|абсолютн"
PLACES = either(
    r"after the (decimal )?point|decimal (places|digits)|decimals",
    r"после (десятичной )?(точки|запятой)",
)
CASE_COUNT = either(
    r"number of (tests? ?cases|tests|cases)|¤\) (data ?|test ?)?(sets|cases|tests)",
    r"(количество|число) (тестов|наборов)",
)
SEVERAL_CASES = r"(several|multiple|series of|number of) (test|case|data|lines)|несколько|тестов"
END_OF_FILE = r"end[- ]of[- ](the )?(file|input)|\bEOF\b|конц\w+ (входного )?(файла|ввода)"
LINE_OF_ZEROS = (
    r"(terminat|\bends?\b|last (test )?(line|case)|заканчива|заверша).{0,80}(zero|\b0\b|нул)"
)
KINDS = (
    r"quer(y|ies)|operations|commands|events|requests|\btypes?\b|запрос|операци|команд|событи|тип"
)

DISTINCT = either(
    r"(pairwise )?(distinct|different(?! (test|line)))|unique\w*|coincid\w+|\bare equal",
    r"\bsame\b(?! (line|row|column|diagonal|circle))",
    r"(at most|more than|only) once|twice|duplicat\w+",
    r"(попарно )?(различ\w+|\bразны\w+)|уникальн\w+|совпада\w+|одинаков\w+|повторя\w+",
)
SAMENESS = r"\bsame\b|\bare equal|одинаков|совпада"
SORTED = either(
    r"\bsorted (?=in|by)|(is|are) sorted|(non-?)?(in|de)creasing|(a|de)scending|chronological\w*",
    r"\b(не)?(возраста|убыва)\w+|отсортир\w+|упорядоч\w+|хронолог\w+",
)
FALLING = r"non-?increasing|(?<!non)(?<!non-)decreasing|descending|(?<!не)убыва|невозраста"
NOT_STRICTLY = r"non-?(in|de)creasing|неубыва|невозраста"
PERMUTATION = r"permutation|перестановк\w+"
EACH_ONCE = r"exactly once|ровно один раз"
PARITY = r"\bis (an )?(even|odd)\b|\b(even|odd) (integer|number)\b|\b(не)?ч[её]тн\w+"
ODD = r"\bodd\b|неч[её]тн"
POINTS = r"point|coordinat|position|location|cell|точ[ке]|координат|клет"
ROWS = either(POINTS, r"pair|segment|edge|all lines|пар[ыа]?\b|отрез")
"""Things of which each takes several columns."""

GRAPH = either(
    r"graph|\bedges?\b|\btree|\broads?\b|vertices|\bnodes\b|connect|bridge|friend|flight|\bpaths?\b",
    r"\bloops\b|between \w and \w\b",
    r"граф|р[её]б[е]?р|верш|дерев|дорог|соедин|мост|улиц|друз|дружб",
)
TREE = r"\btree\b|дерев\w+"
IS_A_TREE = either(
    r"\b(is|be|forms?|makes?|constitutes?|describes?) (\w+ ){0,3}tree",
    r"(образ|явля|зада|представля|это|—)\w* (\w+ ){0,2}дерев",
)
PARENT = r"parent|boss|manager|supervisor|ancestor|предо?к\w*|родител\w+|начальник"
CONNECTED = either(
    r"(?<!dis)connected(?! (by|to|with|via|through|component))",
    r"reach(able)? (any|every|all|each|from)|(each|every|any) pair of",
    r"(between|from) (any|every|each) (two|pair|\w+ to)",
    r"(?<!не)связ(е?н|ным)\b|(?<!не)связны|добраться|доехать|достижим",
)
ACYCLIC = either(
    r"acyclic|\bDAG\b|(no|not \w+( any)?|without) (directed )?cycles|forest",
    r"(нет|без|содержит) циклов|ацикл",
)
DIRECTED = r"(?<!un)(?<!bi)directed|one-way|(?<!не)ориентированн|односторон"
LOOPS = r"(self-?)?loops?\b|петл\w+|петел\w*"
REPEATED_EDGES = r"(multi(ple)?|parallel|duplicate)[- ]?(edges|roads)|кратны\w+"
SIMPLE = either(
    LOOPS,
    REPEATED_EDGES,
    r"itself|(at most|more than) one|simple|\bpair\b",
    r"сам\w* (с )?собой|(более|больше)( чем)? одн\w+|одну и ту же|\bпар[уы]\b",
)
WEIGHTS = r"weights|costs|lengths|веса|длины|стоимости"

A_STRING = r"\bstring\b"
RANGE = r"(?:from|between|от) (\w+) (?:to|and|до) (\w+)|\[(\w+), ?(\w+)\]"
LOWER_CASE = r"lower[- ]?case|\bsmall (\w+ )?letters|строчн|маленьк|нижн\w+ регистр"
UPPER_CASE = r"upper[- ]?case|(capital|large) (\w+ )?letters|заглавн|прописн|больш\w+ (\w+ )?букв"
DIGITS = r"\bdigits\b(?! after)|цифр"
BINARY = r"binary|zero(e)?s (and|or) ones|двоичн|бинарн|нул\w+ и единиц"
FIRST_LETTERS = either(
    r"first (\w) (?:\w+ ){0,2}letters|\b(\w) first (?:\w+ ){0,2}letters",
    r"перв\w+ (\w) (?:\w+ ){0,2}букв",
)
CONSISTS_OF = r"consist\w*|contains? only|состо\w+|содерж\w+ только"
HOW_MANY = r"(exactly|at least|only|ровно|хотя бы) (one|two|once|twice|(по )?од[ин]\w*|дв\w+)"

SPECIAL_KIND = either(
    r"bipartite|cactus|planar|convex|polygon|(correct|regular|balanced) bracket",
    r"двудольн|кактус|планарн|выпукл|многоугольник|правильн\w+ скобочн",
)
GIVEN = r"\bgiven\b|\b(за)?дан[аоы]?\b"
UNCHECKED = either(
    SPECIAL_KIND,
    r"\bprimes?\b|coprime|divis(?!ion)|adjacent|multiple of|power of|significant",
    r"intersect(s|ing)?\b|overlap|collinear|disjoint|pairwise|попарно",
    r"\bvalid\b|symmetric|palindrom|strongly|parent|\bchild",
    r"\bexactly (?!one space)|at least|\bnever\b|\balways\b|\bno (?!space|leading)|\bnone\b",
    r"[<>]=?|!=|∈",
    r"прост(ое|ых|ые)\b|крат(е?н|на|но)\b|степень\w* дв|пересека|одной прямой",
    r"корректн|правильн|симметри|палиндром|родител|предок",
    r"\bровно (?!одним пробел)|хотя бы|никогда|всегда|никак\w+",
)
"""These promise something for which there is no rule, unless another rule covers them."""
NEGATION = r"\bnot\b|n't|\bнет?\b"
EXPLANATION = r"\b(if|whether|or not|otherwise|means?|represents?|denot\w+|если|иначе)\b|означа"
"""A sentence with one of these tells what a value means, so a negation in it forbids nothing."""
FACT = either(
    r"^no two|^all .{0,40}\bare (pairwise )?(distinct|different)",
    r"^(the|all|these) \w+ (are (pairwise )?disjoint|do not (intersect|overlap))",
    r"\b\w is (a |ａ )?prime|\bprime( number)? \w\b|\bпрост\w+ числ\w \w\b",
    r"^никакие дв|^(все )?\w+ (попарно )?не пересека",
)
"""In the story, a sentence that says so is about the input."""
HARMLESS = either(
    r"always (have|holds?)|at least one (character|letter)|нет ведущих нулей",
    r"(exactly|ровно) \w+ (?=lines|integers|numbers|characters|letters|строк|чис|символ|цел)",
)
SIZE_OF_ANSWER = r"(answer|result|output|ответ).{0,60}(fit|exceed|¤|bit|помеща|превос|превыш)"

SEVERAL_ANSWERS = either(
    r"(print|output)\w* any\b|any (one )?of (them|these|those)|in any order",
    r"any (\w+ ){1,4}(will be|is) accepted",
    r"вывед\w+ люб|вывести люб|в (любом|произвольном) порядке",
)
TOLERANCE = r"(absolute|relative) (or \w+ )?(error|difference)|precision|погрешност|точностью"
LETTER_CASE = r"\bany (letter )?case\b|upper or lower|case[- ]insensitive|любом регистре"
KNOWN_LANGUAGE = r"\b(the|and|of|is|are|integers?|lines?|given|print)\b|строк|числ"
