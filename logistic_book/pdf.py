"""Print the one-page build of the book: the last step of `make pdf`."""

from pathlib import Path

from .browser import chromium, open_unfolded, serve

BUILD = Path("_build")


def main() -> None:
    with serve(BUILD / "singlehtml") as site, chromium() as browser:
        page = browser.new_page()
        open_unfolded(page, f"{site}/chapters/intro.html")
        # Links within the book must point into the PDF, not at the server that printed it.
        page.evaluate("""() => document.querySelectorAll("a[href]").forEach((a) => {
            if (a.origin !== location.origin) return;
            const id = a.href.split("#").findLast((part) => document.getElementById(part));
            id ? a.setAttribute("href", `#${id}`) : a.removeAttribute("href");
        })""")
        page.pdf(
            path=BUILD / "logistic-book.pdf",
            format="A4",
            scale=0.85,
            margin={"top": "18mm", "bottom": "18mm", "left": "18mm", "right": "18mm"},
            print_background=True,
            display_header_footer=True,
            header_template="<span></span>",
            footer_template='<p class="pageNumber" style="margin:auto;font-size:9px"></p>',
            outline=True,
            tagged=True,
        )
    print(f"Open {BUILD / 'logistic-book.pdf'}")


if __name__ == "__main__":
    main()
