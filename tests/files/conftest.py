"""Writers of the files that users hold."""

import csv
import gzip
import html
import io
import json
import textwrap
import zipfile

import pytest

WORD = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
PACKAGE = "http://schemas.openxmlformats.org/package/2006"


def docx(text):
    paragraphs = "".join(f"<w:p><w:r><w:t>{html.escape(line)}</w:t></w:r></w:p>" for line in text.splitlines())
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    relation = "http://schemas.openxmlformats.org/officeDocument/2006/relationships/officeDocument"
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        archive.writestr(
            "[Content_Types].xml",
            f'<Types xmlns="{PACKAGE}/content-types">'
            f'<Override PartName="/word/document.xml" ContentType="{main}"/></Types>',
        )
        archive.writestr(
            "_rels/.rels",
            f'<Relationships xmlns="{PACKAGE}/relationships">'
            f'<Relationship Id="r1" Type="{relation}" Target="word/document.xml"/></Relationships>',
        )
        archive.writestr(
            "word/document.xml", f'<w:document xmlns:w="{WORD}"><w:body>{paragraphs}</w:body></w:document>'
        )
    return content.getvalue()


def pdf(text, trailer=""):
    """Lines of 30 characters, eight to a numbered page, in a font that every reader knows."""
    lines = [part for line in text.splitlines() for part in textwrap.wrap(line, 30)]
    pages = [[*lines[start : start + 8], f"- {start // 8 + 1} -"] for start in range(0, len(lines) or 1, 8)]
    kids = " ".join(f"{4 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]/MediaBox[0 0 595 842]/Resources<</Font<</F 3 0 R>>>>>>",
        "<</Type/Font/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[<</Type/Font"
        "/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)/Ordering(GB1)/Supplement 4>>>>]>>",
    ]
    for page in pages:
        drawn = "BT /F 12 Tf 20 TL 50 800 Td " + "".join(f"<{line.encode('utf-16-be').hex()}> Tj T* " for line in page)
        objects.append(f"<</Type/Page/Parent 2 0 R/Contents {len(objects) + 2} 0 R>>")
        objects.append(f"<</Length {len(drawn) + 2}>>\nstream\n{drawn}ET\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer\n<</Root 1 0 R{trailer}>>\n%%EOF".encode()


def page(text):
    paragraphs = "".join(f"<p><span>{html.escape(line)}</span></p>" for line in text.splitlines())
    return f"<html><head><title>抢劫罪</title></head><body><script>var 抢劫;</script>{paragraphs}</body></html>"


def separated(rows, separator=","):
    content = io.StringIO()
    csv.writer(content, delimiter=separator).writerows([rows[0], *(row.values() for row in rows)])
    return content.getvalue()


def xlsx(*sheets):
    from xlsxwriter import Workbook

    content = io.BytesIO()
    with Workbook(content, {"strings_to_formulas": False}) as book:
        for rows in sheets:
            sheet = book.add_worksheet()
            for number, cells in enumerate([rows[0], *(row.values() for row in rows)]):
                sheet.write_row(number, 0, list(cells))
    return content.getvalue()


def xls(rows):
    from xlwt import Workbook

    book, content = Workbook(), io.BytesIO()
    sheet = book.add_sheet("cases")
    for number, cells in enumerate([rows[0], *(row.values() for row in rows)]):
        for column, cell in enumerate(cells):
            sheet.write(number, column, cell)
    book.save(content)
    return content.getvalue()


def parquet(rows):
    from pyarrow import Table
    from pyarrow.parquet import write_table

    content = io.BytesIO()
    write_table(Table.from_pylist(rows), content)
    return content.getvalue()


def json_lines(rows):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


DOCUMENTS = {
    "utf-8.txt": str.encode,
    "notepad.txt": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "gbk.txt": lambda text: text.encode("gb18030"),
    "utf-16.txt": lambda text: text.encode("utf-16"),
    "packed.txt.gz": lambda text: gzip.compress(text.encode()),
    "word.docx": docx,
    "print.pdf": pdf,
    "page.html": lambda text: page(text).encode("gb18030"),
    "page-named.doc": lambda text: page(text).encode(),
}
TABLES = {
    "cases.csv": lambda rows: separated(rows).encode(),
    "excel.csv": lambda rows: separated(rows).encode("gb18030"),
    "semicolons.csv": lambda rows: separated(rows, ";").encode("utf-8-sig"),
    "cases.tsv": lambda rows: separated(rows, "\t").encode(),
    "unicode-text.txt": lambda rows: separated(rows, "\t").encode("utf-16"),
    "cases.csv.gz": lambda rows: gzip.compress(separated(rows).encode()),
    "cases.xlsx": xlsx,
    "cases.xls": xls,
    "cases.json": lambda rows: json.dumps(rows, indent=1).encode(),
    "wrapped.json": lambda rows: json.dumps({"total": len(rows), "data": rows}).encode(),
    "cases.jsonl": lambda rows: json_lines(rows).encode(),
    "lines.json": lambda rows: json_lines(rows).encode(),
    "powershell.jsonl": lambda rows: json_lines(rows).encode("utf-16"),
    "cases.jsonl.gz": lambda rows: gzip.compress(json_lines(rows).encode()),
    "cases.parquet": parquet,
}


@pytest.fixture
def save(tmp_path):
    """Write bytes or text as they are. With `as_named`, write a text or rows in the format of that name."""

    def write(name, content, as_named=None, *more):
        if as_named:
            content = (DOCUMENTS | TABLES)[as_named](content, *more)
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write


@pytest.fixture(params=DOCUMENTS)
def document_format(request):
    return request.param


@pytest.fixture(params=TABLES)
def table_format(request):
    return request.param


@pytest.fixture
def in_every_format(save):
    """One text, saved in each format."""
    return lambda text: [
        *(save(name, text, name) for name in DOCUMENTS),
        *(save(name, [{"id": "1", "全文": text}], name) for name in TABLES),
    ]
