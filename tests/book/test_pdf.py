import re
import shutil

import pytest

from logistic_book.pdf import print_book


def test_the_book_prints_whole_or_not_at_all(browser, build_site, tmp_path):
    folder, pdf = build_site(builder="singlehtml"), tmp_path / "book.pdf"
    print_book(browser, folder, pdf)
    printed = pdf.read_bytes()
    assert len(re.findall(rb"/Type /Page\b", printed)) > 50
    assert b"MathJax" in printed and b"127.0.0.1" not in printed

    shutil.rmtree(folder / "_images")
    with pytest.raises(SystemExit, match="did not load"):
        print_book(browser, folder, pdf)
