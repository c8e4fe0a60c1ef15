import { request as plainRequest } from 'node:http';
import { request as secureRequest } from 'node:https';
import { maskOutput } from '../../../evidence/output.ts';
import { describeError, Refusal } from '../../../platform/errors.ts';
import { truncate } from '../../../platform/text.ts';
import type { ProbeOf } from '../../model/schema/probe.ts';
import { missingInOutput } from '../dependencies/symptoms.ts';
import { lacksText, type ProbeResult } from './probe.ts';

export interface Answer {
  status: number;
  isHtml: boolean;
  location?: string;
  body: string;
}

type Ask = Pick<ProbeOf<'http'>, 'method' | 'headers' | 'body'> & { signal: AbortSignal; timeoutMs: number };

export const LOOPBACK = ['localhost', '127.0.0.1', '[::1]'];
const LONGEST_BODY = 1024 * 1024;

/** Refuses a probe's address unless it is a path or on loopback. */
export function requireLoopback(address: string): void {
  const url = URL.canParse(address, 'http://localhost') ? new URL(address, 'http://localhost') : null;
  if (url && /^(\/|https?:\/\/)/.test(address) && LOOPBACK.includes(url.hostname)) return;
  throw new Refusal(`${address} is not the product's. Give a path such as /health, or a URL on localhost.`);
}

/** `url` at the product's own address for its port, or null if the product does not hold that port. */
export function atProduct(url: URL, origins: string[]): URL | null {
  const origin = LOOPBACK.includes(url.hostname) && origins.find((own) => new URL(own).port === url.port);
  return origin ? new URL(origin + url.pathname + url.search + url.hash) : null;
}

/** One request. Follows no redirect, uses no proxy, and takes a development server's own certificate. */
export function ask(url: URL, { method, headers, body, signal, timeoutMs }: Ask): Promise<Answer> {
  return new Promise((resolve, reject) => {
    const send = url.protocol === 'https:' ? secureRequest : plainRequest;
    const defaults = { accept: '*/*', ...(body !== undefined && { 'content-type': 'application/json' }) };
    const options = { method, headers: { ...defaults, ...headers }, signal, agent: false, rejectUnauthorized: false };
    const timer = setTimeout(() => request.destroy(new Error(`no answer in ${timeoutMs / 1000} s`)), timeoutMs);
    const request = send(url, options, (response) => {
      const type = response.headers['content-type'] ?? '';
      const { location } = response.headers;
      const answer = { status: response.statusCode ?? 0, isHtml: type.includes('html'), location, body: '' };
      const finish = (): void => {
        resolve(answer);
        request.destroy();
      };
      response.setEncoding('utf8').on('data', (text: string) => {
        answer.body += text;
        if (answer.body.length > LONGEST_BODY || type.includes('event-stream')) finish();
      });
      response.on('end', finish).on('error', reject);
    });
    request.on('error', reject).on('close', () => clearTimeout(timer));
    request.end(body);
  });
}

/** As `ask`, following redirects for as long as they stay with the product. */
export async function follow(url: URL, origins: string[], options: Ask, hops = 5): Promise<Answer> {
  const answer = await ask(url, options);
  const { status, location = '' } = answer;
  const redirected = status >= 300 && status < 400 && location && URL.canParse(location, url.href) && hops > 0;
  const next = redirected && atProduct(new URL(location, url), origins);
  if (!next) return answer;
  return follow(next, origins, status >= 307 ? options : { ...options, method: 'GET', body: undefined }, hops - 1);
}

/** 501 and 503 are how a server says, in good order, that it cannot. */
export function isServerCrash(status: number): boolean {
  return status >= 500 && status !== 501 && status !== 503;
}

export async function probeHttp(
  probe: ProbeOf<'http'>,
  url: URL,
  origins: string[],
  limits: Ask,
): Promise<ProbeResult> {
  const { expectStatus, expectText } = probe;
  const expectsRedirect = Math.floor((expectStatus ?? 0) / 100) === 3;
  try {
    const { status, body, isHtml } = await follow(url, origins, { ...probe, ...limits }, expectsRedirect ? 0 : 5);
    const wrongStatus = expectStatus === undefined ? status >= 400 : status !== expectStatus;
    // A single-page app's server answers every path with its page.
    const fellBack = isHtml && status === 200 && /^\/api\//.test(url.pathname) && /<script/i.test(body);
    const fault = (fellBack && 'that is the HTML page, not an API') || lacksText(expectText, body);
    const outcome = isServerCrash(status) ? 'crashed' : wrongStatus || fault ? 'failed' : 'passed';
    const expected = wrongStatus && expectStatus ? `, not ${expectStatus}` : '';
    return {
      outcome,
      detail: `answered ${status}${expected}${fault ? `; ${fault}` : ''}`,
      output: truncate(maskOutput(body), 600),
      printed: `${status} ${body}`,
      status,
      missing: outcome === 'passed' ? [] : missingInOutput(body),
    };
  } catch (error) {
    limits.signal.throwIfAborted();
    return { outcome: 'crashed', detail: `the request failed: ${describeError(error)}` };
  }
}
