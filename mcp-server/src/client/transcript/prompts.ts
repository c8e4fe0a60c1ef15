// What the client writes into a transcript in the user's name.

const NOT_A_TASK =
  /^(<(local-command|bash-|task-notification|system-reminder)|<command-name>\/(clear|exit|model|compact|resume|login|effort)|Caveat:)/;

export function isInterruption(prompt: string): boolean {
  return prompt.startsWith('[Request interrupted');
}

export function startsLoop(prompt: string): boolean {
  return /<command-name>\/loop<\/command-name>|^\/loop(\s|$)/.test(prompt);
}

/** What the user asked for, without what the client added; empty if the prompt sets no task. */
export function taskIn(prompt: string): string {
  if (NOT_A_TASK.test(prompt)) return '';
  const command = /<command-name>(.*?)<\/command-name>/.exec(prompt)?.[1];
  const typed = command ? `${command} ${/<command-args>([\s\S]*?)<\/command-args>/.exec(prompt)?.[1] ?? ''}` : prompt;
  // The client opens a session that carries out a plan with these words, and the plan's title follows.
  const plan = /^Implement the following plan:\s+#+ (.+)/.exec(typed)?.[1];
  return plan ?? typed.replace(/<(ide_\w+|system-reminder)>[\s\S]*?<\/\1>/g, '');
}
