"""Uses the guides of Twine and of a pack with awkward names in Chromium, at a phone's width and a desktop's.

    python tests/browser/guide.py TWINEC FOLDER

It needs the package `playwright`, and `chromium` on the PATH or named by $CHROMIUM. Screenshots are left in FOLDER.
"""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, expect, sync_playwright

ROOT = Path(__file__).resolve().parents[2]
WIDTHS = {"phone": 360, "desktop": 1280}
AWKWARD = """</script><img src=x onerror="document.title='ran'"> {{ 7 * 7 }} $(x) \\ 'é' &amp; 🗡"""
# Images that are not in view load late, or never.
BROKEN_IMAGES = """() => Promise.all([...document.images].map(image => {
    image.loading = "eager";
    return image.decode().then(() => [], () => [image.src]);
})).then(all => all.flat())"""
TOO_WIDE = "document.documentElement.scrollWidth > document.documentElement.clientWidth"


def guide(twinec: str, project: Path, out: Path) -> Path:
    subprocess.run([twinec, "guide", project, "--out", out], check=True, stdout=subprocess.DEVNULL)
    return out / "guide"


def open_page(browser: Browser, width: int, faults: list[str]) -> Page:
    page = browser.new_context(viewport={"width": width, "height": 900}, offline=True).new_page()
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("requestfailed", lambda request: faults.append(request.url))
    page.on("request", lambda request: None if request.url.startswith("file:") else faults.append(request.url))
    return page


def every_page_fits_and_links(page: Page, folder: Path, screenshot: str) -> None:
    places, links = set(), set()
    for file in sorted(folder.glob("*.html")):
        page.goto(file.as_uri())
        assert page.evaluate(BROKEN_IMAGES) == [], file
        page.screenshot(path=screenshot.format(file.stem))
        page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")
        assert not page.evaluate(TOO_WIDE), f"{file.name} scrolls sideways"
        ids = page.evaluate("[...document.querySelectorAll('[id]')].map(each => each.id)")
        assert len(ids) == len(set(ids)), f"{file.name} has an id twice"
        places |= {file.as_uri(), *(f"{file.as_uri()}#{each}" for each in ids)}
        links |= set(page.evaluate("[...document.links].map(link => link.href)"))
    assert links <= places, links - places


def search_leads_to_a_card(page: Page, folder: Path) -> None:
    page.goto((folder / "index.html").as_uri())
    page.get_by_role("searchbox").fill("no such thing at all")
    expect(page.get_by_role("status")).to_have_text("0 found")
    for words, card in [("DIVINER", "diviner"), ("backpack small", "small_backpack")]:
        page.get_by_role("searchbox").fill(words)
        page.get_by_role("searchbox").press("Enter")
        page.wait_for_url(f"**/items.html#{card}")
        expect(page.locator(f"#{card}")).to_be_in_viewport()


def a_biome_picks_its_curves(page: Page, folder: Path) -> None:
    page.goto((folder / "mobs.html").as_uri())
    rows = page.locator("#zombie .chart").first.locator("tr[data-choices]:visible")
    assert rows.count() > 2
    page.get_by_role("combobox").select_option("Snowy Plains")
    expect(rows).to_have_count(1)
    expect(rows).to_contain_text("Snowy")


def sliders_turn_pictures(page: Page, folder: Path) -> None:
    for file in [file for file in folder.glob("*.html") if 'class="slides"' in file.read_text("utf-8")]:
        page.goto(file.as_uri())
        slides = page.locator(".slides:has(input)").first
        slides.get_by_role("slider").press("End")
        expect(slides.locator("figure:visible")).to_have_count(1)
        expect(slides.locator("figure").last).to_be_visible()


def names_stay_text(page: Page, folder: Path) -> None:
    page.goto((folder / "items.html").as_uri())
    expect(page).to_have_title(f"Items · {AWKWARD}")
    expect(page.locator("#odd h2")).to_have_text(AWKWARD)
    page.get_by_role("searchbox").fill("onerror")
    expect(page.locator("#results a").first).to_contain_text(AWKWARD)
    expect(page.locator("img")).to_have_count(0)


def main(twinec: str, screenshots: Path, scratch: Path) -> None:
    (scratch / "spec").mkdir()
    name = f"name = '''{AWKWARD}'''"
    (scratch / "spec/pack.toml").write_text(
        f"[pack]\nid = 'odd'\n{name}\n[item.odd]\n{name}\nmodel = 'minecraft:item/stick'\n"
        "[recipe.odd]\ningredients = ['dirt']\n[loot.odd]\nentries = [{ item = 'odd' }]\n",
        "utf-8",
    )
    twine, awkward = guide(twinec, ROOT, scratch / "twine"), guide(twinec, scratch, scratch / "awkward")
    faults: list[str] = []
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which(os.environ.get("CHROMIUM", "chromium")))
        for device, width in WIDTHS.items():
            page = open_page(browser, width, faults)
            every_page_fits_and_links(page, twine, f"{screenshots}/{device}-{{}}.png")
            every_page_fits_and_links(page, awkward, f"{screenshots}/{device}-awkward-{{}}.png")
            search_leads_to_a_card(page, twine)
            a_biome_picks_its_curves(page, twine)
            sliders_turn_pictures(page, twine)
            names_stay_text(page, awkward)
    assert not faults, faults
    print(f"The guides work; screenshots are in {screenshots}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1], Path(sys.argv[2]), Path(temporary))
