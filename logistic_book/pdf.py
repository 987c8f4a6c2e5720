"""Print the one-page build of the book: the last step of `make pdf`."""

import shutil
from pathlib import Path

from playwright.sync_api import Browser

from .browser import chromium, open_unfolded, serve

PDF = Path("_build/logistic-book.pdf")


def print_book(browser: Browser, folder: Path, pdf: Path) -> None:
    """Print the singlehtml build in `folder`, with its hints and solutions open."""
    # Sphinx writes the page into a subfolder, but addresses its files from the top.
    shutil.copy(folder / "chapters" / "intro.html", folder / "book.html")
    with serve(folder) as site, browser.new_page() as page:
        open_unfolded(page, f"{site}/book.html")
        whole = """window.MathJax?.startup?.promise && !document.querySelector("mjx-merror")
            && [...document.querySelectorAll("article img")].every((i) => i.naturalWidth)"""
        if not page.evaluate(f"Boolean({whole})"):
            raise SystemExit("A figure or a formula did not load, so nothing was printed.")
        # Links within the book must point into the PDF, not at the server that printed it.
        page.evaluate("""() => document.querySelectorAll("a[href]").forEach((a) => {
            if (a.origin !== location.origin) return;
            const id = a.href.split("#").findLast((part) => document.getElementById(part));
            id ? a.setAttribute("href", `#${id}`) : a.removeAttribute("href");
        })""")
        page.pdf(
            path=pdf,
            format="A4",
            scale=0.8,
            margin={"top": "18mm", "bottom": "18mm", "left": "18mm", "right": "18mm"},
            print_background=True,
            display_header_footer=True,
            header_template="<span></span>",
            footer_template='<p class="pageNumber" style="margin:auto;font-size:9px"></p>',
            outline=True,
            tagged=True,
        )


if __name__ == "__main__":
    with chromium() as running:
        print_book(running, Path("_build/singlehtml"), PDF)
    print(f"Open {PDF}")
