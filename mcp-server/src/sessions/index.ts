import type { WorkflowModule } from '../workflow/module.ts';
import { auditSessions } from './tool.ts';

export const sessions: WorkflowModule = { title: 'Sessions', tools: [auditSessions] };
