// The client's own notices, told apart from a reply that only speaks of a limit or an error.
const MAX_NOTICE_LENGTH = 600;
const NOTICE =
  /^(You['’]ve (hit|reached) your [\w -]*limit|(Claude (AI )?)?usage limit reached|API Error: |Request timed out(\.?$|\. If the API))/i;
const REFUSAL = /^(API Error: .*(safeguards|usage policy|output token maximum|context window)|Prompt is too long)/is;

/** True if the model would not, or could not, answer this very prompt. Waiting does not help with that. */
export function isRefusalNotice(message: string): boolean {
  return REFUSAL.test(message.trim().slice(0, MAX_NOTICE_LENGTH));
}

/** True for a usage limit, a rate limit or an outage, which passes. */
export function isOutageNotice(message: string): boolean {
  return message.length < MAX_NOTICE_LENGTH && NOTICE.test(message.trim()) && !isRefusalNotice(message);
}
