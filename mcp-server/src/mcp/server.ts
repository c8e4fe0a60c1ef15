import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';
import { keepEngineDefaults } from '../platform/engine.ts';
import { stoaVersion } from '../platform/version.ts';

const PROGRESS_INTERVAL_MS = 200;

// The tools load after `initialize` is answered, which keeps that answer quick.
const loadTools = (): Promise<typeof import('./tools.ts')> => import('./tools.ts');

keepEngineDefaults();
const server = new Server({ name: 'stoa', version: stoaVersion() }, { capabilities: { tools: {} } });

server.setRequestHandler(ListToolsRequestSchema, async () => ({ tools: (await loadTools()).listTools() }));

server.setRequestHandler(CallToolRequestSchema, async ({ params }, { signal, sendNotification }) => {
  const progressToken = params._meta?.progressToken;
  let sent = 0;
  let sentAt = 0;
  const progress = (text: string, done?: number, total?: number): void => {
    if (progressToken === undefined || Date.now() - sentAt < PROGRESS_INTERVAL_MS) return;
    sentAt = Date.now();
    // The protocol wants a number that only rises, and one call may count several things in turn.
    const message = total === undefined ? text : `${text} (${done ?? 0}/${total})`;
    sendNotification({ method: 'notifications/progress', params: { progressToken, progress: ++sent, message } }).catch(
      () => {},
    );
  };
  return (await loadTools()).callTool(params.name, params.arguments ?? {}, { signal, progress });
});

process.stdin.on('end', () => process.exit(0));
await server.connect(new StdioServerTransport());
