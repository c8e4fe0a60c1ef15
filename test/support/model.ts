// A scripted Messages API on loopback. It shows that the plumbing works, and nothing about a real model.
import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { TOOL_PREFIX } from '../../mcp-server/src/client/caller.ts';

/** What every scripted reply is billed. */
export const USAGE = {
  input_tokens: 100,
  cache_creation_input_tokens: 200,
  cache_read_input_tokens: 3000,
  output_tokens: 50,
};

/** Plays one agent. What it returns is its last message. */
export type Script = (agent: Agent) => Promise<string | undefined> | string;

const newId = (prefix: string) => prefix + randomBytes(12).toString('hex');
const textOf = (content) =>
  typeof content === 'string' ? content : (content ?? []).map((block) => block.text ?? '').join('\n');
const lastReplyAt = ({ messages }) => messages.findLastIndex((message) => message.role === 'assistant');
const unanswered = (body) => body.messages.slice(lastReplyAt(body) + 1);
const newText = (body) =>
  unanswered(body)
    .map((message) => textOf(message.content))
    .join('\n');
const resultsIn = (body) =>
  unanswered(body).flatMap(({ content }) =>
    Array.isArray(content) ? content.filter((block) => block.type === 'tool_result') : [],
  );

function send({ body, response, stopReason = 'end_turn' }, content) {
  const stop_reason = content.some((block) => block.type === 'tool_use') ? 'tool_use' : stopReason;
  const message = { id: newId('msg_'), type: 'message', role: 'assistant', model: body.model, usage: USAGE };
  if (!body.stream) {
    response
      .writeHead(200, { 'content-type': 'application/json' })
      .end(JSON.stringify({ ...message, content, stop_reason }));
    return;
  }
  response.writeHead(200, { 'content-type': 'text/event-stream', 'request-id': newId('req_') });
  const emit = (type, fields = {}) =>
    response.write(`event: ${type}\ndata: ${JSON.stringify({ type, ...fields })}\n\n`);
  emit('message_start', {
    message: { ...message, content: [], stop_reason: null, usage: { ...USAGE, output_tokens: 1 } },
  });
  content.forEach((block, index) => {
    const [empty, delta] =
      block.type === 'text'
        ? [{ text: '' }, { type: 'text_delta', text: block.text }]
        : [{ input: {} }, { type: 'input_json_delta', partial_json: JSON.stringify(block.input) }];
    emit('content_block_start', { index, content_block: { ...block, ...empty } });
    emit('content_block_delta', { index, delta });
    emit('content_block_stop', { index });
  });
  emit('message_delta', { delta: { stop_reason, stop_sequence: null }, usage: { output_tokens: USAGE.output_tokens } });
  emit('message_stop');
  response.end();
}

export class Agent {
  /** The text that started this script, with what hooks added to it. */
  readonly prompt: string;

  constructor(
    private readonly model: ScriptedModel,
    public turn,
  ) {
    this.prompt = newText(turn.body);
  }

  /** All that the model is shown now, as JSON. */
  get context() {
    return JSON.stringify([this.turn.body.system, this.turn.body.messages]);
  }

  get toolNames(): string[] {
    return this.turn.body.tools.map((tool) => tool.name);
  }

  private async next(isNext: (body) => boolean) {
    this.turn = await new Promise((resolve) => this.model.waiting.push({ isNext, resolve }));
    return this.turn.body;
  }

  /** Several tool calls in one message. A name that starts in lower case is one of stoa's. */
  async tools(...calls: [name: string, input: object][]) {
    const blocks = calls.map(([name, input]) => ({
      type: 'tool_use',
      id: newId('toolu_'),
      name: /^(?!mcp__)[a-z]/.test(name) ? TOOL_PREFIX + name : name,
      input,
    }));
    send(this.turn, blocks);
    const body = await this.next((next) => resultsIn(next).some((result) => result.tool_use_id === blocks[0].id));
    return blocks.map(({ id }) => {
      const result = resultsIn(body).find((each) => each.tool_use_id === id);
      return { text: textOf(result.content), isError: result.is_error === true };
    });
  }

  async tool(name: string, input = {}) {
    return (await this.tools([name, input]))[0];
  }

  /** Calls one of stoa's tools, which must succeed, and gives its JSON. */
  async stoa(name: string, input = {}) {
    const { text, isError } = await this.tool(name, input);
    if (isError) throw new Error(`${name} was refused: ${text}`);
    return JSON.parse(text.split('\n')[0]);
  }

  /** Ends the turn, and resolves to what sends the agent on: a Stop hook's reason, or the next prompt. */
  async say(text: string) {
    const session = this.turn.body.metadata?.user_id;
    send(this.turn, [{ type: 'text', text }]);
    const follows = (body) =>
      body.metadata?.user_id === session && textOf(body.messages[lastReplyAt(body)]?.content) === text;
    return newText(await this.next(follows));
  }

  /** Return this from a script to have the API's safeguards refuse the prompt. */
  refuse() {
    this.turn.stopReason = 'refusal';
    return 'No.';
  }

  /** Answers with an HTTP error, and resolves if the client tries the same request again. */
  async fail(status: number, type = 'rate_limit_error') {
    const { body, response } = this.turn;
    response.writeHead(status, { 'content-type': 'application/json' });
    response.end(JSON.stringify({ type: 'error', error: { type, message: 'Scripted failure' } }));
    await this.next((next) => next.metadata?.user_id === body.metadata?.user_id && newText(next) === newText(body));
  }
}

export class ScriptedModel {
  readonly requests = [];
  readonly failures: unknown[] = [];
  readonly waiting = [];
  private readonly rules: { pattern: RegExp; script: Script }[] = [];
  private readonly server = createServer((request, response) =>
    this.answer(request, response).catch(() => response.destroy()),
  );
  url = '';

  async start() {
    // Closing an idle connection races with its reuse by a client on a busy machine.
    this.server.keepAliveTimeout = 0;
    await new Promise<void>((resolve) => this.server.listen(0, '127.0.0.1', resolve));
    this.url = `http://127.0.0.1:${this.server.address().port}`;
    return this;
  }

  stop() {
    this.server.closeAllConnections();
    this.server.close();
  }

  /** Starts `script` whenever a prompt that no running script waits for matches. Later rules win. */
  on(pattern: RegExp, script: Script) {
    this.rules.unshift({ pattern, script });
    return this;
  }

  /** An assertion that failed inside a script must fail its test. */
  rethrow() {
    if (this.failures.length > 0) throw this.failures[0];
  }

  private async answer(request, response) {
    if (!/^\/v1\/messages(\?|$)/.test(request.url)) return response.writeHead(404).end('{}');
    const body = await json(request);
    const turn = { body, response };
    this.requests.push(body);
    const isSideRequest = !body.tools?.length;
    if (isSideRequest) return send(turn, [{ type: 'text', text: 'done' }]);
    const at = this.waiting.findIndex(({ isNext }) => isNext(body));
    if (at >= 0) return this.waiting.splice(at, 1)[0].resolve(turn);
    const agent = new Agent(this, turn);
    let last: string | undefined;
    try {
      last = await this.rules.find(({ pattern }) => pattern.test(agent.prompt))?.script(agent);
    } catch (error) {
      this.failures.push(error);
    }
    send(agent.turn, [{ type: 'text', text: last ?? 'done' }]);
  }
}
