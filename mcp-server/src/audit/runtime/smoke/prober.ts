// Aims each probe at the right part of the running product.

import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { causeIn, tailOf } from '../../../evidence/output.ts';
import { findBrowser } from '../../../platform/browser.ts';
import { describeError } from '../../../platform/errors.ts';
import { randomId } from '../../../platform/hash.ts';
import type { Probe, ProbeOf } from '../../model/schema/probe.ts';
import type { StartCommand } from '../commands/command.ts';
import { missingInOutput } from '../dependencies/symptoms.ts';
import { openViewer, type Viewer } from './browser.ts';
import { probeCommand, probeImport } from './command.ts';
import { type Answer, ask, atProduct, probeHttp } from './http.ts';
import { fetchPage, judgePage } from './page.ts';
import type { ProbeResult, SmokeContext } from './probe.ts';
import type { Service } from './service.ts';

const HEALTH_PATHS = ['/health', '/healthz', '/api/health', '/actuator/health', '/status', '/ping'];

export class Prober {
  readonly notes: string[] = [];
  private viewer?: Promise<Viewer | null>;

  constructor(
    private readonly services: Service[],
    private readonly library: Pick<StartCommand, 'library' | 'cwd'> | undefined,
    private readonly setting: SmokeContext,
  ) {}

  /** Where a bare path goes. */
  originFor(kind: 'http' | 'page'): string | undefined {
    const endpoints = this.services.flatMap(({ start, endpoints }) =>
      endpoints.map(({ origin, servesPages }) => ({
        origin,
        pageLike: Number(servesPages) + 2 * Number(['frontend', 'static'].includes(start.kind)),
      })),
    );
    return endpoints.sort((a, b) => (kind === 'page' ? b.pageLike - a.pageLike : a.pageLike - b.pageLike))[0]?.origin;
  }

  /** A request to the server's health route; with none, to its root, where any orderly answer will do. */
  async healthProbe(origin: string): Promise<ProbeOf<'http'>> {
    const probe = { kind: 'http', feature: 'Health check' } as const;
    const answerAt = (path: string): Promise<Answer | null> =>
      ask(new URL(path, origin), this.limits()).catch(() => null);
    for (const url of HEALTH_PATHS) {
      const answer = await answerAt(url);
      const isRoute = answer && (answer.status >= 500 || (answer.status < 300 && !answer.isHtml));
      if (isRoute) return { ...probe, url };
    }
    const status = (await answerAt('/'))?.status ?? 0;
    return {
      ...probe,
      feature: 'Server answers',
      url: '/',
      ...(status >= 400 && status < 500 && { expectStatus: status }),
    };
  }

  async try(probe: Probe): Promise<ProbeResult> {
    const marks = this.services.map((service) => service.output().length);
    const before = await this.origins();
    const result = await this.aim(probe, before);
    if (before.length === 0) return result;
    // A server logs, or dies, just after it answers.
    if (result.outcome !== 'passed') await sleep(200);
    const log = this.services.map((service, index) => service.output().slice(marks[index])).join('');
    const fell = (await this.origins()).length < before.length;
    this.setting.signal.throwIfAborted();
    if (result.outcome === 'passed' && !fell) return result;
    return {
      ...result,
      ...(fell && { outcome: 'crashed', detail: `${result.detail}; the server died: ${causeIn(log)}` }),
      output: [result.output, log.trim() && `Server log: ${tailOf(log, 600)}`].filter(Boolean).join('\n'),
      printed: `${result.printed ?? ''}\n${log}`,
      missing: [...(result.missing ?? []), ...missingInOutput(log)],
    };
  }

  async close(): Promise<void> {
    await (await this.viewer)?.close();
  }

  private limits(): { signal: AbortSignal; timeoutMs: number } {
    return { signal: this.setting.signal, timeoutMs: Math.min(this.setting.timeoutMs, 30_000) };
  }

  private async origins(): Promise<string[]> {
    return (await Promise.all(this.services.map((service) => service.origins()))).flat();
  }

  private async aim(probe: Probe, origins: string[]): Promise<ProbeResult> {
    if (probe.kind === 'command') return probeCommand(probe, this.setting);
    if (probe.kind === 'import') {
      if (this.library?.library) return probeImport(this.library.library, this.library.cwd, probe, this.setting);
      return { outcome: 'inconclusive', detail: 'no importable library was found; use a command probe' };
    }
    const base = this.originFor(probe.kind);
    const url = base && atProduct(new URL(probe.url, base), origins);
    if (!url) {
      const held = origins.length > 0 ? `it holds ${origins.join(' and ')}` : 'it holds none now';
      return { outcome: 'inconclusive', detail: `not sent, as the product does not hold that port: ${held}` };
    }
    if (probe.kind === 'http') return probeHttp(probe, url, origins, this.limits());
    this.viewer ??= this.openBrowser(origins);
    const viewer = await this.viewer;
    if (!viewer) return fetchPage(probe, url, origins, this.setting);
    const screenshot = join(this.setting.folder, `page-${randomId()}.png`);
    // Cookies and lists of allowed origins are written for this name.
    url.hostname = 'localhost';
    return judgePage(await viewer.view(url, probe, screenshot, this.setting.timeoutMs), probe, origins);
  }

  private async openBrowser(origins: string[]): Promise<Viewer | null> {
    const path = findBrowser();
    let reason = 'no Chromium or Chrome was found (install one, or set STOA_BROWSER)';
    try {
      if (path) return await openViewer(path, origins);
    } catch (error) {
      reason = `${path} did not start (${describeError(error).split('\n')[0]})`;
    }
    this.notes.push(`Pages were checked over HTTP only, because ${reason}. A blank page would not be noticed.`);
    return null;
  }
}
