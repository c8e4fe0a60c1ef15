// Tools that publish transcripts put a mark in place of what may be a secret.
const MARK = /REDACTED|[[<]redacted[\]>]/;
const ONLY_A_MARK = /^\W*redacted[\w :-]{0,30}\W*$/i;

export const hasRedaction = (text: string): boolean => MARK.test(text);
export const isRedacted = (value: unknown): boolean =>
  typeof value === 'string' && value.length < 60 && hasRedaction(value) && ONLY_A_MARK.test(value);
