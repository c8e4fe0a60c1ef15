// Looking at a page in a real browser that can reach the product and nothing else.

import type { Browser, Page, Request } from 'playwright-core';
import { childEnvironment } from '../../../platform/environment.ts';
import { describeError } from '../../../platform/errors.ts';
import type { ProbeOf } from '../../model/schema/probe.ts';
import { LOOPBACK } from './http.ts';
import { deadEnd } from './local-servers.ts';

export interface FailedRequest {
  url: string;
  /** As the browser names it: script, fetch, image. */
  type: string;
  status?: number;
  /** The status, or what went wrong instead. */
  reason: string;
}

export interface PageView {
  status: number;
  text: string;
  blank: boolean;
  uncaught: string[];
  consoleErrors: string[];
  failedRequests: FailedRequest[];
  /** Why the page did not load, or stopped responding. */
  hung?: string;
  failedStep?: string;
  screenshot?: string;
}

export interface Viewer {
  view(url: URL, probe: ProbeOf<'page'>, screenshot: string, timeoutMs: number): Promise<PageView>;
  close(): Promise<void>;
}

const MAX_TMPDIR = 50;
const RENDER_MS = 5000;
// Runs in the page. It walks into shadow roots, which innerText leaves out.
const LOOK = `(() => {
  const seen = (element) => element.checkVisibility({ visibilityProperty: true, opacityProperty: true });
  const sized = (element) => { const box = element.getBoundingClientRect(); return box.width > 1 && box.height > 1; };
  let text = '', drawn = false;
  const walk = (parent, shown) => {
    for (const node of parent.childNodes) {
      if (node.nodeType === 3 && shown && parent !== document.body && parent.getRootNode() !== document) text += node.data;
      if (node.nodeType !== 1) continue;
      const visible = seen(node), style = getComputedStyle(node);
      const painted = style.backgroundImage !== 'none' || style.backgroundColor !== 'rgba(0, 0, 0, 0)';
      const media = node.matches('img,svg,canvas,video,iframe,embed,object,input,textarea,select,button');
      drawn ||= visible && sized(node) && (media || (painted && node.offsetWidth < innerWidth * 0.9));
      if (node.shadowRoot) walk(node.shadowRoot, visible);
      walk(node, visible);
    }
  };
  if (document.body) walk(document.body, true);
  text = (document.body?.innerText ?? '') + text;
  const mount = document.querySelector('#root,#app,#__next,#__nuxt,app-root');
  const unmounted = mount && !mount.shadowRoot && !mount.innerHTML.trim() && mount.matches('div,main,app-root');
  return { text, blank: Boolean(unmounted || (!text.trim() && !drawn)) };
})()`;

function watch(page: Page, view: PageView): void {
  const fail = (request: Request, reason: string, status?: number): void => {
    view.failedRequests.push({ url: request.url(), type: request.resourceType(), reason, status });
  };
  page.on('pageerror', (error) => view.uncaught.push(`${error.name}: ${error.message}`.replace(/^: /, '')));
  page.on('console', (message) => {
    const text = message.text();
    if (message.type() === 'error' && !text.startsWith('Failed to load resource')) view.consoleErrors.push(text);
  });
  page.on('requestfailed', (request) => {
    const reason = request.failure()?.errorText ?? 'failed';
    if (reason !== 'net::ERR_ABORTED') fail(request, reason);
  });
  page.on('response', (response) => {
    const [request, status] = [response.request(), response.status()];
    const asksApi = ['fetch', 'xhr'].includes(request.resourceType()) && /\/api(\/|\?|$)/.test(request.url());
    const isHtml = response.headers()['content-type']?.includes('html');
    if (status >= 400) fail(request, String(status), status);
    // A single-page app's server answers every path with its page, so the absent API seems to answer 200.
    else if (asksApi && isHtml && status === 200 && !request.headers()['hx-request']) {
      fail(request, 'the HTML page, not an API', 404);
    }
  });
}

async function visit(page: Page, url: URL, probe: ProbeOf<'page'>, view: PageView, timeoutMs: number): Promise<void> {
  const quiet = (): Promise<void> => page.waitForLoadState('networkidle', { timeout: RENDER_MS }).catch(() => {});
  const look = async (until: (seen: PageView) => boolean): Promise<void> => {
    for (const deadline = Date.now() + RENDER_MS; ; await page.waitForTimeout(200)) {
      // Unlike evaluate, this outlasts a navigation and gives up on a page that spins.
      Object.assign(view, await (await page.waitForFunction(LOOK, null, { timeout: timeoutMs })).jsonValue());
      if (until(view) || view.uncaught.length > 0 || Date.now() > deadline) return;
    }
  };
  view.status = (await page.goto(url.href, { timeout: timeoutMs }))?.status() ?? 0;
  await quiet();
  for (const { action, selector, value = '' } of probe.steps ?? []) {
    const target = page.locator(selector).first();
    try {
      await (action === 'click' ? target.click() : target[action](value));
    } catch (error) {
      view.failedStep = `could not ${action} ${selector}: ${describeError(error).split('\n')[0]}`;
      break;
    }
    await page.waitForTimeout(300);
  }
  await look(({ blank, text }) => !blank && text.includes(probe.expectText ?? ''));
}

async function viewPage(
  browser: Browser,
  ...[url, probe, path, timeoutMs]: Parameters<Viewer['view']>
): Promise<PageView> {
  const context = await browser.newContext({ ignoreHTTPSErrors: true, acceptDownloads: false });
  context.setDefaultTimeout(2 * RENDER_MS);
  const view: PageView = { status: 0, text: '', blank: true, uncaught: [], consoleErrors: [], failedRequests: [] };
  try {
    const page = await context.newPage();
    watch(page, view);
    await visit(page, url, probe, view, timeoutMs).catch((error) => {
      view.hung = describeError(error).split('\n')[0];
    });
    view.screenshot = await page.screenshot({ path }).then(
      () => path,
      () => undefined,
    );
    return structuredClone(view);
  } finally {
    await context.close();
  }
}

/** All but `origins` goes to a proxy that drops it, which holds for redirects, workers and sockets too. */
export async function openViewer(executablePath: string, origins: string[]): Promise<Viewer> {
  const { chromium } = await import('playwright-core');
  const proxy = await deadEnd();
  const direct = origins.flatMap((origin) => LOOPBACK.map((host) => `${host}:${origin.split(':').at(-1)}`));
  const args = [
    `--proxy-server=http://127.0.0.1:${proxy.port}`,
    `--proxy-bypass-list=${['<-loopback>', ...direct].join(';')}`,
    '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
  ];
  // Signals stay with stoa, which has the product to end as well.
  const signals = { handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  // Chromium puts a socket in the temporary folder, and does not start if that path is too long for one.
  const env = childEnvironment((process.env.TMPDIR?.length ?? 0) > MAX_TMPDIR ? { TMPDIR: undefined } : {});
  try {
    const browser = await chromium.launch({ executablePath, args, env, ...signals });
    return { view: (...request) => viewPage(browser, ...request), close: () => browser.close().finally(proxy.close) };
  } catch (error) {
    await proxy.close();
    throw error;
  }
}
