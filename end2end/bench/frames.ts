import type { Page } from "@playwright/test";

/** Counts the frames that come late, at 60 a second, while `work` goes on. */
export async function lateFrames(page: Page, work: () => Promise<unknown>): Promise<number> {
  await page.evaluate(
    "window.frames_ = []; (function tick(at) { if (at) frames_.push(at); window.ticking = requestAnimationFrame(tick); })()",
  );
  await work();
  const frames = await page.evaluate<number[]>("cancelAnimationFrame(ticking), frames_");
  return frames
    .slice(1)
    .reduce((late, at, index) => late + Math.max(0, Math.round((at - frames[index]) / (1000 / 60)) - 1), 0);
}
