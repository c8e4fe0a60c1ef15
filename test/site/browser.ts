import { chromium } from 'playwright-core';
import { onTestFinished } from 'vitest';
import { findBrowser } from '../../mcp-server/src/platform/browser.ts';

export const browserPath = findBrowser();

/** Opens a page with the network off, and records its requests and errors. */
export async function openPage(url: URL) {
  const browser = await chromium.launch({ executablePath: browserPath });
  onTestFinished(() => browser.close());
  const page = await browser.newPage({ offline: true });
  page.setDefaultTimeout(60_000);
  const [requests, errors] = [[], []];
  page.on('request', (request) => requests.push(request.url()));
  page.on('pageerror', (error) => errors.push(error.message));
  page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
  await page.goto(url.href);
  return { page, requests, errors };
}
