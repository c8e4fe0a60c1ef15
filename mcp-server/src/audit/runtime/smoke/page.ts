// What a look at a page amounts to.

import { maskOutput } from '../../../evidence/output.ts';
import { oneLine, someOf, truncate } from '../../../platform/text.ts';
import type { ProbeOf } from '../../model/schema/probe.ts';
import { backendFor } from '../dependencies/scan.ts';
import { serviceOn } from '../dependencies/symptoms.ts';
import type { FailedRequest, PageView } from './browser.ts';
import { atProduct, isServerCrash, LOOPBACK, probeHttp } from './http.ts';
import { lacksText, type ProbeResult, type SmokeContext } from './probe.ts';

const ESSENTIAL = ['document', 'script', 'stylesheet', 'fetch', 'xhr'];

function some(label: string, items: string[]): string[] {
  const distinct = [...new Set(items)].map((item) => truncate(oneLine(item), 200));
  return distinct.length > 0 ? [`${label}: ${someOf(distinct, 3)}`] : [];
}

function dependencyBehind({ url, type, status }: FailedRequest, origins: string[]): string[] {
  const address = new URL(url);
  if (!atProduct(address, origins)) return [serviceOn(address.port)];
  return status === 404 && (type === 'fetch' || type === 'xhr') && /^\/(api|graphql)\b/.test(address.pathname)
    ? [backendFor(address.pathname)]
    : [];
}

export function judgePage(view: PageView, { expectText }: ProbeOf<'page'>, origins: string[]): ProbeResult {
  const requests = view.failedRequests.filter(({ url }) => /^https?:/.test(url) && !url.endsWith('/favicon.ico'));
  const isLocal = ({ url }: FailedRequest): boolean => LOOPBACK.includes(new URL(url).hostname);
  const local = requests.filter(isLocal);
  const outside = requests.filter((request) => !isLocal(request));
  // Being refused is how a page learns that nobody is signed in.
  const essential = local.filter(({ type, status }) => ESSENTIAL.includes(type) && status !== 401 && status !== 403);
  const wrong = view.failedStep ?? lacksText(expectText, view.text);
  const crashed = view.hung || view.blank || view.uncaught.length > 0 || isServerCrash(view.status);
  const failed = wrong || essential.length > 0 || view.status >= 400;
  const starved =
    essential.length === 0 && outside.some(({ type }) => ESSENTIAL.includes(type) && type !== 'stylesheet');
  const shown = ({ url, reason }: FailedRequest): string => {
    const own = atProduct(new URL(url), origins);
    return own ? `${own.pathname} (${reason})` : `${url.split('?')[0]} (not a port of the product)`;
  };
  const facts = [
    view.hung
      ? `did not load: ${view.hung}`
      : `answered ${view.status} and ${view.blank ? 'rendered blank' : 'rendered'}`,
    ...(wrong ? [wrong] : []),
    ...some('uncaught', view.uncaught),
    ...some('failed requests', local.map(shown)),
    ...some('console errors', view.consoleErrors),
    ...some(
      'not fetched, as the browser is kept on loopback',
      outside.map(({ url }) => new URL(url).host),
    ),
  ];
  const fault = starved ? 'inconclusive' : crashed ? 'crashed' : 'failed';
  return {
    outcome: crashed || failed ? fault : 'passed',
    detail: maskOutput(facts.join('; ')),
    output: truncate(maskOutput(oneLine(view.text)), 600),
    screenshot: view.screenshot,
    printed: [view.text, ...view.uncaught, ...view.consoleErrors].join('\n'),
    status: view.status,
    missing: essential.flatMap((request) => dependencyBehind(request, origins)),
  };
}

/** With no browser: whether the page is served. What it would show is unknown. */
export async function fetchPage(
  probe: ProbeOf<'page'>,
  url: URL,
  origins: string[],
  setting: SmokeContext,
): Promise<ProbeResult> {
  const request = { ...probe, kind: 'http', headers: { accept: 'text/html' } } as const;
  const result = await probeHttp(request, url, origins, { signal: setting.signal, timeoutMs: setting.timeoutMs });
  const served = result.detail.startsWith('answered 2');
  const unknown = served && (probe.steps?.length || result.outcome !== 'passed');
  const detail = `${result.detail} (HTTP only: no browser rendered it)`;
  return { ...result, detail, outcome: unknown ? 'inconclusive' : result.outcome };
}
