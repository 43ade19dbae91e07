"""DAISY 3 and its MathML extension: rules Z1 to Z17 and X1 to X8."""

import re
from xml.etree.ElementTree import Element

from fileset import MATHML, Fileset, every, is_speakable, metas, name, seconds, text

DAISY = "http://www.daisy.org/z3986/2005"
# By extension: the DTD, the root's namespace, its version, and the media type.
KINDS = {
    "opf": ("OEB 1.2 Package", "http://openebook.org/namespaces/oeb-package/1.0/", None, "text/xml"),
    "xml": ("dtbook 2005-3", f"{DAISY}/dtbook/", "2005-3", "application/x-dtbook+xml"),
    "ncx": ("ncx 2005-1", f"{DAISY}/ncx/", "2005-1", "application/x-dtbncx+xml"),
    "smil": ("dtbsmil 2005-2", "http://www.w3.org/2001/SMIL20/", None, "application/smil"),
    "res": ("resource 2005-1", f"{DAISY}/resource/", "2005-1", "application/x-dtbresource+xml"),
}
SKIPPABLE = {"pagenum": "PAGE_NUMBER", "note": "NOTE", "noteref": "NOTE_REFERENCE"}
SMILREF = f"{{{DAISY}/dtbook/}}smilref"


class Book:
    def __init__(self, files: Fileset) -> None:
        self.files, self.need = files, files.need
        named = {file.rpartition(".")[2]: file for file in files.names}
        self.text_file = named["xml"]
        self.package, self.dtbook, self.ncx, self.resources = (
            files.tree(named[kind]) for kind in ("opf", "xml", "ncx", "res")
        )
        self.manifest = {item.attrib["id"]: item.attrib["href"] for item in every(self.package, "item")}
        self.spine = [self.manifest[item.attrib["idref"]] for item in every(self.package, "itemref")]
        self.smils = [files.tree(file) for file in self.spine]
        self.has_audio = any(every(smil, "audio") for smil in self.smils)
        self.maths = every(self.dtbook, "math")


def check(files: Fileset) -> None:
    book = Book(files)
    for rules in (all_files, package, dtbook, timing, structures, navigation, extension):
        rules(book)


def all_files(book: Book) -> None:
    for file in book.files.names:
        book.need(re.fullmatch(r"[A-Za-z0-9._-]+", file), "Z3", file)
        if kind := KINDS.get(file.rpartition(".")[2]):
            root = book.files.tree(file)
            is_declared = f"DTD {kind[0]}//EN".encode() in book.files.read(file)[:300]
            book.need(
                is_declared and root.tag.startswith(f"{{{kind[1]}}}") and root.get("version") == kind[2], "Z1", file
            )
    uid = [
        text(each)
        for each in every(book.package, "Identifier")
        if each.get("id") == book.package.get("unique-identifier")
    ]
    for root in (book.dtbook, book.ncx, *book.smils):
        book.need(len(uid) == 1 and metas(root, "dtb:uid") == uid, "Z2", name(root))


def package(book: Book) -> None:
    for fact in ("Title", "Identifier", "Publisher", "Date", "Language"):
        book.need(any(text(each) for each in every(book.package, fact)), "Z4", fact)
    book.need([text(each) for each in every(book.package, "Format")] == ["ANSI/NISO Z39.86-2005"], "Z4", "Format")
    kind = "audioFullText" if book.has_audio else "textNCX"
    book.need(metas(book.package, "dtb:multimediaType") == [kind], "Z5", "multimediaType")
    has_images = any(file.endswith((".png", ".jpg")) for file in book.files.names)
    content = ["audio"] * book.has_audio + ["text"] + ["image"] * has_images
    book.need(metas(book.package, "dtb:multimediaContent") == [",".join(content)], "Z5", "multimediaContent")
    book.need(sorted(book.manifest.values()) == sorted(book.files.names), "Z6", "the manifest is not the files")
    book.need(
        book.manifest.get("ncx", "").endswith(".ncx") and book.manifest.get("resource", "").endswith(".res"),
        "Z6",
        "ids",
    )
    book.need(sorted(book.spine) == sorted(file for file in book.files.names if file.endswith(".smil")), "Z6", "spine")
    for item in every(book.package, "item"):
        expected = KINDS.get(item.attrib["href"].rpartition(".")[2])
        book.need(not expected or expected[3] == item.get("media-type"), "Z6", item.attrib["href"])


def dtbook(book: Book) -> None:
    files = book.files
    book.need(any(metas(book.dtbook, "dc:Title")), "Z7", "dc:Title")
    for page in every(book.dtbook, "pagenum"):
        form = {"normal": r"[1-9][0-9]*", "front": r"(?i)[ivxlcdm]+"}.get(page.get("page", "normal"), r".+")
        book.need(re.fullmatch(form, text(page)), "Z7", f"page {text(page)}")
    for element in book.dtbook.iter():
        link = element.get("smilref") or element.get(SMILREF)
        if name(element) in ("table", "list", "sidebar"):
            container = files.target(link or "")
            book.need(container is not None and container.get("class") == name(element), "Z9", element.get("id"))
        elif link and name(element) != "note":
            container = files.target(link)
            is_right_kind = files.points_to(link, *(("par", "seq") if book.has_audio else ("text",)))
            shown = [] if container is None else [files.target(each.attrib["src"]) for each in every(container, "text")]
            book.need(is_right_kind and element in shown, "Z8", link)
    for reference in every(book.dtbook, "noteref"):
        book.need(
            files.points_to(reference.attrib["idref"], "note", within=book.text_file), "Z9", reference.get("idref")
        )
    for anchor in every(book.dtbook, "a"):
        book.need(files.points_to(anchor.attrib["href"], within=book.text_file), "Z9", anchor.get("href"))
    for image in every(book.dtbook, "img"):
        book.need(files.is_picture(image.attrib["src"]), "Z17", image.get("src"))


def timing(book: Book) -> None:
    elapsed, played = 0.0, set[Element]()
    for file, smil in zip(book.spine, book.smils, strict=True):
        book.need(abs(seconds(metas(smil, "dtb:totalElapsedTime")[0]) - elapsed) < 0.002, "Z10", file)
        length = book.files.clips(smil, "Z11", "Z17")
        book.need(abs(seconds(every(smil, "seq")[0].attrib["dur"]) - length) < 0.002, "Z10", f"{file} dur")
        elapsed += length
        for par in every(smil, "par"):
            book.need(sorted(map(name, par)) == ["audio"] * book.has_audio + ["text"], "Z11", par.get("id"))
        for each in every(smil, "text"):
            shown = book.files.target(each.attrib["src"])
            book.need(shown is not None, "Z11", each.get("src"))
            played.update([] if shown is None else [shown])
    book.need(
        [abs(seconds(time) - elapsed) < 0.002 for time in metas(book.package, "dtb:totalTime")] == [True],
        "Z5",
        "totalTime",
    )
    book.files.check_narrated(every(book.dtbook, "book"), played, "Z8")
    for root in (book.ncx, book.resources):
        book.files.clips(root, "Z11", "Z17")


def structures(book: Book) -> None:
    selects = {each.get("select") for each in every(book.resources, "nodeSet") if text(each)}
    in_ncx = {test.get("id"): test.get("bookStruct") for test in every(book.ncx, "smilCustomTest")}
    for structure in in_ncx.values():
        book.need(f"//smilCustomTest[@bookStruct='{structure}']" in selects, "Z16", structure)
    for smil in book.smils:
        declared = {
            test.get("id") for test in every(smil, "customTest") if {"defaultState", "override"} <= set(test.attrib)
        }
        for container in every(smil, "par", "seq"):
            test = container.get("customTest")
            book.need(not test or (test in declared and test in in_ncx), "Z12", container.get("id"))
        for seq in every(smil, "seq")[1:]:
            book.need(
                seq.get("class") and seq.get("end") == f"DTBuserEscape;{seq[-1].get('id')}.end", "Z13", seq.get("id")
            )
            book.need(f"//seq[@class='{seq.get('class')}']" in selects, "Z16", seq.get("class"))
    parents = {child: parent for smil in book.smils for parent in every(smil, "par") for child in parent}
    for element in every(book.dtbook, *SKIPPABLE):
        found = book.files.target(element.get("smilref", ""))
        test = None if found is None else parents.get(found, found).get("customTest")
        book.need(in_ncx.get(test) == SKIPPABLE[name(element)], "Z12", element.get("id"))


def navigation(book: Book) -> None:
    def depth(point: Element) -> int:
        return max((1 + depth(child) for child in point if name(child) == "navPoint"), default=0)

    pages = every(book.dtbook, "pagenum")
    highest = max(
        (int(text(page)) for page in pages if text(page).isdigit() and page.get("page") == "normal"), default=0
    )
    counts = {"depth": depth(every(book.ncx, "navMap")[0]), "totalPageCount": len(pages), "maxPageNumber": highest}
    for key, count in counts.items():
        book.need(metas(book.ncx, f"dtb:{key}") == [str(count)], "Z14", key)
    book.need([text(each) for each in every(book.ncx, "pageTarget")] == [text(page) for page in pages], "Z14", "pages")
    headings = every(book.dtbook, "doctitle", "h1", "h2", "h3", "h4", "h5", "h6")
    book.need(len(every(book.ncx, "navPoint")) == len(headings), "Z14", "headings")

    places = {element: place for place, element in enumerate(each for smil in book.smils for each in smil.iter())}
    orders = set[tuple[int, int]]()
    for entry in every(book.ncx, "navPoint", "pageTarget", "navTarget"):
        label, content = entry[0], entry[1]
        target = book.files.target(content.attrib["src"])
        book.need(
            target in places and text(label) and bool(every(label, "audio")) == book.has_audio, "Z15", entry.get("id")
        )
        orders.add((-1 if target is None else places.get(target, -1), int(entry.attrib["playOrder"])))
    is_one_each = len({place for place, _ in orders}) == len(orders)
    book.need(
        is_one_each and [order for _, order in sorted(orders)] == list(range(1, len(orders) + 1)), "Z15", "playOrder"
    )


def extension(book: Book) -> None:
    files = book.files
    entries = {
        meta.get("name"): meta.get("content", "")
        for meta in every(book.package, "meta")
        if meta.get("scheme") == MATHML
    }
    if not book.maths:
        book.need(not entries, "X1", "declared without math")
        return
    book.need(entries.get("z39-86-extension-version") == "1.0" and "DTBook-XSLTFallback" in entries, "X1", entries)
    book.need(entries.get("DTBook-XSLTFallback") in book.manifest.values(), "X2", "the stylesheet")
    start = files.read(book.text_file).partition(b"<dtbook")[0].decode()
    for part in ("MATHML.prefixed", "dtbook:smilref", "DTD MathML 2.0//EN", "externalFlow", "externalNamespaces"):
        book.need(part in start, "X3", part)
    escapable = {
        files.target(each.attrib["src"])
        for smil in book.smils
        for seq in every(smil, "seq")
        if "end" in seq.attrib and len(seq) == 1 and name(seq[0]) == "par" and "customTest" not in seq.attrib
        for each in every(seq, "text")
        if each.get("type") == MATHML
    }
    for math in book.maths:
        place = math.get("id")
        newer = {"intent", "displaystyle", "voffset"} & {key for each in math.iter() for key in each.attrib}
        book.need(not newer, "X4", place)
        book.need(
            math.get("alttext") and SMILREF in math.attrib and files.is_picture(math.get("altimg", "")), "X5", place
        )
        book.need(math in escapable, "X6", place)
        files.check_mathml(math, "X7")
        book.need(is_speakable(math.get("alttext", "")), "X8", place)
