// Delivers an interview, and waits for its answer.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Interview } from '../../model/schema/process-evidence.ts';
import { toLines, type Worker } from '../process/log.ts';
import { captureScreen, paste, type TmuxPane, TmuxUnavailable, whileTall } from '../process/tmux.ts';
import { type Answer, answerText, composeMessage, type Question, readAnswer, showsMessage } from './message.ts';
import { deafness, findPane, readyPane } from './readiness.ts';

/** All that is needed to find the answer, also after a restart. */
export interface Delivery {
  code: string;
  before: string[];
}

export type Outcome = Pick<Interview, 'status' | 'response' | 'reason'>;

const SCROLLBACK_LINES = 500;
const POLL_MS = 300;
// An Enter that follows a paste too closely is taken as part of it.
const PASTE_SETTLES_MS = 500;
const REDRAW_LIMIT_MS = 10_000;
const QUIET_MS = 20_000;

async function look(pane: TmuxPane): Promise<string[]> {
  return toLines(await captureScreen(pane, SCROLLBACK_LINES));
}

/** Throws `TmuxUnavailable` where no agent would get it. `remember` is called just before it is sent. */
export async function deliver(
  session: string,
  worker: Worker,
  { questions, code }: { questions: Question[]; code: string },
  remember: (delivery: Delivery) => Promise<void>,
): Promise<Delivery> {
  const delivery = { code, before: await look(await readyPane(session, worker)) };
  await remember(delivery);
  await paste(await readyPane(session, worker), composeMessage(questions, code), { bracketed: true });
  await sleep(PASTE_SETTLES_MS);
  // The message holds no line end, so it does nothing anywhere until this, which only an agent gets.
  await paste(await readyPane(session, worker), '\r', { bracketed: false });
  return delivery;
}

/** The answer again, from a window that is tall enough for all of it. */
async function reread(pane: TmuxPane, { code, before }: Delivery, { closed }: Answer): Promise<Answer | undefined> {
  const read = async (): Promise<Answer | undefined> => {
    for (let waited = 0; waited < REDRAW_LIMIT_MS; waited += POLL_MS) {
      await sleep(POLL_MS);
      const screen = await look(pane);
      const answer = readAnswer(screen, before, code);
      if (showsMessage(screen, code) && answer.closed === closed) return answer;
    }
    return undefined;
  };
  return whileTall(pane, read).catch((error) => {
    if (error instanceof TmuxUnavailable) return undefined;
    throw error;
  });
}

async function answered(pane: TmuxPane, screen: string[], delivery: Delivery, seen: Answer): Promise<Outcome> {
  const scrolled = pane.alternate_on === '1' && !showsMessage(screen, delivery.code);
  const answer = (scrolled && (await reread(pane, delivery, seen))) || seen;
  const reason = answer.headless ? 'The start of the answer had left the screen before it was read.' : undefined;
  return { status: 'completed', response: answerText(answer), reason };
}

export async function awaitAnswer(
  session: string,
  worker: Worker,
  delivery: Delivery,
  { seconds, signal }: { seconds: number; signal: AbortSignal },
): Promise<Outcome> {
  const deadline = Date.now() + seconds * 1000;
  let answer: Answer | undefined;
  let last = { screen: '', changedAt: Date.now() };
  const silence = (reason: string): Outcome => {
    return { status: 'unresponsive', reason, response: (answer && answerText(answer)) || undefined };
  };
  try {
    for (; ; await sleep(POLL_MS, undefined, { signal })) {
      const pane = await findPane(session, worker);
      const screen = await look(pane);
      answer = readAnswer(screen, delivery.before, delivery.code, answer);
      if (answer.closed) return answered(pane, screen, delivery, answer);
      if (screen.join('\n') !== last.screen) last = { screen: screen.join('\n'), changedAt: Date.now() };
      // An agent at work keeps a spinner turning, so a still screen with an answer on it only lacks the closing word.
      const settled = Date.now() - last.changedAt >= Math.min(QUIET_MS, seconds * 500);
      if (settled && deafness(pane)) return silence('The agent ended before it had answered.');
      if (settled && answerText(answer)) return answered(pane, screen, delivery, answer);
      if (Date.now() >= deadline) return silence(`No whole answer came within ${seconds} s.`);
    }
  } catch (error) {
    if (error instanceof TmuxUnavailable) return silence(error.message);
    throw error;
  }
}
