// A turn's messages as rows of numbers. A long loop has hundreds of thousands, and objects would take twice the memory.
import { fuller, type MessageUsage } from './tokens.ts';

export interface Messages {
  models: string[];
  /** One row after another. A message may have two, if its records were not written together. */
  messages: number[];
}

/** A row holds the hash of the message's id, its model's place and speed, five counts of tokens, and its searches. */
const WIDTH = 8;

function usageAt({ models, messages }: Messages, at: number): MessageUsage {
  const cell = (column: number): number => messages[at + column] ?? 0;
  return {
    model: models[cell(1) >> 1] ?? 'unknown',
    fast: cell(1) % 2 === 1,
    input: cell(2),
    output: cell(3),
    cacheRead: cell(4),
    cacheWrite5m: cell(5),
    cacheWrite1h: cell(6),
    searches: cell(7),
  };
}

export function addMessage(list: Messages, id: number, row: MessageUsage): void {
  const { models, messages } = list;
  if (messages.at(-WIDTH) === id) {
    if (fuller(usageAt(list, messages.length - WIDTH), row) !== row) return;
    messages.length -= WIDTH;
  }
  const { model, fast = false, input, output, cacheRead, cacheWrite5m, cacheWrite1h, searches = 0 } = row;
  if (!models.includes(model)) models.push(model);
  const kind = 2 * models.indexOf(model) + Number(fast);
  messages.push(id, kind, input, output, cacheRead, cacheWrite5m, cacheWrite1h, searches);
}

export function messageIds({ messages }: Messages): number[] {
  return messages.filter((_, at) => at % WIDTH === 0);
}

export function messagesOf(list: Messages): [id: number, usage: MessageUsage][] {
  return messageIds(list).map((id, row) => [id, usageAt(list, row * WIDTH)]);
}
