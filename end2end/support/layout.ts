import { expect, type Page } from "@playwright/test";
import { auditBothThemes } from "./axe";

/** What is wrong with how the page, or the dialog on it, fits the window. */
export function layoutFaults(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const SLACK = 1.5;
    const root = document.querySelector("dialog[open]") ?? document.body;
    const faults = new Set<string>();
    const name = (element: Element): string =>
      `${element.localName}.${element.className} “${(element.ariaLabel ?? element.textContent ?? "").slice(0, 30)}”`;
    const isSeen = (element: Element): boolean =>
      element.checkVisibility({ opacityProperty: true, visibilityProperty: true }) &&
      !element.closest(".unseen");

    for (const scroller of [document.documentElement, root])
      if (scroller.scrollWidth > scroller.clientWidth + SLACK)
        faults.add(`${scroller.localName} scrolls sideways`);

    for (const control of root.querySelectorAll(
      "button, a[href], input, select, textarea, .option, .clock",
    )) {
      const box = control.getBoundingClientRect();
      if (!isSeen(control) || box.width === 0) continue;
      if (box.left < -SLACK || box.right > innerWidth + SLACK) faults.add(`${name(control)} is off the side`);
      if (control.matches("button, .button, .option") && control.scrollWidth > control.clientWidth + SLACK)
        faults.add(`${name(control)} is narrower than its words`);
      let scrollsIntoView = false;
      for (let frame = control.parentElement; frame && frame !== root; frame = frame.parentElement) {
        const { overflowX, overflowY, contain } = getComputedStyle(frame);
        const edge = frame.getBoundingClientRect();
        const cuts = (overflow: string): boolean => /hidden|clip/.test(overflow) || contain === "strict";
        scrollsIntoView ||= /auto|scroll/.test(overflowY);
        const isBeside = box.left < edge.left - SLACK || box.right > edge.right + SLACK;
        const isBeyond = box.top < edge.top - SLACK || box.bottom > edge.bottom + SLACK;
        if ((cuts(overflowX) && isBeside) || (cuts(overflowY) && isBeyond && !scrollsIntoView))
          faults.add(`${name(control)} is cut off by ${frame.localName}.${frame.className}`);
      }
    }

    const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
    for (let text = texts.nextNode(); text; text = texts.nextNode()) {
      if (!text.parentElement || !isSeen(text.parentElement)) continue;
      for (const word of text.textContent?.matchAll(/[\p{Script=Latin}\d]{2,}/gu) ?? []) {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        const lines = new Set([...range.getClientRects()].map((line) => Math.round(line.top)));
        if (lines.size > 1) faults.add(`“${word[0]}” is broken across lines in ${name(text.parentElement)}`);
      }
    }
    return [...faults];
  });
}

/** Audits the page in both themes, and its layout on a phone and a laptop. */
export async function isSound(page: Page, place: string): Promise<void> {
  await expect(page.locator(".state.loading")).toHaveCount(0);
  await auditBothThemes(page, place);
  for (const [width, height] of [
    [360, 640],
    [1280, 720],
  ]) {
    await page.setViewportSize({ width, height });
    expect.soft(await layoutFaults(page), `${place} at ${width}`).toEqual([]);
  }
}
