import * as z from 'zod';

export const VIAS = ['cron', 'loop', 'ci'] as const;

export interface ScheduleRequest {
  via: (typeof VIAS)[number];
  every?: string;
  workers?: number;
  budget?: string[];
  totalBudget?: string[];
  runner?: string;
  envFrom?: string;
  shards?: number;
  dryRun?: boolean;
}

export const scheduledSchema = z.strictObject({
  run: z.string(),
  changed: z.boolean().describe('Whether a schedule was installed or removed on this machine.'),
  text: z.string().optional().describe('The crontab line, the /loop line, or the workflow file.'),
  next: z.string().describe('What to tell the user.'),
});

export type Scheduled = z.output<typeof scheduledSchema>;
