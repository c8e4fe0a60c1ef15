import { chromium } from 'playwright-core';
import { expect, onTestFinished, test } from 'vitest';
import { findBrowser } from '../../mcp-server/src/platform/browser.ts';
import { render } from '../../mcp-server/src/view/render.ts';
import { attemptsOf, DIFF, progressChart, SCORES, sessionTable } from './samples.ts';

test.skipIf(!findBrowser())('a page of 500 attempts and 300 rows works on a phone, and loads nothing', async () => {
  const browser = await chromium.launch({ executablePath: findBrowser() });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 390, height: 800 } });
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  const blocks = [
    { title: 'A report' },
    progressChart(500),
    SCORES,
    { details: 'Attempt 478', id: 'attempt-478', blocks: [{ diff: `${DIFF}+${'x'.repeat(300)}` }] },
    ...sessionTable(300),
  ];
  await page.setContent(render(blocks, 'html'));

  // Each point lies where the scale's own grid lines put its value.
  const middles = (selector: string) =>
    page
      .getByRole('img', { name: 'Best so far' })
      .locator(selector)
      .evaluateAll((all) => all.map((each) => each.getBoundingClientRect()).map(({ y, height }) => y + height / 2));
  const [at20, at40] = await middles('line.grid');
  const drawn = (await middles('.good circle')).map((y) => 20 + (20 * (y - at20)) / (at40 - at20));
  const kept = attemptsOf(500).filter((attempt) => attempt.kept);
  expect(drawn).toEqual(kept.map(({ value }) => expect.closeTo(value, 0)));
  expect(await page.locator('.attempt').count()).toBe(500);

  const diff = page.locator('#attempt-478 pre');
  expect(await diff.isVisible()).toBe(false);
  await page.locator('a[href="#attempt-478"] circle').click();
  await diff.waitFor();

  const claims = page.getByText('The claims of session 299.');
  expect(await claims.isVisible()).toBe(false);
  await page.locator('#row-299 summary').click();
  const { x, width } = await claims.boundingBox();
  expect(x + width).toBeLessThanOrEqual(390);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: 'dark' });
  expect(await background()).not.toBe(light);
  expect(requests).toEqual([]);
});
