// Starting a part of the product that keeps running, and waiting until it answers.
import { setTimeout as sleep } from 'node:timers/promises';
import type { RunningCommand } from '../../../evidence/command.ts';
import { causeIn, tailOf } from '../../../evidence/output.ts';
import { resolveInside } from '../../../platform/paths.ts';
import { printable } from '../../../platform/text.ts';
import type { Start } from '../commands/plan.ts';
import { missingInOutput } from '../dependencies/symptoms.ts';
import { COMPOSE_UP, launch } from '../launch.ts';
import { holdersAmong, type Listener, listeners } from '../ports.ts';
import { judgeExit } from './command.ts';
import { ask } from './http.ts';
import { freePort, serveFolder } from './local-servers.ts';
import type { ProbeResult, SmokeContext } from './probe.ts';

export interface Endpoint {
  origin: string;
  servesPages: boolean;
}

export interface Service {
  start: Start;
  result: ProbeResult;
  endpoints: Endpoint[];
  /** The origins that it still holds. */
  origins(): Promise<string[]>;
  output(): string;
  stop(): Promise<unknown>;
}

const ALIVE_MS = 4000;
const SECOND_PORT_MS = 8000;
const PORT_TAKEN =
  /EADDRINUSE|address already in use|port (\d+ )?is (already )?(in use|allocated)|already running on port/i;
// A watcher such as nodemon outlives the crash of what it runs.
const WAITS_AFTER_CRASH = /app crashed - waiting|Failed running '/;

async function endpointAt({ host, port }: Listener, { signal, timeoutMs }: SmokeContext): Promise<Endpoint | null> {
  for (const scheme of ['http', 'https']) {
    const origin = `${scheme}://${host}:${port}`;
    const options = { signal, timeoutMs: Math.min(timeoutMs, 20_000), headers: { accept: 'text/html,*/*' } };
    const answer = await ask(new URL(origin), options).catch(() => null);
    // The sockets of hot reloading and of debuggers speak only WebSocket.
    if (answer?.status === 426 || answer?.body.startsWith('WebSockets request')) return null;
    if (answer) return { origin, servesPages: answer.isHtml && answer.status !== 404 };
  }
  return null;
}

async function portsHeldBy(running: RunningCommand): Promise<Listener[]> {
  const holders = holdersAmong(await running.processIds());
  return (await listeners()).filter(({ holder }) => holders.has(holder));
}

/** Containers' ports are held by Docker, so those count that were declared, and free before the start. */
async function portFinder(start: Start): Promise<(running: RunningCommand) => Promise<Listener[]>> {
  if (!COMPOSE_UP.test(start.command)) return portsHeldBy;
  const taken = new Set((await listeners()).map(({ port }) => port));
  const published = (start.ports ?? []).filter((port) => !taken.has(port));
  return async (running) =>
    running.hasEnded() ? [] : published.map((port) => ({ port, host: '127.0.0.1', holder: '' }));
}

async function awaitEndpoints(
  running: RunningCommand,
  held: () => Promise<Listener[]>,
  wanted: number,
  setting: SmokeContext,
): Promise<Endpoint[]> {
  const found = new Map<number, Endpoint>();
  let deadline = Date.now() + (wanted === 0 ? Math.min(ALIVE_MS, setting.timeoutMs) : setting.timeoutMs);
  while (!running.hasEnded() && Date.now() < deadline && found.size < Math.max(1, wanted)) {
    if (WAITS_AFTER_CRASH.test(running.unmaskedOutput().slice(-2000))) break;
    await sleep(150, undefined, { signal: setting.signal });
    for (const listener of await held()) {
      const endpoint = found.has(listener.port) ? null : await endpointAt(listener, setting);
      if (!endpoint) continue;
      found.set(listener.port, endpoint);
      deadline = Math.min(deadline, Date.now() + SECOND_PORT_MS);
    }
  }
  const output = printable(running.unmaskedOutput());
  const announced = (port: number): number => Number(output.includes(`:${port}`));
  return [...found].sort(([a], [b]) => announced(b) - announced(a)).map(([, endpoint]) => endpoint);
}

async function judgeStart(
  running: RunningCommand,
  endpoints: Endpoint[],
  wanted: number,
  setting: SmokeContext,
): Promise<ProbeResult> {
  const output = running.unmaskedOutput();
  if (!running.hasEnded() && endpoints.length > 0) {
    return { outcome: 'passed', detail: `listens on ${endpoints.map(({ origin }) => origin).join(' and ')}` };
  }
  if (PORT_TAKEN.test(output)) {
    return {
      outcome: 'inconclusive',
      detail: `something else holds its port: ${causeIn(output)}`,
      output: tailOf(output),
    };
  }
  if (running.hasEnded()) {
    const result = judgeExit(await running.finished, {}, setting.sources);
    return result.outcome === 'passed' && wanted > 0
      ? { ...result, outcome: 'failed', detail: 'exited 0 without serving anything' }
      : result;
  }
  const crashed = WAITS_AFTER_CRASH.test(output);
  if (wanted === 0 && !crashed)
    return { outcome: 'passed', detail: 'launched, and kept running', output: tailOf(output) };
  const detail = crashed ? `crashed: ${causeIn(output)}` : `answered on no port within ${setting.timeoutMs / 1000} s`;
  return { outcome: 'crashed', detail, output: tailOf(output), missing: missingInOutput(output) };
}

async function startOnce(start: Start, wanted: number, setting: SmokeContext): Promise<Service> {
  const portsOf = await portFinder(start);
  const running = launch(
    setting.sources.root,
    { ...start, copyEnv: setting.copyEnv, env: { ...setting.env, ...start.env } },
    setting.signal,
  );
  try {
    const endpoints = await awaitEndpoints(running, () => portsOf(running), wanted, setting);
    const result = await judgeStart(running, endpoints, wanted, setting);
    setting.signal.throwIfAborted();
    if (result.outcome !== 'passed') await running.stop();
    const origins = async (): Promise<string[]> => {
      const ports = (await portsOf(running)).map(({ port }) => port);
      return endpoints.map(({ origin }) => origin).filter((origin) => ports.includes(Number(origin.split(':').at(-1))));
    };
    const { unmaskedOutput: output, stop } = running;
    return { start, result, endpoints: result.outcome === 'passed' ? endpoints : [], origins, output, stop };
  } catch (error) {
    await running.stop();
    throw error;
  }
}

async function serveStatic(start: Start, { sources }: SmokeContext): Promise<Service> {
  const { port, close } = await serveFolder(resolveInside(sources.root, start.cwd));
  const origin = `http://127.0.0.1:${port}`;
  return {
    start,
    result: { outcome: 'passed', detail: `served by stoa on ${origin}` },
    endpoints: [{ origin, servesPages: true }],
    origins: async () => [origin],
    output: () => '',
    stop: close,
  };
}

/** `wanted` is how many ports to wait for; with none, it is enough that the process lives a few seconds. */
export async function startService(start: Start, wanted: number, setting: SmokeContext): Promise<Service> {
  if (start.kind === 'static') return serveStatic(start, setting);
  const first = await startOnce(start, wanted, setting);
  if (first.result.outcome !== 'inconclusive' || !PORT_TAKEN.test(first.output())) return first;
  // Only as a second try, because a front end expects its backend on the usual port.
  const port = String(await freePort());
  const env = { ...start.env, PORT: port, FLASK_RUN_PORT: port, UVICORN_PORT: port, SERVER_PORT: port };
  return startOnce({ ...start, env }, wanted, setting);
}
